//! `cargo aoc new`

pub mod steps;

use crate::failure::{Exit, Result};
use crate::puzzle::Day;
use crate::session::Call;
use crate::session::fetch::days;
use clap::Args;

#[derive(Args)]
pub struct New {
    /// The day [default: the one after the last]
    #[arg(short, long)]
    pub day: Option<Day>,
    /// Count down to the unlock, and then download
    #[arg(long)]
    pub wait: bool,
}

pub fn new(call: &Call, arguments: &New) -> Result<Exit> {
    let context = call.context()?;
    let (context, day) = match call.scope.year.filter(|&year| context.lacks_year(year)) {
        Some(year) => {
            let day = arguments.day.unwrap_or(Day::FIRST);
            (steps::start_year(&context, year, day)?, day)
        }
        None => {
            let store = context.own_store()?;
            let day = arguments.day.map_or_else(|| steps::next_day(&context, &store), Ok)?;
            steps::add_day(&context, &store, day)?;
            // The new day may say where its input goes.
            (context.reopen()?, day)
        }
    };
    let (context, store) = (&context, context.own_store()?);
    if arguments.wait {
        days::await_unlock(context, &store, day)?;
    }
    days::fetch_missing(context, &store, day).map(|()| Exit::Done)
}
