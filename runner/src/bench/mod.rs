//! Turns the host's samples into measurements, and compares them with earlier ones.

mod baseline;
pub mod machine;
mod programs;
pub mod schedule;
mod stats;

pub use baseline::Baseline;
pub use machine::Setup;
pub use programs::Programs;
pub use stats::Timing;

use crate::puzzle::outcome::{Run, Samples};
use crate::puzzle::{Day, Part, SolverId, Year};
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// One solver's times on one input. Baselines store it as it is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Measurement {
    pub solver: SolverId,
    pub input_key: String,
    /// A digest of the executable.
    pub program: String,
    /// The first call in a process, before caches and the branch predictor know the input.
    pub cold: f64,
    pub generator: Timing,
    pub runner: Timing,
}

/// How a measurement differs from an earlier one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    WithinNoise,
    /// `ratio` is the new time over the old, in the stage that changed.
    Real {
        stage: Stage,
        ratio: f64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Total,
    Solver,
    Generator,
}

impl Measurement {
    pub fn new(
        solver: SolverId,
        input_key: String,
        program: String,
        processes: &[Samples],
    ) -> Self {
        let colds: Vec<_> = processes.iter().map(|samples| samples.cold).collect();
        let generator = Timing::of(processes.iter().map(|samples| &samples.generator[..]));
        let runner = Timing::of(processes.iter().map(|samples| &samples.solver[..]));
        Self { solver, input_key, program, cold: stats::median(&colds), generator, runner }
    }

    pub fn total(&self) -> Timing {
        self.generator.plus(&self.runner)
    }

    /// What variants are ranked on. The sum of the medians, so that the columns add up.
    pub fn total_nanos(&self) -> f64 {
        self.generator.median() + self.runner.median()
    }

    /// Whether running the program that made this again, beside a `new` one that took `cost`
    /// once, would tell more than these stored times do.
    pub fn deserves_rerun(&self, new_program: &str, cost: Duration) -> bool {
        self.program != new_program
            && self.cold < schedule::affordable_rerun(cost).as_nanos() as f64
    }

    /// Against the old program's measurement of just now, if there is one, or else the `stored`.
    pub fn change(&self, stored: &Self, rerun: Option<&Self>) -> Change {
        let compare = rerun
            .map_or(stats::change_over_time as fn(&_, &_) -> _, |_| stats::change_side_by_side);
        let old = rerun.unwrap_or(stored);
        // The stages too, or a large generator would hide a solver that doubled.
        let stages = [
            (Stage::Total, &old.total(), &self.total()),
            (Stage::Solver, &old.runner, &self.runner),
            (Stage::Generator, &old.generator, &self.generator),
        ];
        let real = stages.into_iter().find_map(|(stage, before, after)| {
            compare(before, after).map(|ratio| Change::Real { stage, ratio })
        });
        real.unwrap_or(Change::WithinNoise)
    }
}

/// A measurement, with the run that vouches for its answer.
pub struct Ranked {
    pub run: Run,
    pub measurement: Measurement,
    /// `None` without a comparable measurement in the baseline.
    pub change: Option<Change>,
}

/// What one day adds to the year.
pub struct DayTimes {
    pub day: Day,
    pub is_example: bool,
    /// The total nanoseconds of each part that was measured.
    pub parts: [Option<f64>; 2],
}

impl DayTimes {
    pub fn total_nanos(&self) -> f64 {
        self.parts.iter().flatten().sum()
    }
}

/// All that one `bench` found.
pub struct Results {
    pub year: Year,
    pub setup: Setup,
    /// What the changes are against, in words.
    pub baseline: String,
    /// By day and part, the fastest variant first.
    pub ranked: Vec<Ranked>,
}

impl Results {
    /// The variants of each part.
    pub fn parts(&self) -> impl Iterator<Item = &[Ranked]> {
        self.ranked.chunk_by(|a, b| a.run.solver.is_same_part(&b.run.solver))
    }

    /// For each part, the variant that counts towards the year: the unnamed one, or the first by
    /// name.
    fn defaults(&self) -> impl Iterator<Item = &Ranked> {
        self.parts()
            .filter_map(|variants| variants.iter().min_by_key(|variant| &variant.run.solver))
    }

    /// The year by day.
    pub fn days(&self) -> Vec<DayTimes> {
        let defaults: Vec<_> = self.defaults().collect();
        let times = |parts: &[&Ranked]| {
            let of = |part| parts.iter().find(|it| it.run.solver.part == part);
            DayTimes {
                day: parts[0].run.solver.day,
                is_example: parts[0].run.is_example,
                parts: Part::BOTH.map(|part| of(part).map(|it| it.measurement.total_nanos())),
            }
        };
        defaults.chunk_by(|a, b| a.run.solver.day == b.run.solver.day).map(times).collect()
    }

    pub fn total_nanos(&self) -> f64 {
        self.defaults().map(|ranked| ranked.measurement.total_nanos()).sum()
    }
}
