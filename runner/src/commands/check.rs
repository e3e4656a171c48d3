//! `cargo aoc check`

use super::Call;
use super::run::tabulate;
use crate::app::cases::{Case, Policy};
use crate::app::context::Context;
use crate::app::solving::Solving;
use crate::app::tasks::Purpose;
use crate::cli::Check;
use crate::puzzle::failure::{Exit, Result};
use crate::puzzle::outcome::{self, Mark, Run};
use crate::ui::{self, Audience};

pub fn check(call: &Call, arguments: &Check) -> Result<Exit> {
    call.in_each_year(|context| check_year(context, arguments, call.audience))
}

fn check_year(context: &Context, arguments: &Check, audience: Audience) -> Result<Exit> {
    let mut solve = arguments.solve.settings();
    solve.build.is_final = arguments.record;
    let solve = &solve;
    let solving = Solving::build(
        context,
        solve,
        Purpose::Answers,
        solve.day.is_none() && solve.input.is_none(),
    )?;
    if arguments.record {
        // Better to learn of a damaged file before the work than after it.
        solving.store.answers()?;
    }
    let plan = solving.plan(Policy::Checks)?;
    let runs = tabulate(&solving, &plan, audience)?;
    if runs.is_empty() && plan.is_empty() && solve.example {
        return Err(Exit::Input.because(
            "no example has an expected answer",
            "add one to the example's .toml file: part1 = \"15\"",
        ));
    }
    if arguments.record {
        let mut count = 0;
        for (_, case) in plan.iter().filter(|(_, case)| !case.is_example()) {
            count += record(&solving, case, &runs)?;
        }
        ui::did(
            "Recorded",
            format_args!("{count} new in {}", solving.store.name_of(&solving.store.answers_path())),
        );
    }
    Ok(solving.conclude(&runs))
}

/// Keeps an answer only if nothing casts doubt on it: no variant, and no example of its part.
fn record(solving: &Solving, case: &Case, runs: &[Run]) -> Result<usize> {
    let mut count = 0;
    for variants in outcome::by_part(runs).filter(|variants| variants[0].input == case.input.name) {
        let first = &variants[0];
        let is_doubted = outcome::disagree(variants)
            || runs
                .iter()
                .any(|run| run.solver.is_same_part(&first.solver) && run.complaint().is_some());
        if let Some(answer) = first.answer().filter(|answer| {
            !is_doubted && first.mark == Mark::Unknown && !answer.value().is_empty()
        }) {
            solving.store.update_answers(first.solver.day, &case.input.key, |record| {
                record.part_mut(first.solver.part).recorded = Some(answer.value().to_owned());
            })?;
            count += 1;
        }
    }
    Ok(count)
}
