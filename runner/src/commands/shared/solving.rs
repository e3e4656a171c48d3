//! Runs solvers on their cases, and adds up what went wrong.

use super::cases::{Case, Cases, Policy};
use super::session::Session;
use super::tasks::{self, Purpose, Task};
use crate::build::{Builder, Host};
use crate::cli::Solve;
use crate::exec::{Executor, Job};
use crate::failure::{Exit, Failure, OnFile, Result};
use crate::outcome::{self, Failed, Fault, Mark, Run};
use crate::puzzle::SolverId;
use crate::store::Store;
use crate::store::answers::Answers;
use crate::ui::progress::{Relay, StatusLine};
use crate::ui::{self, Audience};
use std::cell::Cell;

/// A project that is built.
pub struct Solving<'a> {
    pub session: &'a Session,
    pub solve: &'a Solve,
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
        session: &'a Session,
        solve: &'a Solve,
        purpose: Purpose,
        all_days: bool,
    ) -> Result<Self> {
        let builder = tasks::builder(session, solve, purpose)?;
        let tasks = if all_days {
            tasks::for_all_days(
                &builder,
                solve,
                &Vec::from_iter(session.project.outline.solvers()),
            )?
        } else {
            tasks::for_one_day(&builder, solve)?
        };
        // A macro can hide the year from the source.
        session.require_asked_year(Some(tasks.year))?;
        let executor = Executor {
            package_root: session.project.root(),
            environment: builder.run_environment(),
            scratch: session.scratch()?,
            timeout: solve.timeout,
        };
        Ok(Self {
            session,
            solve,
            store: session.store_of(tasks.year),
            builder,
            executor,
            tasks: tasks.list,
            exit: Cell::new(tasks.exit),
        })
    }

    /// Reports a failure that the command goes on from.
    pub fn suffer(&self, failure: &Failure) {
        self.exit.set(self.exit.get().and(ui::failure(failure)));
    }

    pub fn cases_with(&self, answers: Answers) -> Cases<'_> {
        Cases {
            session: self.session,
            store: &self.store,
            solve: self.solve,
            answers,
            has_explained: Cell::new(false),
        }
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
        status: &StatusLine,
        mut show: impl FnMut(&Run),
    ) -> Result<Vec<Run>> {
        let Some(host) = &task.host else { return Ok(Vec::new()) };
        let mut runs = Vec::new();
        for solver in task.solvers.iter().filter(|solver| case.covers(solver.part)) {
            if self.solve.profile {
                status.clear();
                self.show_command(host, solver, case)?;
            }
            let job = Job { host: &host.executable, solver, input: &case.input.path };
            let outcome = self
                .executor
                .run(job, &mut Relay::new(status, solver.to_string(), self.session.audience))?;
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
        show: impl Fn(&Run, &StatusLine),
    ) -> Result<Vec<Run>> {
        let status = StatusLine::counting(plan.len());
        let mut runs = Vec::new();
        for (task, case) in plan {
            status.say(format_args!("day {}", task.day));
            runs.extend(self.run(task, case, &status, |run| show(run, &status))?);
            status.advance();
        }
        Ok(runs)
    }

    /// Runs a whole `plan`, and shows it as one table, or as JSON while it goes.
    pub fn tabulate(&self, plan: &[(&Task, Case)]) -> Result<Vec<Run>> {
        let (year, is_json) = (self.store.year, self.session.audience == Audience::Json);
        let runs = self.run_all(plan, |run, status| {
            if is_json {
                status.clear();
                ui::json::run(year, run);
            }
        })?;
        let mut rows = self.unbuilt_runs();
        if is_json {
            rows.iter().for_each(|run| ui::json::run(year, run));
        } else if !runs.is_empty() {
            rows.extend_from_slice(&runs);
            rows.sort_by_key(|run| run.solver.day);
            ui::summary::show(year, &rows);
        }
        runs.iter().for_each(ui::run::complain);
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
            outcome: Err(Failed {
                fault: Fault::Error,
                message: format!("day {} does not compile", solver.day),
            }),
            mark: Mark::Unknown,
        };
        solvers.map(run).collect()
    }

    /// Reports variants that disagree, and gives the command's exit code.
    pub fn conclude(&self, runs: &[Run]) -> Exit {
        for variants in outcome::by_part(runs).filter(|variants| outcome::disagree(variants)) {
            self.suffer(&ui::run::disagreement(variants));
        }
        let has_complaint = runs.iter().any(|run| run.complaint().is_some());
        self.exit.get().and(if has_complaint { Exit::Answer } else { Exit::Done })
    }

    fn show_command(&self, host: &Host, solver: &SolverId, case: &Case) -> Result<()> {
        let mut input = case.input.path.clone();
        if case.input.is_copy {
            input = self.session.home().join(input.file_name().unwrap_or_default());
            std::fs::copy(&case.input.path, &input).on_file(Exit::Input, "write", &input)?;
        }
        let symbol = solver.symbol();
        let words = [host.lasting_path.as_os_str(), symbol.as_ref(), input.as_os_str()];
        ui::command_line(solver, self.session.project.root(), &words);
        Ok(())
    }
}
