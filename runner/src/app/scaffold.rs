//! Starts a day.

use super::account;
use super::context::Context;
use crate::failure::{Exit, Result};
use crate::os::path::from_here;
use crate::project::scaffold;
use crate::puzzle::Day;
use crate::store::Store;

/// The day after the last one, or once the year is through, the first that was skipped.
pub fn next_day(context: &Context, store: &Store) -> Result<Day> {
    let existing = scaffold::existing_days(&context.project.outline);
    let last_day = account::calendar()?.last_day(store.year);
    let after =
        existing.last().map_or(Some(Day::FIRST), |day| day.next()).filter(|day| *day <= last_day);
    after.or_else(|| last_day.and_earlier().find(|day| !existing.contains(day))).ok_or_else(|| {
        let hint =
            "`cargo aoc new -d DAY` fetches what a day lacks; `cargo aoc init -y YEAR` adds a year";
        Exit::Usage.because(format!("every day of {} has a module", store.year), hint)
    })
}

pub fn add_day(context: &Context, store: &Store, day: Day) -> Result<()> {
    let puzzle = store.puzzle(day);
    context.project.require_library()?;
    account::require_exists(puzzle)?;
    let done = scaffold::add_day(&context.project, puzzle, account::calendar()?.is_finale(puzzle))?;
    match &done.file {
        (path, true) => context.listener.did("Created", &from_here(path)),
        (path, false) => {
            context.listener.did("Kept", &format!("{}, which exists already", from_here(path)))
        }
    }
    if let Some(path) = &done.declared_in {
        context.listener.did("Added", &format!("its `mod` line to {}", from_here(path)));
    }
    Ok(())
}
