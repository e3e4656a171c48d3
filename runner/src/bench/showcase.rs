//! The quickest way to both answers of a day, which is what the README shows.

use super::{Ranked, Wiring};
use crate::puzzle::{Day, Part};

/// The variant that is shown for a part.
#[derive(Clone, Copy)]
pub struct Pick<'a> {
    pub ranked: &'a Ranked,
    /// The part has other variants.
    pub has_rivals: bool,
}

pub struct BestOfDay<'a> {
    pub day: Day,
    pub is_example: bool,
    /// It is timed as a whole, and so has no generator.
    pub is_program: bool,
    /// A solver that gives both parts stands under the first alone.
    pub parts: [Option<Pick<'a>>; 2],
    /// The nanoseconds of the picks' generators. One that they share counts once.
    pub generators: f64,
}

impl<'a> BestOfDay<'a> {
    /// `ranked` are one day's solvers, in their order. Each part's fastest variant is picked,
    /// unless one call for both parts beats the two.
    pub fn of(ranked: &'a [Ranked], wiring: &Wiring) -> Self {
        let fastest = |part, both| {
            let variants = || ranked.iter().filter(move |ranked| ranked.solves(part));
            let ranked = variants().find(|ranked| ranked.run.solver.both == both)?;
            Some(Pick { ranked, has_rivals: variants().count() > 1 })
        };
        let with = |parts: [Option<Pick<'a>>; 2]| {
            let [one, two] = parts.map(|pick| pick.map(|pick| &pick.ranked.measurement));
            let is_shared = (one.zip(two))
                .is_some_and(|(one, two)| wiring.share_generator(&one.solver, &two.solver));
            let sum: f64 = one.iter().chain(&two).map(|measured| measured.generator.median()).sum();
            let run = &ranked[0].run;
            let generators = if is_shared { sum / 2.0 } else { sum };
            Self {
                day: run.solver.day,
                is_example: run.is_example,
                is_program: run.is_of_program(),
                parts,
                generators,
            }
        };
        let apart = with(Part::BOTH.map(|part| fastest(part, false)));
        let Some(joint) = fastest(Part::One, true).map(|pick| with([Some(pick), None])) else {
            return apart;
        };
        let is_whole = apart.parts.iter().all(Option::is_some);
        if is_whole && apart.total_nanos() < joint.total_nanos() { apart } else { joint }
    }

    pub fn total_nanos(&self) -> f64 {
        let solvers =
            self.parts.iter().flatten().map(|best| best.ranked.measurement.runner.median());
        self.generators + solvers.sum::<f64>()
    }
}
