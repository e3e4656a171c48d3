//! `cargo aoc new`

pub mod steps;

use crate::failure::{Exit, Result};
use crate::puzzle::{Day, Puzzle};
use crate::session::Call;
use crate::session::fetch::{self, days};
use clap::Args;

#[derive(Args)]
pub struct New {
    /// The day [default: the one after the last]
    #[arg(short, long)]
    pub day: Option<Day>,
    /// Count down to the unlock, and then download
    #[arg(long)]
    pub wait: bool,
    /// Leave the day without a parser for its input
    #[arg(long)]
    pub no_parser: bool,
}

pub fn new(call: &Call, arguments: &New) -> Result<Exit> {
    let context = call.context()?;
    let puzzle @ Puzzle { day, .. } = match call.scope.year.filter(|&year| context.lacks_year(year))
    {
        Some(year) => Puzzle { year, day: arguments.day.unwrap_or(Day::FIRST) },
        None => {
            let store = context.own_store()?;
            store.puzzle(arguments.day.map_or_else(|| steps::next_day(&context, &store), Ok)?)
        }
    };
    let context = &steps::start(&context, puzzle)?;
    let store = context.own_store()?;
    if arguments.wait {
        days::await_unlock(context, &store, day)?;
    }
    days::fetch_missing(context, &store, day)?;
    if let Some(input) = fetch::cached_input(context, &store, day)? {
        steps::show_shape(context, &store, day, &input, !arguments.no_parser)?;
    }
    Ok(Exit::Done)
}
