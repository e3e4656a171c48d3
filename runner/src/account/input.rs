//! `cargo aoc input`

use crate::failure::{Exit, Result};
use crate::puzzle::{Day, Days};
use crate::run::options::RunOptions;
use crate::session::context::Context;
use crate::session::fetch::{self, days};
use crate::session::{Call, input_shape};
use crate::setup::new;
use crate::store::Store;
use crate::term::{self, Audience};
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
    /// Describe the input, and print a parser for it
    #[arg(long)]
    pub shape: bool,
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
        if arguments.force || !arguments.shape {
            days::cache_input(context, &store, day, arguments.force)?;
        }
        if arguments.shape {
            show_shape(context, &store, day, call.audience)?;
        }
    }
    Ok(Exit::Done)
}

fn show_shape(context: &Context, store: &Store, day: Day, audience: Audience) -> Result<()> {
    let input = fetch::real_input(context, store, day)?;
    // The page has the examples. Without it, the input alone decides.
    if store.texts.read(day)?.is_none()
        && context.account.obstacle()?.is_none()
        && let Err(failure) = fetch::page(context, store, day, false)
    {
        context.listener.note(&format!("the page's examples are missing: {}", failure.message));
    }
    let shape = input_shape::infer(store, day, &input)?;
    if audience == Audience::Json {
        term::json::object(&serde_json::json!({
            "year": store.year,
            "day": day,
            "summary": shape.summary,
            "typed": shape.is_typed,
            "parser": shape.parser,
        }));
    } else {
        term::verbatim(&format!("{}\n\n{}", shape.summary, shape.parser));
    }
    Ok(())
}
