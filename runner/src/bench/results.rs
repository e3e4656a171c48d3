//! What a benchmark found, and how it adds up to a year.

use super::flame::Node;
use super::{Change, Measurement, Setup};
use crate::exec::measured::Heap;
use crate::puzzle::outcome::Run;
use crate::puzzle::{Day, Part, SolverId, Year};

/// A measurement, with the run that vouches for its answer.
pub struct Ranked {
    pub run: Run,
    /// Where one call gives both parts, its run under part 2. It has no times of its own.
    pub twin: Option<Run>,
    pub measurement: Measurement,
    /// `None` without a comparable measurement in the baseline.
    pub change: Option<Change>,
    pub heap: Option<Heap>,
    pub flame: Option<Node>,
}

impl Ranked {
    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        std::iter::once(&self.run).chain(&self.twin)
    }

    pub fn solves(&self, part: Part) -> bool {
        self.runs().any(|run| run.solver.part == part)
    }

    /// It is ranked against those with the same: one part of a day, or both parts at once.
    pub fn field(&self) -> (Day, bool, Part) {
        let SolverId { day, both, part, .. } = self.run.solver;
        (day, both, part)
    }

    pub fn by_day(ranked: &[Self]) -> impl Iterator<Item = &[Self]> {
        ranked.chunk_by(|a, b| a.run.solver.day == b.run.solver.day)
    }

    /// The variants that are ranked against each other.
    pub fn by_field(ranked: &[Self]) -> impl Iterator<Item = &[Self]> {
        ranked.chunk_by(|a, b| a.field() == b.field())
    }
}

/// What one day adds to the year.
pub struct DayTimes {
    pub day: Day,
    pub is_example: bool,
    /// The total nanoseconds of each part that was measured.
    pub parts: [Option<f64>; 2],
    /// One call gives both parts, and its time stands under the first.
    pub is_joint: bool,
}

impl DayTimes {
    /// With each part's default variant: the unnamed one, or else the first by name.
    fn of(ranked: &[Ranked]) -> Self {
        let [one, two] = Part::BOTH.map(|part| {
            let variants = ranked.iter().filter(|ranked| ranked.solves(part));
            variants.min_by_key(|ranked| (&ranked.run.solver.name, ranked.run.solver.both))
        });
        let is_joint = one.zip(two).is_some_and(|(one, two)| std::ptr::eq(one, two));
        let counted = [one, two.filter(|_| !is_joint)];
        Self {
            day: ranked[0].run.solver.day,
            is_example: ranked[0].run.is_example,
            parts: counted.map(|ranked| ranked.map(|ranked| ranked.measurement.total_nanos())),
            is_joint,
        }
    }

    pub fn total_nanos(&self) -> f64 {
        self.parts.iter().flatten().sum()
    }
}

/// All that one `bench` found.
pub struct Results {
    pub year: Year,
    pub setup: Setup,
    /// The name of the baseline that the changes are against, unless that is the last run.
    pub baseline: Option<String>,
    /// By [`Ranked::field`], the fastest variant first.
    pub ranked: Vec<Ranked>,
    /// The other total: of each part's fastest variant, with a shared generator counted once.
    pub fastest_nanos: f64,
}

impl Results {
    pub fn by_day(&self) -> impl Iterator<Item = &[Ranked]> {
        Ranked::by_day(&self.ranked)
    }

    pub fn days(&self) -> Vec<DayTimes> {
        self.by_day().map(DayTimes::of).collect()
    }

    /// Of each part's default variant, with its generator.
    pub fn total_nanos(&self) -> f64 {
        self.days().iter().map(DayTimes::total_nanos).sum()
    }

    /// Whether the solvers spent so long waiting for a processor that it shows in their times.
    pub fn was_machine_busy(&self) -> bool {
        let waits: Vec<_> = self.ranked.iter().map(|ranked| ranked.measurement.waited).collect();
        super::stats::median(&waits) > 0.25
    }
}
