//! `cargo aoc`

use super::Call;
use crate::app::cases::{Case, Policy};
use crate::app::context::Context;
use crate::app::solving::{Settings, Solving};
use crate::app::tasks::Purpose;
use crate::app::tasks::Task;
use crate::cli::Solve;
use crate::puzzle::failure::{Exit, Result};
use crate::puzzle::outcome::Run;
use crate::ui::run::Reporter;
use crate::ui::{self, Audience};

pub fn run(call: &Call, solve: &Solve) -> Result<Exit> {
    let solve = &solve.settings();
    if solve.all {
        return call.in_each_year(|context| run_year(context, solve, call.audience));
    }
    run_year(&call.context()?, solve, call.audience)
}

fn run_year(context: &Context, solve: &Settings, audience: Audience) -> Result<Exit> {
    let solving = Solving::build(context, solve, Purpose::Answers, solve.all)?;
    let plan = solving.plan(if solve.watch {
        Policy::ExamplesThenInput
    } else {
        Policy::InputOrExamples
    })?;
    if solve.all {
        return tabulate(&solving, &plan, audience).map(|runs| solving.conclude(&runs));
    }
    let mut reporter = Reporter::new(audience, solving.store.year);
    let status = context.listener.progress(None);
    let mut runs = Vec::new();
    for (task, case) in &plan {
        if task.solvers.iter().any(|solver| case.covers(solver.part)) {
            reporter.begin(task.day, &case.input.name, case.is_example(), &task.solvers);
        }
        runs.extend(solving.run(task, case, &*status, |run| {
            status.clear();
            reporter.show(run);
        })?);
    }
    Ok(solving.conclude(&runs))
}

/// Runs a whole `plan`, and shows it as one table, or as JSON while it goes.
pub fn tabulate(solving: &Solving, plan: &[(&Task, Case)], audience: Audience) -> Result<Vec<Run>> {
    let (year, is_json) = (solving.store.year, audience == Audience::Json);
    let runs = solving.run_all(plan, |run, status| {
        if is_json {
            status.clear();
            ui::json::run(year, run);
        }
    })?;
    let mut rows = solving.unbuilt_runs();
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
