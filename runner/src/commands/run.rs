//! `cargo aoc`

use super::Call;
use crate::app::cases::Policy;
use crate::app::context::Context;
use crate::app::solving::{RunOptions, Solving};
use crate::app::tasks::Purpose;
use crate::app::watch;
use crate::cli::Solve;
use crate::failure::{Exit, Result};
use crate::ui::run::Reporter;
use crate::ui::{Audience, summary};

pub fn run(call: &Call, solve: &Solve) -> Result<Exit> {
    let mut solve = solve.settings();
    let policy = if solve.watch { watch::begin_pass(&mut solve) } else { Policy::InputOrExamples };
    if solve.all {
        return call.in_each_year(|context| run_year(context, &solve, policy, call.audience));
    }
    run_day(&call.context()?, &solve, policy, call.audience)
}

fn run_year(
    context: &Context,
    solve: &RunOptions,
    policy: Policy,
    audience: Audience,
) -> Result<Exit> {
    let solving = Solving::build(context, solve, Purpose::Answers, true)?;
    let year = solving.store.year;
    let runs = solving.run_all(&solving.plan(policy)?, |run, status| {
        summary::progress(year, run, status, audience);
    })?;
    summary::finish(year, &runs, solving.unbuilt_runs(), audience);
    Ok(solving.conclude(&runs))
}

fn run_day(
    context: &Context,
    solve: &RunOptions,
    policy: Policy,
    audience: Audience,
) -> Result<Exit> {
    let solving = Solving::build(context, solve, Purpose::Answers, false)?;
    let plan = solving.plan(policy)?;
    let mut reporter = Reporter::new(audience, solving.store.year);
    let status = context.listener.progress(None);
    let mut runs = Vec::new();
    for (task, case) in &plan {
        let task = &watch::cleared_by_examples(task, case, &runs, context.listener);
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
