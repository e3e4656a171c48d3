//! `cargo aoc play`

mod arrival;
mod choice;
mod times;
mod view;

use super::session::{Session, SessionOptions};
use super::stars;
use super::state::Stop;
use crate::failure::{Exit, Result};
use crate::pass::choices::Parts;
use crate::pass::{Pass, PassOptions, is_one_pass};
use crate::puzzle::{Part, Puzzle, calendar};
use crate::run::flags::Solve;
use crate::run::options::RunOptions;
use crate::session::Call;
use crate::session::account;
use crate::session::context::Context;
use crate::session::fetch::days;
use crate::session::flags::hide;
use crate::setup::new;
use crate::{run, term};
use clap::Args;
use jiff::Timestamp;
use std::rc::Rc;
use times::Times;

#[derive(Args)]
#[command(mut_arg("day", |arg| arg.help(PLAYED_DAY)))]
#[command(mut_args = |arg| hide(arg, &["all", "input", "raw", "watch", "profile"]))]
pub struct Play {
    #[command(flatten)]
    pub solve: Solve,
    /// Leave a new day without a parser for its input
    #[arg(long)]
    pub no_parser: bool,
}

const PLAYED_DAY: &str = "The day [default: the one that unlocks within the hour, else the one \
                          saved last if it lacks a star, else the next]";

pub fn play(call: &Call, Play { solve, no_parser }: &Play) -> Result<Exit> {
    if is_one_pass() {
        let mut solve = solve.clone();
        solve.watch = true;
        return run::run(call, &solve);
    }
    if solve.input.is_some() || solve.raw || solve.all() || call.is_for_every_year {
        let message = "`play` is for one day's own input";
        return Err(Exit::Usage
            .because(message, "name one day, and leave out -i, --raw, --all and --workspace"));
    }
    let context = Context::open(&call.scope, call.listener)?;
    let puzzle @ Puzzle { year, day } = choice::puzzle(&context, solve.day())?;
    let mut arguments = Vec::from_iter(solve.day().is_none().then(|| format!("--day={day}")));
    let is_other_year = call.scope.year.is_none() && context.project.year != Some(year);
    arguments.extend(is_other_year.then(|| format!("--year={year}")));
    let context =
        if is_other_year && !context.lacks_year(year) { context.in_year(year)? } else { context };
    let context = Rc::new(new::steps::start(&context, puzzle)?);
    let store = context.own_store()?;
    let is_locked = calendar::locked_for(puzzle, Timestamp::now()).is_some();
    let _build = is_locked.then(|| build_ahead(&context, &arguments)).transpose()?;
    if is_locked {
        days::await_unlock(&context, &store, day)?;
    }
    let mut times = Times::new(puzzle);
    let show = |markdown: &str| term::markdown::show_puzzle(puzzle, markdown, call.audience);
    let arrival = arrival::arrive(&context, &store, day, !no_parser, &show);

    let options = SessionOptions {
        solve: RunOptions { day: Some(day), ..solve.settings() },
        audience: call.audience,
        is_run: true,
        is_year_wide: false,
        is_for_every_year: false,
        arguments,
    };
    let mut session = Session::new(context.clone(), options);
    (session.world.doubts_login, session.world.was_busy) = (!arrival.is_complete, is_locked);
    session.world.failed_input = arrival.has_failed_download.then(|| store.inputs.path(day));
    let mut stars = stars::count(&context, puzzle);
    session.turn_to(solve.part.map_or(parts_to_run(puzzle, stars), Parts::Only));
    loop {
        match session.step() {
            Stop::Quit => return Ok(Exit::Done),
            Stop::HeldBack => look_at_page(&mut session, puzzle),
            Stop::Done => {}
        }
        let now = stars::count(&context, puzzle);
        times.note_runs(&session.state.passes.screen());
        if now <= std::mem::replace(&mut stars, now) {
            session.prompt();
        } else if stars == 1 {
            session.state.set_aside(&mut session.world);
            term::aside("\n");
            arrival::text_of(&store, day, Part::Two).iter().for_each(|text| show(text));
            term::aside("\n");
            session.world.monitor.accept_all();
            session.turn_to(parts_to_run(puzzle, stars));
        } else {
            session.state.finish(&mut session.world);
            view::times(puzzle, &times.of_stars(&context), call.audience);
            session.world.drop_keys();
            return Ok(Exit::Done);
        }
    }
}

/// The player may have won the star in the browser, with an answer that no solver gives yet.
fn look_at_page(session: &mut Session, puzzle: Puzzle) {
    if let Err(failure) = session.world.with_site(|_, context| stars::look_at_page(context, puzzle))
    {
        term::note(failure.message);
    }
}

/// Builds during the countdown, so that nothing waits for it. The first pass shows any errors.
fn build_ahead(context: &Context, arguments: &[String]) -> Result<Pass> {
    let options = PassOptions { only_builds: true, ..PassOptions::default() };
    Pass::start(context.scratch()?, &options, arguments.to_vec(), Vec::new(), drop)
}

fn parts_to_run(puzzle: Puzzle, stars: usize) -> Parts {
    let is_finale = account::calendar().is_ok_and(|calendar| calendar.is_finale(puzzle));
    match stars {
        0 => Parts::Open(Part::One),
        1 if !is_finale => Parts::Open(Part::Two),
        _ => Parts::Both,
    }
}
