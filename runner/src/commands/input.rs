//! `cargo aoc input`

use crate::app::context::Context;
use crate::app::fetch::days;
use crate::app::scaffold;
use crate::cli::Input;
use crate::failure::{Exit, Result};
use crate::puzzle::Day;

pub fn input(context: &Context, arguments: &Input) -> Result<Exit> {
    let store = if arguments.generate { context.own_store()? } else { context.store()? };
    let day = arguments.day.or(days::today(&store)?).or(context.latest_day()).unwrap_or(Day::FIRST);
    // The first failure ends it: a bad token would fail every request that followed.
    for day in if arguments.all { days::open(&store)? } else { vec![day] } {
        if arguments.generate {
            scaffold::add_day(context, &store, day)?;
        }
        days::cache_input(context, &store, day, arguments.force)?;
    }
    Ok(Exit::Done)
}
