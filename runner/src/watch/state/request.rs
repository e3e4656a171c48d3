//! An `s` that has not come to an end yet. It may wait for an answer, or for a lock-out to end.

use super::effects::{Effects, Notice};
use super::passes::Passes;
use crate::failure::Result;
use crate::pass::choices::Choices;
use crate::puzzle::calendar::time_until;
use crate::puzzle::{Part, Puzzle};
use crate::submit::{Attempt, Shown};
use jiff::Timestamp;

pub struct Request {
    puzzle: Puzzle,
    part: Part,
    /// The end of a lock-out.
    not_before: Option<Timestamp>,
    /// The answer that was ready to go when the lock-out was found, and whether it is a kept one.
    approved: Option<(String, bool)>,
    was_too_soon: bool,
    /// A file that something else keeps writing must not hold the answer up for ever.
    has_run_again: bool,
}

pub enum Progress {
    Waiting,
    /// A new pass has to give the answer.
    NeedsRun,
    Over,
}

impl Request {
    pub fn new(puzzle: Puzzle, part: Part) -> Self {
        let (not_before, approved) = (None, None);
        Self { puzzle, part, not_before, approved, was_too_soon: false, has_run_again: false }
    }

    /// Whether the answer on the screen, or on its way there, may be from an older data file.
    pub fn is_stale(&mut self, passes: &Passes, effects: &mut dyn Effects) -> bool {
        let is_running = passes.running().is_some();
        let changed = (!self.has_run_again).then(|| effects.changed_data_file(is_running));
        let Some(name) = changed.flatten() else { return false };
        effects.show(Notice::Note(format!("{name} has changed, and the solver may read it")));
        (self.has_run_again, self.approved) = (true, None);
        true
    }

    /// Sends the answer, unless there is still something to wait for.
    pub fn advance(
        &mut self,
        passes: &mut Passes,
        choices: &Choices,
        effects: &mut dyn Effects,
    ) -> Result<Progress> {
        let (puzzle, part, is_running) = (self.puzzle, self.part, passes.running().is_some());
        if let Some(left) = self.not_before.and_then(|end| time_until(end, effects.now())) {
            // A pass has the last line for its timer.
            if !is_running {
                effects.show(Notice::LockOutLeft(left));
            }
            return Ok(Progress::Waiting);
        }
        let kept = passes.kept_answer(puzzle, part);
        let is_from_older_source = self.approved.as_ref().map_or(kept.is_some(), |(_, kept)| *kept);
        let screen = kept.filter(|_| is_from_older_source).unwrap_or_else(|| passes.screen());
        if !is_from_older_source {
            if is_running && screen.answer_of(part).is_none() {
                return Ok(Progress::Waiting);
            }
            if self.is_stale(passes, effects) {
                return Ok(Progress::NeedsRun);
            }
        }
        let approved = self.approved.clone().map(|(answer, _)| answer);
        let shown = Shown { puzzle, part, screen, is_from_older_source, approved };
        let attempt = passes.paused(effects, |effects| effects.submit(&shown, choices))?;
        let is_too_soon = matches!(attempt, Attempt::TooSoon { .. });
        match attempt {
            Attempt::Overtaken => return Ok(Progress::Waiting),
            Attempt::TooSoon { .. } if self.was_too_soon => return Ok(Progress::Over),
            Attempt::LockedOut { until, answer } | Attempt::TooSoon { until, answer } => {
                self.not_before = Some(until);
                self.approved = answer.map(|answer| (answer, is_from_older_source));
                self.was_too_soon |= is_too_soon;
                self.has_run_again = false;
                effects.show(Notice::Waiting("the lock-out to end"));
                return Ok(Progress::Waiting);
            }
            Attempt::Over(_) if is_from_older_source => passes.forget_kept_answer(part),
            Attempt::Over(_) => {}
        }
        Ok(Progress::Over)
    }
}
