//! `cargo aoc new`

use super::shared::session::Session;
use super::shared::{account, fetch};
use crate::cli::New;
use crate::failure::{Exit, Result};
use crate::project::scaffold;
use crate::puzzle::Day;
use crate::store::Store;
use crate::{calendar, ui};
use jiff::Timestamp;
use std::time::Duration;

/// Our clock may be a little ahead of the site's.
const CLOCK_SLACK: Duration = Duration::from_secs(1);

pub fn new(session: &Session, arguments: &New) -> Result<Exit> {
    let store = session.own_store()?;
    let day = arguments.day.map_or_else(|| next_day(session, &store), Ok)?;
    let puzzle = store.puzzle(day);
    scaffold(session, &store, day)?;

    if arguments.wait {
        // Said before the wait, so that there is time to put it right.
        if let Some(obstacle) = session.account.obstacle()? {
            ui::note(&obstacle.message);
        }
        let moment = calendar::unlock(puzzle).checked_add(CLOCK_SLACK).unwrap_or(Timestamp::MAX);
        ui::progress::count_down(&format!("{puzzle} unlocks"), moment);
    }
    if let Some(obstacle) = session.account.obstacle()?.or(account::require_open(puzzle).err()) {
        ui::note(format_args!(
            "skipped the input, the puzzle text and the example: {}",
            obstacle.message
        ));
        ui::note(format_args!("to get them, {}; then run `cargo aoc new -d {day}`", obstacle.hint));
        return Ok(Exit::Done);
    }

    // Either is of use without the other.
    let input = fetch::real_input(session, &store, day);
    let page = match store.puzzle_text(day)? {
        Some(_) if !store.example_paths(day).is_empty() => Ok(None),
        _ => fetch::page(session, &store, day, false).map(Some),
    };
    if let (input, Some(page)) = (input?, page?) {
        fetch::learn(&store, day, &input, &page)?;
    }
    Ok(Exit::Done)
}

/// The day after the last one, or once the year is through, the first that was skipped.
fn next_day(session: &Session, store: &Store) -> Result<Day> {
    let existing = scaffold::existing_days(&session.project.outline);
    let last_day = account::calendar()?.last_day(store.year);
    let after =
        existing.last().map_or(Some(Day::FIRST), |day| day.next()).filter(|day| *day <= last_day);
    after.or_else(|| last_day.and_earlier().find(|day| !existing.contains(day))).ok_or_else(|| {
        let hint =
            "`cargo aoc new -d DAY` fetches what a day lacks; `cargo aoc init -y YEAR` adds a year";
        Exit::Usage.because(format!("every day of {} has a module", store.year), hint)
    })
}

pub fn scaffold(session: &Session, store: &Store, day: Day) -> Result<()> {
    let puzzle = store.puzzle(day);
    session.project.require_library()?;
    account::require_exists(puzzle)?;
    let done = scaffold::add_day(&session.project, puzzle, account::calendar()?.is_finale(puzzle))?;
    match &done.file {
        (path, true) => ui::did("Created", store.name_of(path)),
        (path, false) => {
            ui::did("Kept", format_args!("{}, which exists already", store.name_of(path)))
        }
    }
    if let Some(path) = &done.declared_in {
        ui::did("Added", format_args!("its `mod` line to {}", store.name_of(path)));
    }
    Ok(())
}
