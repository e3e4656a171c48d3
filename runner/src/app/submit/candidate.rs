//! Which answer to send. Each refusal here is decided without asking the site about it.

use super::Submission;
use crate::app::examples;
use crate::puzzle::Part;
use crate::puzzle::calendar::{spell_wait, time_until};
use crate::puzzle::failure::{Exit, Failure, Result};
use crate::puzzle::outcome::{self, Answer, Mark, Run};
use crate::store::answers::Answers;
use crate::store::record::Record;
use jiff::Timestamp;

/// An answer that can be right.
pub struct Candidate {
    pub part: Part,
    /// `None` for the year's last star, which has no puzzle.
    pub answer: Option<String>,
}

impl Candidate {
    pub const LAST_STAR: Self = Self { part: Part::Two, answer: None };
}

impl Submission<'_> {
    /// What to send, given what `record` knows, once the lock-out allows. `None` if the year is
    /// complete.
    pub(super) fn candidate(&self, record: &Record) -> Result<Option<Candidate>> {
        let part = self.arguments.solve.part.or(record.first_unsolved()).unwrap_or(Part::Two);
        let known = record.part(part);
        if self.is_finale && part == Part::Two {
            return Ok((!known.is_solved()).then_some(Candidate::LAST_STAR));
        }
        if known.is_solved() {
            let with =
                known.right.as_ref().map(|right| format!(", with {right}")).unwrap_or_default();
            let reason = format!("day {} part {part} is solved already{with}", self.day);
            return Err(withheld(
                Exit::NotJudged,
                &reason,
                "`cargo aoc status` shows what is left",
            ));
        }
        let answer = match &self.arguments.answer {
            Some(given) => self.given(given, part, record)?,
            None => self.computed(part)?,
        };
        if let Mark::Wrong(cause) = known.verdict_on(&answer) {
            let reason = format!("{} cannot be right: {cause}", answer.value());
            return Err(withheld(Exit::Answer, &reason, "look for another answer"));
        }
        if answer.value().is_empty() {
            return Err(withheld(
                Exit::Answer,
                "the answer is empty",
                "have the solver return it, or pass it as ANSWER",
            ));
        }
        if answer.is_unread() {
            let hint = "read it yourself, and run `cargo aoc submit LETTERS`";
            let failure =
                withheld(Exit::Answer, "the answer is a drawing that could not be read", hint);
            return Err(failure.with_details(format!("{}\n", answer.picture().unwrap_or_default())));
        }
        self.await_turn(record)?;
        Ok(Some(Candidate { part, answer: Some(answer.value().to_owned()) }))
    }

    /// Running the same command twice must not send part 1's answer for part 2.
    fn given(&self, given: &str, part: Part, record: &Record) -> Result<Answer> {
        let answer = Answer::new(given.to_owned());
        let is_part_1s = record.part(Part::One).verdict_on(&answer) == Mark::Right;
        if is_part_1s && part == Part::Two && self.arguments.solve.part.is_none() {
            let reason = format!("part 1 is solved already, with {}", answer.value());
            return Err(withheld(
                Exit::NotJudged,
                &reason,
                "if that is part 2's answer too, add -p 2",
            ));
        }
        Ok(answer)
    }

    /// The answer that all of the part's variants give, having passed its examples.
    fn computed(&self, part: Part) -> Result<Answer> {
        let built = self.solving.as_ref().map(|solving| (solving, solving.tasks[0].only(part)));
        let Some((solving, task)) = built.filter(|(_, task)| !task.solvers.is_empty()) else {
            let message = format!("there is no solver for day {} part {part}", self.day);
            return Err(Exit::Usage.because(message, "write one, or run `cargo aoc submit ANSWER`"));
        };
        if !self.arguments.force && !examples::vet(solving, &task)? {
            let hint = "fix the solver; or if the example is wrong, correct it or pass --force";
            return Err(withheld(Exit::Answer, "the solver fails an example", hint));
        }
        // Without known answers: the caller applies the site's verdicts, and a recorded answer is
        // none.
        let case = solving.cases_with(Answers::default()).real(self.day, self.input.clone());
        let listener = self.context.listener;
        let runs = solving.run(&task, &case, &*listener.progress(None), |_| {})?;
        runs.iter().for_each(|run| listener.complain(run));
        let is_sound = runs.iter().all(|run| run.complaint().is_none());
        if outcome::disagree(&runs) {
            return Err(outcome::disagreement(&runs));
        }
        let answer = runs.first().and_then(Run::answer).filter(|_| is_sound).cloned();
        answer.ok_or_else(|| {
            withheld(
                Exit::Answer,
                "a solver failed",
                "fix it, or pick a variant that works with --name",
            )
        })
    }

    fn await_turn(&self, record: &Record) -> Result<()> {
        let Some(until) = record.locked_until() else { return Ok(()) };
        if self.arguments.wait {
            self.context.listener.count_down("the lock-out ends", until);
        }
        time_until(until, Timestamp::now()).map_or(Ok(()), |wait| {
            let reason = format!("the site takes no answer for another {}", spell_wait(wait));
            Err(withheld(Exit::NotJudged, &reason, "add --wait to send it as soon as it does"))
        })
    }
}

pub fn withheld(exit: Exit, reason: &str, hint: &str) -> Failure {
    exit.because(format!("{reason}; nothing was sent"), hint)
}
