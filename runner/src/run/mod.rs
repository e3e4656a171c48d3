//! `cargo aoc`

pub mod accepted;
pub mod answer_lines;
pub mod build_flags;
pub mod cases;
pub mod check;
pub mod flags;
pub mod frames;
pub mod judge;
pub mod options;
mod parameters;
mod pass;
pub mod solving;
pub mod suite;
pub mod summary;
pub mod symptom;
pub mod tasks;

use crate::failure::{Exit, Result};
use crate::session::Call;
use crate::session::context::Context;
use crate::term::Audience;
use crate::term::run::Reporter;
use flags::Solve;
use options::RunOptions;
use pass::Passing;
use solving::Solving;
use std::collections::BTreeSet;
use tasks::Purpose;

pub fn run(call: &Call, solve: &Solve) -> Result<Exit> {
    let mut solve = solve.settings();
    let passing = pass::begin_pass(&mut solve);
    if solve.all {
        return call.in_each_year(|context| run_year(context, &solve, passing, call.audience));
    }
    run_day(&call.context()?, &solve, passing, call.audience)
}

fn run_year(
    context: &Context,
    solve: &RunOptions,
    passing: Passing,
    audience: Audience,
) -> Result<Exit> {
    let solving = Solving::build(context, solve, Purpose::Answers, true)?;
    let year = solving.store.year;
    let plan = solving.plan(passing.policy)?;
    let runs = solving.run_all(&plan, |run, status| {
        summary::progress(year, run, status, audience);
    })?;
    summary::finish(year, &runs, solving.unbuilt_runs(), audience);
    accepted::settle_after(&solving, &plan, &runs);
    Ok(solving.conclude(&runs))
}

fn run_day(
    context: &Context,
    solve: &RunOptions,
    passing: Passing,
    audience: Audience,
) -> Result<Exit> {
    let solving = Solving::build(context, solve, Purpose::Answers, false)?;
    if passing.only_builds {
        return Ok(Exit::Done);
    }
    if passing.runs_tests {
        let solve = RunOptions { day: Some(solving.tasks[0].day), ..solve.clone() };
        let tested = suite::run(context, &solve, &[], |run| suite::view::tested(run, audience));
        tested.err().inspect(|failure| solving.report_failure(failure));
    }
    let plan = solving.plan(passing.policy)?;
    let lacks_input = !solve.example && plan.iter().all(|(_, case)| case.is_example());
    let mut reporter = Reporter::new(audience, solving.store.year, lacks_input);
    let status = context.listener.progress(None);
    let (mut runs, mut failed_parts) = (Vec::new(), BTreeSet::new());
    for (task, case) in &plan {
        let task = &passing.narrow(task, case, failed_parts.first().copied(), context.listener);
        if task.solvers.iter().any(|solver| case.covers(solver.part)) {
            reporter.begin(task.day, &case.input.name, case.is_example(), &task.solvers);
        }
        runs.extend(solving.run(task, case, &*status, |run| {
            status.clear();
            failed_parts.extend(case.counts_against(run).then_some(run.solver.part));
            passing.tell(solving.store.year, case, run);
            reporter.show(run);
        })?);
    }
    accepted::settle_after(&solving, &plan, &runs);
    Ok(solving.conclude(&runs))
}
