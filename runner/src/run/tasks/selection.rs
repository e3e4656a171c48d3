//! Which solvers the flags ask for.

use crate::failure::{Exit, Failure, join};
use crate::puzzle::{Day, SolverId};
use crate::run::options::RunOptions;
use std::collections::BTreeSet;

pub fn select(solve: &RunOptions, day: Day, known: &[SolverId]) -> Vec<SolverId> {
    let name = solve.name.as_deref().map(str::to_lowercase);
    let is_selected = |solver: &&SolverId| {
        solver.day == day
            && solve.part.is_none_or(|part| part == solver.part)
            && name.as_ref().is_none_or(|name| *name == solver.variant().to_lowercase())
    };
    known.iter().filter(is_selected).cloned().collect()
}

/// `known` are the solvers that there are, and `day` the one that was looked at.
pub fn no_such_solver(
    feature_hint: Option<String>,
    solve: &RunOptions,
    known: &[SolverId],
    day: Option<Day>,
) -> Failure {
    let place =
        [day.map(|day| format!(" day {day}")), solve.part.map(|part| format!(" part {part}"))];
    let mut message = "there is no solver".to_owned();
    message.extend(solve.name.as_ref().map(|name| format!(" called {name}")));
    message.extend(place.iter().any(Option::is_some).then_some(" for"));
    message.extend(place.into_iter().flatten());

    let of_day = known.iter().filter(|solver| day.is_none_or(|day| solver.day == day));
    let kinds: BTreeSet<_> =
        of_day.map(|solver| format!("part {} {}", solver.part, solver.variant())).collect();
    let days: BTreeSet<_> = known.iter().map(|solver| solver.day).collect();
    let mut hint = match day.filter(|_| kinds.is_empty()) {
        _ if days.is_empty() && solve.listed.is_some() => "name a day that you have".to_owned(),
        _ if days.is_empty() => {
            "`cargo aoc new` adds a day; if you have some, check `days` in aoc.toml".to_owned()
        }
        Some(day) => format!(
            "`cargo aoc new -d {day}` adds it; the days with solvers are {}",
            join(days, ", ")
        ),
        None => format!("the solvers are: {}", join(kinds, ", ")),
    };
    hint.extend(feature_hint.map(|hint| format!("; {hint}")));
    Exit::Usage.because(message, hint)
}
