//! What a benchmark asks of the host. Each kind of measurement has a process to itself, so that
//! none disturbs another.

mod heap;
mod os;
mod stacks;
mod time;

pub use heap::Counting;

use crate::events::Events;
use crate::solver::{Outcome, Solver};
use aoc_runner::ArcStr;
use std::time::Duration;

#[derive(Clone, Copy)]
pub enum Task {
    /// `NANOS`: time the generator, and then the solver, for that long each. Baselines keep old
    /// hosts and run them with this, so its spelling and its events must stay.
    Time(Duration),
    /// `heap`: count the allocations of one run.
    Heap,
    /// `stacks=NANOS`: record where the time goes, for at most that long.
    Stacks(Duration),
}

impl Task {
    /// The task that `argument` names. The calling thread is taken for the host's own, and what it
    /// allocates is never counted.
    pub fn parse(argument: &str) -> Option<Self> {
        heap::ignore_this_thread();
        let duration = |text: &str| text.parse().ok().map(Duration::from_nanos);
        match argument.strip_prefix("stacks=") {
            Some(nanos) => duration(nanos).map(Self::Stacks),
            None if argument == "heap" => Some(Self::Heap),
            None => duration(argument).map(Self::Time),
        }
    }

    pub fn perform(self, solver: &dyn Solver, input: &ArcStr, events: &Events) -> Outcome {
        match self {
            Self::Time(slice) => time::both(solver, input, slice, events),
            Self::Heap => heap::count(solver, input, events),
            Self::Stacks(limit) => stacks::record(solver, input, limit, events),
        }
    }
}
