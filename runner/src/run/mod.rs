//! `cargo aoc`

pub mod accepted;
pub mod answer_lines;
pub mod build_flags;
pub mod cases;
pub mod check;
pub mod decisions;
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
use crate::puzzle::outcome::Run;
use crate::session::Call;
use crate::session::context::Context;
use crate::term::Audience;
use crate::term::run::Reporter;
use cases::{Case, Policy};
use flags::Solve;
use options::RunOptions;
use pass::WatchPass;
use solving::Solving;
use tasks::{Purpose, Task};

pub fn run(call: &Call, solve: &Solve) -> Result<Exit> {
    let mut solve = solve.settings();
    let pass = WatchPass::begin(&mut solve);
    let pass = pass.as_ref();
    if solve.all {
        return call.in_each_year(|context| run_year(context, &solve, pass, call.audience));
    }
    run_day(&call.context()?, &solve, pass, call.audience)
}

fn run_year(
    context: &Context,
    solve: &RunOptions,
    pass: Option<&WatchPass>,
    audience: Audience,
) -> Result<Exit> {
    let solving = Solving::build(context, solve, Purpose::Answers, true)?;
    let year = solving.store.year;
    let plan = solving.plan(pass.map_or(Policy::InputOrExamples, WatchPass::policy))?;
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
    pass: Option<&WatchPass>,
    audience: Audience,
) -> Result<Exit> {
    let solving = Solving::build(context, solve, Purpose::Answers, false)?;
    if pass.is_some_and(|pass| pass.0.only_builds) {
        return Ok(Exit::Done);
    }
    if pass.is_some_and(|pass| pass.0.choices.runs_tests) {
        let solve = RunOptions { day: Some(solving.tasks[0].day), ..solve.clone() };
        let tested = suite::run(context, &solve, &[], |run| suite::view::tested(run, audience));
        tested.err().inspect(|failure| solving.report_failure(failure));
    }
    let plan = solving.plan(pass.map_or(Policy::InputOrExamples, WatchPass::policy))?;
    let lacks_input = !solve.example && plan.iter().all(|(_, case)| case.is_example());
    let reporter = Reporter::new(audience, solving.store.year, lacks_input);
    let runs = match pass {
        Some(pass) => pass.run(&solving, &plan, reporter)?,
        None => run_in_order(&solving, &plan, reporter)?,
    };
    accepted::settle_after(&solving, &plan, &runs);
    Ok(solving.conclude(&runs))
}

fn run_in_order(
    solving: &Solving,
    plan: &[(&Task, Case)],
    mut reporter: Reporter,
) -> Result<Vec<Run>> {
    let status = solving.context.listener.progress(None);
    let mut runs = Vec::new();
    for (task, case) in plan {
        if task.solvers.iter().any(|solver| case.covers(solver.part)) {
            reporter.begin(task.day, &case.input.name, case.is_example(), &task.solvers);
        }
        runs.extend(solving.run(task, case, &*status, |run| {
            status.clear();
            reporter.show(run);
        })?);
    }
    Ok(runs)
}
