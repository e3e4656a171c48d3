//! `cargo aoc input`

use crate::failure::{Exit, Result};
use crate::puzzle::{Day, Days};
use crate::run::options::RunOptions;
use crate::session::Call;
use crate::session::fetch::days;
use crate::setup::new;
use clap::Args;

#[derive(Args)]
pub struct Input {
    /// The day, or days such as 1-4,7 [default: today's during the event, else the last one implemented]
    #[arg(short, long)]
    pub day: Option<Days>,
    /// Every day that has unlocked
    #[arg(short, long, conflicts_with = "day")]
    pub all: bool,
    /// Also scaffold the day's module
    #[arg(short, long)]
    pub generate: bool,
    /// Download again, and keep a copy of a cached input that differs
    #[arg(long)]
    pub force: bool,
}

pub fn input(call: &Call, arguments: &Input) -> Result<Exit> {
    let context = &call.context()?;
    let store = if arguments.generate { context.own_store()? } else { context.store()? };
    let asked = RunOptions::for_days(arguments.day.as_ref(), arguments.all);
    let day = asked.day.or(days::today(&store)?).or(context.latest_day()).unwrap_or(Day::FIRST);
    let days = if asked.all { days::open(&store)? } else { vec![day] };
    // The first failure ends it: a bad token would fail every request that followed.
    for day in days.into_iter().filter(|&day| asked.includes(day)) {
        if arguments.generate {
            new::steps::add_day(context, &store, day)?;
        }
        days::cache_input(context, &store, day, arguments.force)?;
    }
    Ok(Exit::Done)
}
