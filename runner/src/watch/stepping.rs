//! What each save and each key does.

use super::engine::Happening;
use super::keys::Key;
use super::session::Session;
use super::{submitting, view};
use crate::account::read;
use crate::account::read::steps::{ReadOptions, Reading};
use crate::failure::{Exit, Result};
use crate::puzzle::calendar::{spell_wait, time_until};
use crate::term;
use crate::term::Progress;
use crate::term::progress::StatusLine;
use jiff::Timestamp;
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// A pass has ended, or a key has done its work.
    Done,
    /// The answer for an `s` was held back, without a look at the page.
    HeldBack,
    Quit,
}

/// Follows saves and keys until there is something new to rest on.
pub fn step(session: &mut Session) -> Stop {
    let status = StatusLine::new(None, session.options.audience);
    loop {
        session.drop_keys();
        let happening = session.watch.next(next_tick(session, &status));
        if !matches!(happening, Happening::Nothing) {
            status.clear();
        }
        let outcome = match happening {
            Happening::Saved { name, has_cancelled } => {
                view::changed(&name, has_cancelled);
                submitting::follow_day(session);
                session.start();
                continue;
            }
            Happening::Overlooked { name } => {
                view::overlooked(&name);
                continue;
            }
            Happening::PassEnded { trouble } => {
                trouble.iter().for_each(|what| term::warn(format_args!("the run {what}")));
                Ok(session.request.is_none())
            }
            Happening::Nothing if lock_out_left(session).is_some() => continue,
            Happening::Nothing => {
                status.clear();
                submitting::advance(session)
            }
            Happening::Key(Key::Quit) => {
                session.watch.cancel().then(view::tidy);
                return Stop::Quit;
            }
            Happening::Key(key) => press(session, key),
        };
        match outcome.map_err(|failure| term::failure(&failure)) {
            Ok(false) => {}
            Err(Exit::Answer) => return Stop::HeldBack,
            _ => return Stop::Done,
        }
    }
}

fn lock_out_left(session: &Session) -> Option<Duration> {
    time_until(session.request.as_ref()?.not_before?, Timestamp::now())
}

/// When a request is next seen to. Meanwhile `status` counts down.
fn next_tick(session: &Session, status: &StatusLine) -> Option<Instant> {
    session.request.as_ref().filter(|_| !session.watch.is_running())?;
    let left = lock_out_left(session);
    left.iter().for_each(|&left| status.say(&format!("the lock-out ends in {}", spell_wait(left))));
    Some(Instant::now() + left.unwrap_or_default().min(TICK))
}

/// Says whether the key has done its work.
fn press(session: &mut Session, key: Key) -> Result<bool> {
    if session.request.is_some() {
        return Ok(key == Key::Escape && submitting::call_off(session));
    }
    match key {
        _ if !session.keys.contains(&key) => return Ok(false),
        Key::Submit => return submitting::begin(session),
        Key::View => return view(session).map(|()| true),
        Key::Output => {
            view::outputs(&session.watch.screen().outputs);
            return Ok(true);
        }
        Key::Only(only) => session.inputs = session.inputs.toggled(only),
        Key::Parts => session.parts = session.parts.next(),
        Key::Tests => session.runs_tests = !session.runs_tests,
        _ => {}
    }
    let choice =
        session.options.is_run.then_some((session.inputs, session.parts, session.runs_tests));
    view::again(choice, session.watch.cancel());
    session.start_on(session.inputs);
    Ok(false)
}

fn view(session: &mut Session) -> Result<()> {
    let options = ReadOptions { day: Some(session.puzzle()?.day), part: None, force: false };
    term::aside("\n");
    session.with_site(|session, context| {
        let Reading { puzzle, markdown, trouble } = read::steps::read(context, &options)?;
        let audience = session.options.audience;
        markdown.iter().for_each(|text| term::markdown::show_puzzle(puzzle, text, audience));
        trouble.map_or(Ok(()), Err)
    })
}
