//! Has a host measure one solver.

use super::{Executor, Job, Observer};
use crate::puzzle::failure::Result;
use crate::puzzle::outcome::{NoAnswer, Samples};
use std::time::Duration;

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
            Self::Time(slice) => slice.as_nanos().to_string(),
            Self::Heap => "heap".to_owned(),
            Self::Stacks(limit) => format!("stacks={}", limit.as_nanos()),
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

impl From<Measure> for Duration {
    fn from(measure: Measure) -> Self {
        measure.allowance() / 30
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
        self.execute(job, Some(Measure::Time(slice).into()), observer, |events| {
            Some(Samples {
                cold: (events.duration("generated")? + events.duration("solved")?).as_nanos()
                    as f64,
                generator: events.numbers("generator-samples")?,
                solver: events.numbers("solver-samples")?,
            })
        })
    }
}
