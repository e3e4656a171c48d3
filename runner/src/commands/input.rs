//! `cargo aoc input`

use crate::app::context::Context;
use crate::app::scaffold;
use crate::app::{account, fetch};
use crate::cli::Input;
use crate::puzzle::Day;
use crate::puzzle::calendar;
use crate::puzzle::failure::{Exit, Result};
use crate::ui;
use jiff::Timestamp;

pub fn input(context: &Context, arguments: &Input) -> Result<Exit> {
    let store = if arguments.generate { context.own_store()? } else { context.store()? };
    let (events, now) = (account::calendar()?, Timestamp::now());
    let days = if arguments.all {
        account::require_open(store.puzzle(Day::FIRST))?;
        let is_open = |day: &Day| calendar::locked_for(store.puzzle(*day), now).is_none();
        events.last_day(store.year).and_earlier().filter(is_open).collect()
    } else {
        vec![
            arguments
                .day
                .or(events.today(store.year, now))
                .or(context.latest_day())
                .unwrap_or(Day::FIRST),
        ]
    };
    // The first failure ends it: a bad token would fail every request that followed.
    for day in days {
        if arguments.generate {
            scaffold::add_day(context, &store, day)?;
        }
        if arguments.force {
            let _lock = store.lock_input(day)?;
            fetch::download(context, &store, day, None)?;
        } else if let Some(input) = fetch::cached_input(context, &store, day)? {
            ui::did("Cached", format_args!("{}; --force downloads it again", input.name));
        } else {
            account::require_open(store.puzzle(day))?;
            fetch::real_input(context, &store, day)?;
        }
    }
    Ok(Exit::Done)
}
