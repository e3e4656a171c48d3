//! `cargo aoc example`

use super::Call;
use crate::cli::Example;
use crate::puzzle::Day;
use crate::puzzle::failure::{Exit, Result};
use crate::ui;

pub fn example(call: &Call, arguments: &Example) -> Result<Exit> {
    let context = call.context()?;
    let store = context.store()?;
    let day = arguments.day.or(context.latest_day()).unwrap_or(Day::FIRST);
    store.example_paths(day).iter().for_each(|path| ui::line(store.name_of(path)));
    Ok(Exit::Done)
}
