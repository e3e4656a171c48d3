//! Has a host measure one solver.

use super::{Executor, Job, Observer};
use crate::puzzle::failure::Result;
use crate::puzzle::outcome::{NoAnswer, Samples};
use std::time::Duration;

impl Executor<'_> {
    /// Times the generator and the solver for a `slice` each.
    pub fn sample(
        &self,
        job: Job,
        slice: Duration,
        observer: &mut dyn Observer,
    ) -> Result<Result<Samples, NoAnswer>> {
        self.execute(job, Some(slice), observer, |events| {
            Some(Samples {
                cold: (events.duration("generated")? + events.duration("solved")?).as_nanos()
                    as f64,
                generator: events.numbers("generator-samples")?,
                solver: events.numbers("solver-samples")?,
            })
        })
    }
}
