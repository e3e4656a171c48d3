//! `cargo aoc new`

use crate::app::context::Context;
use crate::app::fetch::days;
use crate::app::scaffold;
use crate::cli::New;
use crate::failure::{Exit, Result};

pub fn new(context: &Context, arguments: &New) -> Result<Exit> {
    let store = context.own_store()?;
    let day = arguments.day.map_or_else(|| scaffold::next_day(context, &store), Ok)?;
    scaffold::add_day(context, &store, day)?;
    if arguments.wait {
        days::await_unlock(context, &store, day)?;
    }
    days::fetch_missing(context, &store, day).map(|()| Exit::Done)
}
