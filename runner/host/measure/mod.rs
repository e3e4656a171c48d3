//! What a benchmark asks of the host. Each kind of measurement has a process to itself, so that
//! none disturbs another.

mod heap;
mod os;
mod stacks;
mod time;

pub use heap::Counting;

use crate::events::Events;
use crate::solver::{Outcome, Solver};
use std::time::Duration;

/// Starts each task's argument. A baseline's host of another version refuses it, and the baseline's
/// stored times are used instead.
const PROTOCOL: &str = "v2:";

#[derive(Clone, Copy)]
pub enum Task {
    /// `time=NANOS`: time the generator, and then the solver, for that long each.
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
        let task = argument.strip_prefix(PROTOCOL)?;
        match task.split_once('=').unwrap_or((task, "")) {
            ("time", nanos) => duration(nanos).map(Self::Time),
            ("heap", _) => Some(Self::Heap),
            ("stacks", nanos) => duration(nanos).map(Self::Stacks),
            _ => None,
        }
    }

    pub fn perform(self, solver: &dyn Solver, events: &Events) -> Outcome {
        match self {
            Self::Time(slice) => time::both(solver, slice, events),
            Self::Heap => heap::count(solver, events),
            Self::Stacks(limit) => stacks::record(solver, limit, events),
        }
    }
}
