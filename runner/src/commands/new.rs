//! `cargo aoc new`

use crate::app::context::Context;
use crate::app::scaffold;
use crate::app::{account, fetch};
use crate::cli::New;
use crate::puzzle::calendar;
use crate::puzzle::failure::{Exit, Result};
use crate::ui;
use jiff::Timestamp;
use std::time::Duration;

/// Our clock may be a little ahead of the site's.
const CLOCK_SLACK: Duration = Duration::from_secs(1);

pub fn new(context: &Context, arguments: &New) -> Result<Exit> {
    let store = context.own_store()?;
    let day = arguments.day.map_or_else(|| scaffold::next_day(context, &store), Ok)?;
    let puzzle = store.puzzle(day);
    scaffold::add_day(context, &store, day)?;

    if arguments.wait {
        // Said before the wait, so that there is time to put it right.
        if let Some(obstacle) = context.account.obstacle()? {
            ui::note(&obstacle.message);
        }
        let moment = calendar::unlock(puzzle).checked_add(CLOCK_SLACK).unwrap_or(Timestamp::MAX);
        ui::progress::count_down(&format!("{puzzle} unlocks"), moment);
    }
    if let Some(obstacle) = context.account.obstacle()?.or(account::require_open(puzzle).err()) {
        ui::note(format_args!(
            "skipped the input, the puzzle text and the example: {}",
            obstacle.message
        ));
        ui::note(format_args!("to get them, {}; then run `cargo aoc new -d {day}`", obstacle.hint));
        return Ok(Exit::Done);
    }

    // Either is of use without the other.
    let input = fetch::real_input(context, &store, day);
    let page = match store.puzzle_text(day)? {
        Some(_) if !store.example_paths(day).is_empty() => Ok(None),
        _ => fetch::page(context, &store, day, false).map(Some),
    };
    if let (input, Some(page)) = (input?, page?) {
        fetch::learn(&store, day, &input, &page)?;
    }
    Ok(Exit::Done)
}
