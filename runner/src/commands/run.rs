//! `cargo aoc`

use super::shared::cases::Policy;
use super::shared::session::Session;
use super::shared::solving::Solving;
use super::shared::tasks::Purpose;
use crate::cli::Solve;
use crate::failure::{Exit, Result};
use crate::ui::progress::StatusLine;
use crate::ui::run::Reporter;

pub fn run(session: &Session, solve: &Solve) -> Result<Exit> {
    let solving = Solving::build(session, solve, Purpose::Answers, solve.all)?;
    let plan = solving.plan(if solve.watch {
        Policy::ExamplesThenInput
    } else {
        Policy::InputOrExamples
    })?;
    if solve.all {
        return solving.tabulate(&plan).map(|runs| solving.conclude(&runs));
    }
    let mut reporter = Reporter::new(session.audience, solving.store.year);
    let status = StatusLine::new();
    let mut runs = Vec::new();
    for (task, case) in &plan {
        if task.solvers.iter().any(|solver| case.covers(solver.part)) {
            reporter.begin(task.day, &case.input.name, case.is_example(), &task.solvers);
        }
        runs.extend(solving.run(task, case, &status, |run| {
            status.clear();
            reporter.show(run);
        })?);
    }
    Ok(solving.conclude(&runs))
}
