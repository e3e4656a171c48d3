//! Finds out whether a solver gives the same answer each time.

use super::Solving;
use crate::exec::Job;
use crate::failure::Result;
use crate::puzzle::outcome::Run;
use crate::run::cases::Case;
use crate::run::tasks::Task;
use crate::text::one_line;
use std::time::Duration;

/// Each process orders a `HashMap` anew, and this many more seldom all agree by chance.
const MOST_CALLS: u32 = 5;

/// What the further calls may take together. A slower solver gets none.
const BUDGET: Duration = Duration::from_secs(1);

impl Solving<'_> {
    /// Calls the solver of `run`, which took `cost`, again, and says so if it gives another answer.
    pub fn changing_answer(
        &self,
        task: &Task,
        case: &Case,
        run: &Run,
        cost: Duration,
    ) -> Result<Option<String>> {
        let (Some(first), solver) = (run.answer(), &run.solver) else {
            return Ok(None);
        };
        let (executable, conditions) =
            (&task.executables[&solver.part], &case.conditions_for(solver.part));
        let job = Job { executable, solver, input: &case.input.path, conditions };
        let status = self.context.listener.progress(None);
        for _ in (1..=MOST_CALLS).take_while(|&calls| cost <= BUDGET / calls) {
            if let Ok(again) = self.call(job, &|| status.mute(solver))?.for_part(solver.part)
                && !again.answer.is(first.value())
            {
                return Ok(Some(format!(
                    "the answer changes between runs: {}, and then {}; it may depend on the order of a \
                     HashMap or a HashSet, on threads or on chance",
                    one_line(first.value()),
                    one_line(again.answer.value())
                )));
            }
        }
        Ok(None)
    }
}
