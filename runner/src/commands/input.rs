//! `cargo aoc input`

use super::new;
use super::shared::session::Session;
use super::shared::{account, fetch};
use crate::cli::Input;
use crate::failure::{Exit, Result};
use crate::puzzle::Day;
use crate::{calendar, ui};
use jiff::Timestamp;

pub fn input(session: &Session, arguments: &Input) -> Result<Exit> {
    let store = if arguments.generate { session.own_store()? } else { session.store()? };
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
                .or(session.latest_day())
                .unwrap_or(Day::FIRST),
        ]
    };
    // The first failure ends it: a bad token would fail every request that followed.
    for day in days {
        if arguments.generate {
            new::scaffold(session, &store, day)?;
        }
        if arguments.force {
            let _lock = store.lock_input(day)?;
            fetch::download(session, &store, day, None)?;
        } else if let Some(input) = fetch::cached_input(session, &store, day)? {
            ui::did("Cached", format_args!("{}; --force downloads it again", input.name));
        } else {
            account::require_open(store.puzzle(day))?;
            fetch::real_input(session, &store, day)?;
        }
    }
    Ok(Exit::Done)
}
