//! Has a host measure one solver.

use super::{Executor, Job, Observer};
use crate::exec::measured::{Heap, Samples, Stacks};
use crate::failure::Result;
use crate::puzzle::outcome::NoAnswer;
use std::time::Duration;

/// As in the host's `measure`. It changes with the tasks or their events.
const PROTOCOL: &str = "v2:";

/// What a host measures in place of giving an answer. The host's `measure` module says how.
#[derive(Clone, Copy)]
pub(super) enum Measure {
    Time(Duration),
    Heap,
    Stacks(Duration),
}

impl Measure {
    /// The host's last argument.
    pub(super) fn argument(self) -> String {
        match self {
            Self::Time(slice) => format!("{PROTOCOL}time={}", slice.as_nanos()),
            Self::Heap => format!("{PROTOCOL}heap"),
            Self::Stacks(limit) => format!("{PROTOCOL}stacks={}", limit.as_nanos()),
        }
    }

    /// What is added to the time limit of one call, as the solver may be called many times.
    pub(super) fn allowance(self) -> Duration {
        match self {
            Self::Time(slice) => 30 * slice,
            Self::Heap => Duration::ZERO,
            Self::Stacks(limit) => 2 * limit,
        }
    }
}

impl Executor<'_> {
    /// Times the generator and the solver for a `slice` each.
    pub fn sample(
        &self,
        job: Job,
        slice: Duration,
        observer: &mut dyn Observer,
    ) -> Result<Result<Samples, NoAnswer>> {
        if let Some(program) = self.program_run(job) {
            return program.sample(slice, observer);
        }
        self.execute(job, Some(Measure::Time(slice)), observer, |events| {
            Some(Samples {
                cold_generator: events.duration("generated")?.as_nanos() as f64,
                cold_solver: events.duration("solved")?.as_nanos() as f64,
                generator: events.numbers("generator-samples")?,
                solver: events.numbers("solver-samples")?,
                waited: events.numbers("waited").map_or(0.0, |share| share[0]),
            })
        })
    }

    /// Counts the allocations of one run. There is no count if the project has its own allocator.
    pub fn count_heap(
        &self,
        job: Job,
        observer: &mut dyn Observer,
    ) -> Result<Result<Option<Heap>, NoAnswer>> {
        self.execute(job, Some(Measure::Heap), observer, |events| {
            if events.text("own-allocator").is_some() {
                return Some(None);
            }
            let [allocations, peak_bytes] = integers(events.text("heap")?).try_into().ok()?;
            let allocations_again = events.text("heap-again").and_then(|text| text.parse().ok());
            Some(Some(Heap { allocations, allocations_again, peak_bytes }))
        })
    }

    /// Samples call stacks until there are enough, or until a call ends after the `limit`.
    pub fn record_stacks(
        &self,
        job: Job,
        limit: Duration,
        observer: &mut dyn Observer,
    ) -> Result<Result<Stacks, NoAnswer>> {
        self.execute(job, Some(Measure::Stacks(limit)), observer, |events| {
            Some(Stacks {
                entry: events.text("entry")?.parse().ok()?,
                generator: events.all("generator-stack").map(integers).collect(),
                solver: events.all("solver-stack").map(integers).collect(),
            })
        })
    }
}

fn integers(text: &str) -> Vec<u64> {
    text.split_whitespace().map_while(|word| word.parse().ok()).collect()
}
