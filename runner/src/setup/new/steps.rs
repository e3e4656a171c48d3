//! Starts a day, and with it a year that the project lacks.

use crate::failure::{Exit, Result};
use crate::os::path::from_here;
use crate::project::scaffold::{self, NewDay};
use crate::puzzle::{Day, Puzzle, Year};
use crate::session::context::Context;
use crate::session::{account, input_shape};
use crate::setup::changes::report;
use crate::setup::packages;
use crate::store::Store;
use crate::store::input::Input;
use std::path::Path;

/// The day after the last one, or once the year is through, the first that was skipped. A day that
/// an interrupted `new` has left unfinished comes first.
pub fn next_day(context: &Context, store: &Store) -> Result<Day> {
    let existing = context.project.existing_days();
    let is_unfinished = |day: &Day| {
        with_new_day(context, store, *day, |new| Ok(!new.plan()?.is_empty())).unwrap_or(false)
    };
    let unfinished = existing.last().copied().filter(is_unfinished);
    let last_day = account::calendar()?.last_day(store.year);
    let after =
        existing.last().map_or(Some(Day::FIRST), |day| day.next()).filter(|day| *day <= last_day);
    let skipped = || last_day.and_earlier().find(|day| !existing.contains(day));
    unfinished.or(after).or_else(skipped).ok_or_else(|| {
        let hint = "`cargo aoc new -d DAY` fetches what a day lacks; `cargo aoc new -y YEAR` starts a year";
        Exit::Usage.because(format!("every day of {} has a module", store.year), hint)
    })
}

pub fn add_day(context: &Context, store: &Store, day: Day) -> Result<()> {
    context.project.library.iter().try_for_each(|library| library.require_library().map(drop))?;
    account::require_exists(store.puzzle(day))?;
    report(with_new_day(context, store, day, |new| new.add())?, context.listener);
    Ok(())
}

/// Adds the day, and its year if the project lacks that. Returns the project as it is then, since
/// the new day may say where its input goes.
pub fn start(context: &Context, Puzzle { year, day }: Puzzle) -> Result<Context> {
    if context.lacks_year(year) {
        return start_year(context, year, day);
    }
    add_day(context, &context.own_store()?, day)?;
    context.reopen()
}

/// Describes `input`. With `adds_parser`, a day that is still as `new` wrote it gets a parser for it.
pub fn show_shape(
    context: &Context,
    store: &Store,
    day: Day,
    input: &Input,
    adds_parser: bool,
) -> Result<()> {
    let shape = input_shape::infer(store, day, input)?;
    for (index, line) in shape.summary.lines().enumerate() {
        context.listener.did(if index == 0 { "Shape" } else { "" }, line);
    }
    if adds_parser {
        let put = |new: NewDay| NewDay { parser: Some(&shape.parser), ..new }.put_parser();
        for path in with_new_day(context, store, day, put)? {
            context.listener.did("Added", &format!("a parser to {}", from_here(&path)));
        }
    }
    Ok(())
}

/// Starts `year` with `day`, as the project's last year is, and returns the project for that year.
pub fn start_year(context: &Context, year: Year, day: Day) -> Result<Context> {
    account::require_exists(Puzzle { year, day })?;
    let last = context.each_year()?.pop().map_or_else(|| context.reopen(), Ok)?;
    let last = match &last.project.library {
        Some(library) if !scaffold::keeps_years_in_modules(library, year) => {
            packages::add_year(last.project.workspace_root(), year, context.listener)?;
            context.in_year(year)?
        }
        _ => last,
    };
    add_day(&last, &last.store_of(year), day)?;
    context.in_year(year)
}

fn with_new_day<T>(
    context: &Context,
    store: &Store,
    day: Day,
    work: impl FnOnce(NewDay) -> Result<T>,
) -> Result<T> {
    let puzzle = store.puzzle(day);
    work(NewDay {
        project: &context.project,
        puzzle,
        is_finale: account::calendar()?.is_finale(puzzle),
        input: store.inputs.path(day),
        parser: None,
        package_of: &|source: &Path| context.package_of(source),
    })
}
