//! Runs solvers on their cases, and adds up what went wrong.

mod progress;
mod settings;

pub use progress::Progress;
pub use settings::Settings;

use super::cases::{Case, Cases, Policy};
use super::context::Context;
use super::tasks::{self, Purpose, Task};
use crate::build::{Builder, Host};
use crate::exec::{Executor, Job};
use crate::puzzle::SolverId;
use crate::puzzle::failure::{Exit, Failure, OnFile, Result};
use crate::puzzle::outcome::{self, Cause, Mark, NoAnswer, Run};
use crate::store::Store;
use crate::store::answers::Answers;
use std::cell::Cell;

/// A project that is built.
pub struct Solving<'a> {
    pub context: &'a Context,
    pub solve: &'a Settings,
    pub store: Store,
    pub builder: Builder<'a>,
    pub executor: Executor<'a>,
    /// Never empty.
    pub tasks: Vec<Task>,
    /// What the troubles so far add up to.
    exit: Cell<Exit>,
}

impl<'a> Solving<'a> {
    /// Builds one day, or with `all_days` as many as can be built.
    pub fn build(
        context: &'a Context,
        solve: &'a Settings,
        purpose: Purpose,
        all_days: bool,
    ) -> Result<Self> {
        let builder = tasks::builder(context, solve, purpose)?;
        let tasks = if all_days {
            tasks::for_all_days(
                context.listener,
                &builder,
                solve,
                &Vec::from_iter(context.project.outline.solvers()),
            )?
        } else {
            tasks::for_one_day(context.listener, &builder, solve)?
        };
        // A macro can hide the year from the source.
        context.require_asked_year(Some(tasks.year))?;
        let executor = Executor {
            package_root: context.project.root(),
            environment: builder.run_environment(),
            scratch: context.scratch()?,
            timeout: solve.timeout,
        };
        Ok(Self {
            context,
            solve,
            store: context.store_of(tasks.year),
            builder,
            executor,
            tasks: tasks.list,
            exit: Cell::new(tasks.exit),
        })
    }

    /// Reports a failure that the command goes on from.
    pub fn suffer(&self, failure: &Failure) {
        self.context.listener.failure(failure);
        self.exit.set(self.exit.get().and(failure.exit));
    }

    pub fn cases_with(&self, answers: Answers) -> Cases<'_> {
        Cases { context: self.context, store: &self.store, solve: self.solve, answers }
    }

    /// Each task with its cases. Among many days, one whose input is wanting does not stop the
    /// rest.
    pub fn plan(&self, policy: Policy) -> Result<Vec<(&Task, Case)>> {
        // Without the known answers, solvers can still run.
        let answers = self.store.answers().inspect_err(|failure| self.suffer(failure));
        let cases = self.cases_with(answers.unwrap_or_default());
        let mut plan = Vec::new();
        for task in self.tasks.iter().filter(|task| task.host.is_some()) {
            match cases.of(task.day, policy) {
                Ok(cases) => plan.extend(cases.into_iter().map(|case| (task, case))),
                Err(failure) if self.tasks.len() == 1 => return Err(failure),
                Err(failure) => self.suffer(&failure),
            }
        }
        Ok(plan)
    }

    /// Runs those of the task's solvers that `case` is for, and hands each run to `show`.
    pub fn run(
        &self,
        task: &Task,
        case: &Case,
        status: &dyn Progress,
        mut show: impl FnMut(&Run),
    ) -> Result<Vec<Run>> {
        let Some(host) = &task.host else { return Ok(Vec::new()) };
        let conditions = case.conditions();
        let mut runs = Vec::new();
        for solver in task.solvers.iter().filter(|solver| case.covers(solver.part)) {
            if self.solve.build.debug_info {
                self.show_command(host, solver, case, status)?;
            }
            let job = Job {
                host: &host.executable,
                solver,
                input: &case.input.path,
                conditions: &conditions,
            };
            let outcome = self.executor.run(job, &mut *status.relay(solver))?;
            let mark = outcome
                .as_ref()
                .map_or(Mark::Unknown, |solved| case.mark(solver.part, &solved.answer));
            let run = Run {
                solver: solver.clone(),
                input: case.input.name.clone(),
                is_example: case.is_example(),
                outcome,
                mark,
            };
            show(&run);
            runs.push(run);
        }
        Ok(runs)
    }

    /// Runs a whole `plan` under a progress bar.
    pub fn run_all(
        &self,
        plan: &[(&Task, Case)],
        show: impl Fn(&Run, &dyn Progress),
    ) -> Result<Vec<Run>> {
        let status = &*self.context.listener.progress(Some(plan.len()));
        let mut runs = Vec::new();
        for (task, case) in plan {
            status.say(&format!("day {}", task.day));
            runs.extend(self.run(task, case, status, |run| show(run, status))?);
            status.advance();
        }
        Ok(runs)
    }

    /// What the solvers of the days that do not build would be reported as.
    pub fn unbuilt_runs(&self) -> Vec<Run> {
        let solvers =
            self.tasks.iter().filter(|task| task.host.is_none()).flat_map(|task| &task.solvers);
        let run = |solver: &SolverId| Run {
            solver: solver.clone(),
            input: self.store.name_of(&self.store.input_path(solver.day)),
            is_example: false,
            outcome: Err(NoAnswer {
                cause: Cause::Error,
                message: format!("day {} does not compile", solver.day),
            }),
            mark: Mark::Unknown,
        };
        solvers.map(run).collect()
    }

    /// Reports variants that disagree, and gives the command's exit code.
    pub fn conclude(&self, runs: &[Run]) -> Exit {
        for variants in outcome::by_part(runs).filter(|variants| outcome::disagree(variants)) {
            self.suffer(&outcome::disagreement(variants));
        }
        let has_complaint = runs.iter().any(|run| run.complaint().is_some());
        self.exit.get().and(if has_complaint { Exit::Answer } else { Exit::Done })
    }

    fn show_command(
        &self,
        host: &Host,
        solver: &SolverId,
        case: &Case,
        status: &dyn Progress,
    ) -> Result<()> {
        let mut input = case.input.path.clone();
        if case.input.is_copy {
            input = self.context.home().join(input.file_name().unwrap_or_default());
            std::fs::copy(&case.input.path, &input).on_file(Exit::Input, "write", &input)?;
        }
        let symbol = solver.symbol();
        let words = [host.lasting_path.as_os_str(), symbol.as_ref(), input.as_os_str()];
        status.command_line(solver, self.context.project.root(), &words);
        Ok(())
    }
}
