//! Makes a candidate in a program's output the answer, if anything shows that it is.

use super::Solving;
use crate::exec::{Conditions, Job};
use crate::puzzle::outcome::{Answer, Cause, NoAnswer, Outcome};
use crate::puzzle::printed::{Candidates, Printed};
use crate::run::answer_lines::AnswerLines;
use crate::run::cases::{Case, Policy};
use crate::store::answers::Answers;
use crate::term::Progress;
use std::time::Duration;

/// Nobody has asked for the run on an example, so it must not hold up the answer.
const TIME_FOR_EXAMPLE: Duration = Duration::from_secs(2);

impl Solving<'_> {
    /// `outcome` is that of `job`, which ran on `case`.
    pub(super) fn with_candidate_confirmed(
        &self,
        outcome: Outcome,
        job: Job,
        case: &Case,
        status: &dyn Progress,
    ) -> Outcome {
        let Err(NoAnswer { cause: Cause::Unread(time), mut candidates, message }) = outcome else {
            return outcome;
        };
        let (day, part) = (job.solver.day, job.solver.part);
        let mut lines = AnswerLines::of(self.context, day);
        let expected = case.expected_answer(part);
        let learn =
            |lines: &mut AnswerLines| lines.learn(part, &candidates, expected?, case.is_example());
        let found = if case.is_example() {
            // A small answer turns up by chance, so the line that is known comes first.
            let known = lines.answer(part, &candidates);
            let is_right = known.as_ref().is_some_and(|known| Some(&*known.answer) == expected);
            let may_learn = known.is_none() || (is_right && lines.is_provisional(part));
            may_learn.then(|| learn(&mut lines)).flatten().or(known)
        } else {
            (learn(&mut lines).or_else(|| lines.answer(part, &candidates)))
                .or_else(|| self.by_examples(&mut lines, job, &candidates, status))
        };
        let recorded = || {
            let recorded = case.recorded_answer(part)?;
            let found = candidates.find(|found| Answer::new(found.answer.clone()).is(recorded))?;
            Some(Answer::printed(found.0))
        };
        if let Some(answer) = found.map(Answer::confirmed).or_else(recorded) {
            return Ok(answer.solved_in(time));
        }
        if let Some(taken) = lines.answer(part.other(), &candidates) {
            candidates.remove(&taken);
        }
        Err(NoAnswer { cause: Cause::Unread(time), message, candidates })
    }

    /// The candidate that stands where an example's answer does in the output for that example.
    fn by_examples(
        &self,
        lines: &mut AnswerLines,
        job: Job,
        candidates: &Candidates,
        status: &dyn Progress,
    ) -> Option<Printed> {
        let (day, part) = (job.solver.day, job.solver.part);
        candidates.shown().first()?;
        let examples = self.cases_with(Answers::default()).examples(day, Policy::Checks).ok()?;
        examples.iter().filter(|example| example.covers(part)).find_map(|example| {
            let time_limit = Some(TIME_FOR_EXAMPLE);
            let conditions = &Conditions { time_limit, ..example.conditions_for(part) };
            let job = Job { input: &example.input.path, conditions, ..job };
            let returned = self.call(job, &|| status.mute(job.solver)).ok()?;
            let theirs = returned.for_part(part).err()?.candidates;
            lines.learn(part, &theirs, example.expected_answer(part)?, true)?;
            lines.answer(part, candidates)
        })
    }
}
