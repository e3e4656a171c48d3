//! `cargo aoc play`

mod view;

use super::launcher;
use super::playing::{self, Times};
use super::session::{Session, SessionOptions};
use super::stepping::{Stop, step};
use crate::failure::{Exit, Result};
use crate::pass::choices::Parts;
use crate::pass::is_one_pass;
use crate::puzzle::{Part, Puzzle, calendar};
use crate::run::flags::Solve;
use crate::run::options::RunOptions;
use crate::session::Call;
use crate::session::fetch::days;
use crate::session::flags::hide;
use crate::setup::new;
use crate::{run, term};
use clap::Args;
use jiff::Timestamp;
use std::rc::Rc;

#[derive(Args)]
#[command(mut_arg("day", |arg| arg.help(PLAYED_DAY)))]
#[command(mut_args = |arg| hide(arg, &["all", "input", "raw", "watch", "profile"]))]
pub struct Play {
    #[command(flatten)]
    pub solve: Solve,
}

const PLAYED_DAY: &str = "The day [default: the one that unlocks within the hour, else the one \
                          saved last if it lacks a star, else the next]";

pub fn play(call: &Call, Play { solve }: &Play) -> Result<Exit> {
    if is_one_pass() {
        let mut solve = solve.clone();
        solve.watch = true;
        return run::run(call, &solve);
    }
    if solve.input.is_some() || solve.raw || solve.all() {
        let message = "`play` is for one day's own input";
        return Err(Exit::Usage.because(message, "name one day, and leave out -i, --raw and --all"));
    }
    let context = call.context()?;
    let store = context.own_store()?;
    let day = solve.day().map_or_else(|| playing::default_day(&context, &store), Ok)?;
    let (puzzle, unnamed_day) = (store.puzzle(day), solve.day().is_none().then_some(day));
    new::steps::add_day(&context, &store, day)?;
    // The new day may say where its input goes.
    let context = Rc::new(context.reopen()?);
    let store = context.own_store()?;
    let is_locked = calendar::locked_for(puzzle, Timestamp::now()).is_some();
    let _warm_up = is_locked.then(|| launcher::warm_up(&context, unnamed_day)).transpose()?;
    if is_locked {
        days::await_unlock(&context, &store, day)?;
    }
    let mut times = Times::new(puzzle);
    let show = |markdown: &str| term::markdown::show_puzzle(puzzle, markdown, call.audience);
    let arrival = playing::arrive(&context, &store, day, &show);

    let options = SessionOptions {
        solve: RunOptions { day: Some(day), ..solve.settings() },
        audience: call.audience,
        is_run: true,
        is_year_wide: false,
        is_for_every_year: false,
    };
    let mut session = Session::new(context.clone(), options)?;
    session.watch.day = unnamed_day;
    (session.doubts_login, session.was_busy) = (!arrival.is_complete, is_locked);
    session.failed_input = arrival.has_failed_download.then(|| store.inputs.path(day));
    let mut stars = playing::stars(&context, puzzle);
    session.turn_to(solve.part.map_or(playing::parts_to_run(puzzle, stars), Parts::Only));
    loop {
        match step(&mut session) {
            Stop::Quit => return Ok(Exit::Done),
            Stop::HeldBack => look_at_page(&mut session, puzzle),
            Stop::Done => {}
        }
        let now = playing::stars(&context, puzzle);
        times.note_runs(&session.watch.screen());
        if now <= std::mem::replace(&mut stars, now) {
            session.prompt();
        } else if stars == 1 {
            term::aside("\n");
            playing::text_of(&store, day, Part::Two).iter().for_each(|text| show(text));
            term::aside("\n");
            session.watch.overlook_all();
            session.turn_to(playing::parts_to_run(puzzle, stars));
        } else {
            session.watch.cancel().then(super::view::tidy);
            view::times(puzzle, &times.of_stars(&context), call.audience);
            session.drop_keys();
            return Ok(Exit::Done);
        }
    }
}

/// The player may have won the star in the browser, with an answer that no solver gives yet.
fn look_at_page(session: &mut Session, puzzle: Puzzle) {
    if let Err(failure) = session.with_site(|_, context| playing::look(context, puzzle)) {
        term::note(failure.message);
    }
}
