//! A solver that gives the answer which the site accepted settles the guessed examples, however
//! that answer got to the site.

use super::cases::Case;
use super::judge;
use super::solving::Solving;
use super::tasks::Task;
use crate::pass::screen::{self, Entry};
use crate::puzzle::outcome::Run;
use crate::puzzle::{Day, Part};
use crate::store::Store;
use crate::store::examples::ExampleFiles;

/// Settles the guesses of each part for which one of the `runs` of `plan` gave the accepted answer.
pub fn settle_after(solving: &Solving, plan: &[(&Task, Case)], runs: &[Run]) {
    // A damaged file was reported when the plan was made.
    let Ok(answers) = solving.store.answers.read() else { return };
    for (task, case) in plan.iter().filter(|(_, case)| !case.is_example()) {
        let record = answers.of(task.day, &case.input.key);
        for part in Part::BOTH {
            let Some(right) = &record.part(part).right else { continue };
            let is_right = |run: &&Run| {
                (run.solver.day, run.solver.part, &run.input) == (task.day, part, &case.input.name)
                    && run.answer().is_some_and(|answer| answer.is(right))
            };
            if let Some(run) = runs.iter().find(is_right)
                && has_guess(&solving.store, task.day, part)
            {
                let mut task = task.only(part);
                task.solvers.retain(|solver| *solver == run.solver);
                screen::add(&Entry::Settling);
                judge::settle(solving, &task);
            }
        }
    }
}

pub fn has_guess(store: &Store, day: Day, part: Part) -> bool {
    let all = ExampleFiles::of(store).all(day).unwrap_or_default();
    all.iter().any(|example| example.facts.guess(part).is_some() && !example.facts.skips(part))
}
