//! Turns the host's samples into measurements, and compares them with earlier ones.

mod baseline;
mod change;
pub mod command;
mod flame;
mod machine;
mod programs;
mod repeats;
mod results;
mod schedule;
mod showcase;
mod stats;
mod steps;
mod view;
mod wiring;

pub use baseline::Baseline;
pub use change::{Change, Stage};
pub use machine::Setup;
pub use programs::Programs;
pub use results::{DayTimes, Ranked, Results};
pub use showcase::{BestOfDay, Pick};
pub use stats::Timing;
pub use wiring::Wiring;

use crate::exec::measured::{Heap, Samples};
use crate::puzzle::SolverId;
use repeats::first_calls_instead;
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
    /// Repeated calls of the generator or of the solver skip work, so its time is that of the first.
    #[serde(skip)]
    pub is_of_first_calls: bool,
    pub generator: Timing,
    pub runner: Timing,
    /// The share of their time that the processes spent waiting for a processor, where the system
    /// tells.
    #[serde(default)]
    pub waited: f64,
}

impl Measurement {
    pub fn new(
        solver: SolverId,
        input_key: String,
        program: String,
        processes: &[Samples],
        heap: Option<Heap>,
    ) -> Self {
        let each = |time: fn(&Samples) -> f64| Vec::from_iter(processes.iter().map(time));
        let generator = Timing::of(processes.iter().map(|samples| &samples.generator[..]));
        let runner = Timing::of(processes.iter().map(|samples| &samples.solver[..]));
        let first_generator =
            first_calls_instead(&each(|sample| sample.cold_generator), &generator, heap);
        let first_runner = first_calls_instead(&each(|sample| sample.cold_solver), &runner, heap);
        let waits = processes.iter().map(|samples| samples.waited.clamp(0.0, 0.99));
        Self {
            solver,
            input_key,
            program,
            cold: stats::median(&each(|sample| sample.cold_generator + sample.cold_solver)),
            is_of_first_calls: first_generator.is_some() || first_runner.is_some(),
            generator: first_generator.unwrap_or(generator),
            runner: first_runner.unwrap_or(runner),
            waited: waits.sum::<f64>() / processes.len().max(1) as f64,
        }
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
            && self.cold * (1.0 - self.waited) < schedule::affordable_rerun(cost).as_nanos() as f64
    }
}
