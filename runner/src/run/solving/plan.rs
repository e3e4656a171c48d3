//! Pairs each task with the inputs that it runs on.

use super::Solving;
use crate::exec::Job;
use crate::failure::{Exit, Failure, Kind, Result, join};
use crate::puzzle::Day;
use crate::run::cases::{Case, Policy};
use crate::run::tasks::Task;
use crate::session::fetch;
use crate::store::downloads;
use std::sync::atomic::{AtomicBool, Ordering};

/// Whether any year has said how to get the inputs. Each has an account of its own.
static HAS_EXPLAINED_ABSENCE: AtomicBool = AtomicBool::new(false);

impl Solving<'_> {
    /// Each task with its cases. Among many days, one whose input is wanting does not stop the
    /// rest.
    pub fn plan(&self, policy: Policy) -> Result<Vec<(&Task, Case)>> {
        // Without the known answers, solvers can still run.
        let answers = self.store.answers.read().inspect_err(|failure| self.report_failure(failure));
        let cases = self.cases_with(answers.unwrap_or_default());
        let has_explained = &self.context.account.has_explained_absence;
        has_explained.set(has_explained.get() || HAS_EXPLAINED_ABSENCE.load(Ordering::Relaxed));

        let (mut plan, mut failures) = (Vec::new(), Vec::new());
        for task in self.tasks.iter().filter(|task| task.is_built()) {
            match cases.of(task, policy).and_then(|cases| self.readable(task, cases)) {
                Ok(cases) => plan.extend(cases.into_iter().map(|case| (task, case))),
                Err(failure) if self.tasks.len() == 1 => return Err(failure),
                Err(failure) => failures.push((task.day, failure)),
            }
        }
        if !failures.is_empty() {
            self.report(failures);
        }
        for (task, case) in plan.iter().filter(|(task, case)| self.is_altered(task.day, case)) {
            let (name, day) = (&case.input.name, task.day);
            let year = self.context.scope.year_flag();
            self.report_failure(&Exit::Input.because(
                format!("{name} is not the input that was downloaded: it was edited or cut short"),
                format!(
                    "`cargo aoc input{year} -d {day} --force` restores it; -i runs any other file"
                ),
            ));
        }
        HAS_EXPLAINED_ABSENCE.store(has_explained.get(), Ordering::Relaxed);
        Ok(plan)
    }

    /// Whether `case` is the day's own input, and has changed since it was downloaded.
    pub fn is_altered(&self, day: Day, case: &Case) -> bool {
        let place = self.store.inputs.path(day);
        let repaired = || fetch::cached_input(self.context, &self.store, day).ok().flatten();
        case.is_real()
            && case.input.name == self.store.inputs.name(day)
            && downloads::is_altered(&place, &case.input)
            // Under `--raw`, other line ends alone give another key.
            && (!self.solve.raw || repaired().is_some_and(|input| downloads::is_altered(&place, &input)))
    }

    /// Those of the `cases` that the task's programs would really read. Beside the real input,
    /// examples that they would not are passed over.
    pub fn readable(&self, task: &Task, cases: Vec<Case>) -> Result<Vec<Case>> {
        let is_asked_for = self.solve.example || self.solve.input.is_some();
        let mut kept = Vec::new();
        for case in cases {
            let reading = task.runnable().try_for_each(|(solver, executable)| {
                let (input, conditions) = (&case.input.path, &case.conditions_for(solver.part));
                self.executor.require_reading(Job { executable, solver, input, conditions })
            });
            match reading {
                Ok(()) => kept.push(case),
                Err(failure) if failure.kind == Kind::FixedInput && !is_asked_for => {
                    self.context
                        .listener
                        .note_once(&format!("no example is run: {}", failure.message));
                }
                Err(failure) => return Err(failure),
            }
        }
        Ok(kept)
    }

    /// The days that only lack a download share one error.
    fn report(&self, failures: Vec<(Day, Failure)>) {
        let account = &self.context.account;
        let obstacle = account.obstacle().ok().flatten();
        let (absent, others): (Vec<_>, Vec<_>) = failures
            .into_iter()
            .partition(|(_, failure)| obstacle.is_some() && failure.kind == Kind::NoAccess);
        others.iter().for_each(|(_, failure)| self.report_failure(failure));

        let (Some(obstacle), Some((_, first))) = (obstacle, absent.first()) else { return };
        let mut failure = first.clone();
        if absent.len() > 1 {
            let (year, days) = (self.store.year, join(absent.iter().map(|(day, _)| day), ", "));
            failure.message = format!(
                "the inputs of days {days} of {year} are missing, and {}",
                obstacle.message
            );
        }
        if account.has_explained_absence.replace(true) {
            failure.hint = "how to get the inputs is said above".to_owned();
        }
        self.report_failure(&failure);
    }
}
