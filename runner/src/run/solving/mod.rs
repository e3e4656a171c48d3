//! Runs solvers on their cases, and adds up what went wrong.

mod ahead;
pub mod camera;
mod candidates;
mod held;
mod logger;
pub mod overtaking;
mod plan;
mod pointer;
mod readings;
mod repeat;
mod runs;

use super::cases::Cases;
use super::options::RunOptions;
use super::tasks::{self, Purpose, Task};
use crate::exec::Executor;
use crate::failure::{Exit, Failure, Result};
use crate::puzzle::SolverId;
use crate::puzzle::outcome::{self, Cause, Mark, NoAnswer, Run};
use crate::session::context::Context;
use crate::store::Store;
use crate::store::answers::Answers;
use std::cell::Cell;

/// A project that is built.
pub struct Solving<'a> {
    pub context: &'a Context,
    pub solve: &'a RunOptions,
    pub store: Store,
    /// For a benchmark, the compiler's version and the features.
    pub built_with: (String, String),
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
        solve: &'a RunOptions,
        purpose: Purpose,
        all_days: bool,
    ) -> Result<Self> {
        let tasks = tasks::build(context, solve, purpose, all_days)?;
        // A macro can hide the year from the source.
        context.require_asked_year(Some(tasks.year))?;
        let executor = Executor {
            caller: context.scope.outside.caller(),
            scratch: context.scratch()?,
            timeout: solve.timeout,
            memory_limit: solve.memory_limit,
        };
        Ok(Self {
            context,
            solve,
            store: context.store_of(tasks.year),
            built_with: tasks.built_with,
            executor,
            tasks: tasks.list,
            exit: Cell::new(tasks.exit),
        })
    }

    /// Reports a failure that the command goes on from.
    pub fn report_failure(&self, failure: &Failure) {
        self.context.listener.failure(failure);
        self.exit.set(self.exit.get().and(failure.exit));
    }

    pub fn cases_with(&self, answers: Answers) -> Cases<'_> {
        Cases { context: self.context, store: &self.store, solve: self.solve, answers }
    }

    /// What the solvers of the days that do not build would be reported as.
    pub fn unbuilt_runs(&self) -> Vec<Run> {
        let solvers =
            self.tasks.iter().filter(|task| !task.is_built()).flat_map(|task| &task.solvers);
        let run = |solver: &SolverId| Run {
            solver: solver.clone(),
            input: self.store.inputs.name(solver.day),
            is_example: false,
            outcome: Err(NoAnswer::new(
                Cause::Error,
                format!("day {} does not compile", solver.day),
            )),
            mark: Mark::Unknown,
        };
        solvers.map(run).collect()
    }

    /// Reports variants that disagree, and gives the command's exit code.
    pub fn conclude(&self, runs: &[Run]) -> Exit {
        disagreements(runs).for_each(|failure| self.report_failure(&failure));
        self.pointer_to_shrink(runs).inspect(|pointer| self.context.listener.note(pointer));
        self.exit_with(runs)
    }

    /// What `runs`, and the failures that were suffered, add up to.
    pub fn exit_with(&self, runs: &[Run]) -> Exit {
        let has_complaint = runs.iter().any(|run| run.complaint().is_some());
        self.exit.get().and(if has_complaint { Exit::Answer } else { Exit::Done })
    }
}

/// A failure for each part whose variants gave different answers.
fn disagreements(runs: &[Run]) -> impl Iterator<Item = Failure> {
    outcome::by_part(runs).filter(|variants| outcome::disagree(variants)).map(outcome::disagreement)
}
