//! The key `s`. Where it has to wait, for a pass or a lock-out, the watch goes on meanwhile.
//!
//! Each function that returns a `bool` says whether the request has come to an end.

use super::keys::Key;
use super::session::{Request, Session};
use super::{playing, view};
use crate::failure::Result;
use crate::pass::choices::Parts;
use crate::puzzle::Part;
use crate::run::accepted;
use crate::session::context::Context;
use crate::site::Verdict;
use crate::submit;
use crate::submit::shown::{self, Sent, Shown};
use crate::term;
use std::cell::{Cell, RefCell};

pub fn begin(session: &mut Session) -> Result<bool> {
    session.was_busy = true;
    // Asked first, as the pass may be the only one to know which files its build has read.
    let has_changes = session.watch.has_changes();
    let puzzle = session.puzzle()?;
    let open = playing::record(&session.context(), puzzle)?.first_unsolved();
    let part = session.parts.on_input().or(open).unwrap_or(Part::Two);
    if (part, open) == (Part::One, Some(Part::Two)) {
        let is_only = session.parts == Parts::Only(part);
        let parts = if is_only { Parts::Only(Part::Two) } else { Parts::Open(Part::Two) };
        view::again(Some((session.inputs, parts, session.runs_tests)), session.watch.cancel());
        term::note("part 1 is solved, so this is part 2; `s` submits its answer");
        session.turn_to(parts);
        return Ok(false);
    }
    let has_cancelled = session.watch.cancel();
    view::submitting(part, has_cancelled);
    session.request =
        Some(Request { puzzle, part, not_before: None, insisted_on: None, was_too_soon: false });
    let is_unfinished = has_cancelled && session.watch.screen().real_run(part).is_none();
    if has_changes || is_unfinished || session.watch.has_overlooked() {
        view::deferring("the answer of the files as they are now");
        session.watch.overlook_all();
        session.start();
        return Ok(false);
    }
    advance(session)
}

/// The answer of another day than the one that was meant must not go.
pub fn follow_day(session: &mut Session) {
    let meant = session.request.as_ref().map(|request| request.puzzle.day);
    if meant.is_some() && session.watch.day.is_some_and(|day| Some(day) != meant) {
        call_off(session);
    }
}

pub fn call_off(session: &mut Session) -> bool {
    session.request = None;
    term::note("the submission is called off; nothing was sent");
    true
}

/// Sends the answer, unless there is still something to wait for. No pass is running.
pub fn advance(session: &mut Session) -> Result<bool> {
    // The watch is about to start a pass for them.
    if session.watch.has_changes() {
        return Ok(false);
    }
    let Some(mut request) = session.request.take() else { return Ok(true) };
    session.was_busy = true;
    match session.with_site(|session, context| send(session, context, &request))? {
        Sent::Over => return Ok(true),
        Sent::TooSoon(_) if request.was_too_soon => return Ok(true),
        Sent::InDoubt(answer) => {
            session.drop_keys();
            view::ask(&format!("The solver contradicts a guess. Submit {answer} anyway?"));
            if session.watch.events().next_key() != Key::Yes {
                return Ok(call_off(session));
            }
            request.insisted_on = Some(answer);
        }
        sent @ (Sent::LockedUntil(end) | Sent::TooSoon(end)) => {
            request.was_too_soon |= matches!(sent, Sent::TooSoon(_));
            request.not_before = Some(end);
            view::deferring("the lock-out to end");
        }
    }
    session.request = Some(request);
    Ok(false)
}

fn send(session: &mut Session, context: &Context, request: &Request) -> Result<Sent> {
    let &Request { puzzle, part, .. } = request;
    let (audience, solve) = (session.options.audience, &session.options.solve);
    let mut runs = session.watch.screen().runs;
    runs.retain(|run| (run.year, run.day) == (puzzle.year, puzzle.day));
    let watch = RefCell::new(&mut session.watch);
    let is_current = &|| {
        // A look at the page can bring new examples.
        watch.borrow_mut().overlook_examples();
        !watch.borrow_mut().has_changes()
    };
    let insisted_on = request.insisted_on.as_deref();
    let is_right = Cell::new(false);
    let shown = Shown { puzzle, part, runs: &runs, insisted_on, is_current };
    let sent = shown::submit(context, &shown, &|puzzle, part, answer, reply| {
        is_right.set(is_right.get() || reply.verdict == Verdict::Right);
        submit::view::show(puzzle, part, answer, reply, audience, "`s`");
    });
    if is_right.get()
        && let Err(failure) = accepted::settle_unchanged(context, solve, (puzzle, part), is_current)
    {
        term::note(format_args!("the guesses stay as they are: {}", failure.message));
    }
    watch.borrow_mut().overlook_examples();
    sent
}
