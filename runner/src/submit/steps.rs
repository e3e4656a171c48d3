//! Submitting: every check that needs no request comes first, and an answer is sent once.
//!
//! The day and the part are fixed when the command starts. Everything else may change during a
//! wait, so each wait is followed by a new attempt, from the source on.

use super::refusal::withheld;
use super::shown::Shown;
use super::submission::{OnReply, Source, Submission};
use crate::failure::{Exit, Result};
use crate::puzzle::calendar::{spell_wait, time_until};
use crate::puzzle::{Day, Part, Puzzle};
use crate::run::options::RunOptions;
use crate::run::solving::Solving;
use crate::run::tasks::Purpose;
use crate::session::context::Context;
use crate::session::{account, day_sources, fetch};
use jiff::Timestamp;

pub struct SubmitOptions {
    /// Sent instead of a solver's answer.
    pub answer: Option<String>,
    pub solve: RunOptions,
    pub wait: bool,
    pub force: bool,
}

/// What the player meant.
#[derive(Clone, Copy)]
struct Aim {
    day: Day,
    part: Part,
}

pub enum Attempt {
    Over(Exit),
    /// Another submission had its turn first, and may have changed what is known.
    Overtaken,
    /// The `answer` has passed every check, but the site takes none yet.
    LockedOut {
        until: Timestamp,
        answer: Option<String>,
    },
    /// The site told of the lock-out only in its reply.
    TooSoon {
        until: Timestamp,
        answer: Option<String>,
    },
}

pub fn submit(mut context: Context, settings: &SubmitOptions, on_reply: OnReply) -> Result<Exit> {
    let solve = &settings.solve;
    if solve.input.is_some() || solve.example || solve.raw || solve.all {
        let message = "only an answer for one day's own input can be submitted";
        return Err(Exit::Usage.because(message, "leave out -i, -e, --raw and --all"));
    }
    let mut aim = None;
    loop {
        let (meant, attempt) = build_and_attempt(&context, settings, aim, on_reply)?;
        match attempt {
            Attempt::Over(exit) => return Ok(exit),
            Attempt::TooSoon { .. } => return Ok(Exit::NotJudged),
            Attempt::Overtaken => {}
            Attempt::LockedOut { until, .. } if settings.wait => {
                context.listener.count_down("the lock-out ends", until);
            }
            Attempt::LockedOut { until, .. } => {
                let left = spell_wait(time_until(until, Timestamp::now()).unwrap_or_default());
                let reason = format!("the site takes no answer for another {left}");
                let hint = "add --wait to send it as soon as it does";
                return Err(withheld(Exit::NotJudged, &reason, hint));
            }
        }
        aim = Some(meant);
        context = context.reopen()?;
    }
}

/// One attempt for the key `s`. `is_current` says that nothing was saved since it was pressed.
pub fn submit_shown(
    context: &Context,
    solve: &RunOptions,
    shown: &Shown,
    is_current: &dyn Fn() -> bool,
    on_reply: OnReply,
) -> Result<Attempt> {
    let Puzzle { year, day } = shown.puzzle;
    context.account.logged_in()?;
    account::require_open(shown.puzzle)?;
    let store = context.store_of(year);
    let input = fetch::real_input(context, &store, day)?;
    let source = Source::Screen { shown, is_current };
    let submission =
        Submission { on_reply, context, solve, source, force: false, store, day, input };
    // Part 2's answer may be a placeholder, so it takes a key of its own.
    attempt(&submission, None, shown.part, false)
}

/// Without `-d` the latest day is meant, unless the player has worked on another since.
fn other_day_meant(context: &Context) -> Result<Option<Day>> {
    let (Some(latest), Some(saved)) =
        (context.latest_day(), day_sources::saved_last(context).map(|(_, day)| day))
    else {
        return Ok(None);
    };
    if saved == latest {
        return Ok(None);
    }
    let doubt = format!("day {saved} was saved later than day {latest}");
    if context.listener.agrees(&format!("Submit for day {saved}, as {doubt}?")) {
        return Ok(Some(saved));
    }
    let hint = format!("say which day you mean, with -d {saved} or -d {latest}");
    Err(withheld(Exit::Usage, &doubt, &hint))
}

/// `aim` is that of an earlier attempt.
fn build_and_attempt(
    context: &Context,
    settings: &SubmitOptions,
    aim: Option<Aim>,
    on_reply: OnReply,
) -> Result<(Aim, Attempt)> {
    // Read first, as another `submit` may earn a star while this one builds.
    let at_start = context.store().and_then(|store| store.answers.read());
    context.account.logged_in()?;
    let day = match aim.map(|aim| aim.day).or(settings.solve.day) {
        None => other_day_meant(context)?,
        named => named,
    };
    let solve = RunOptions { day, ..settings.solve.clone() };
    let calendar = account::calendar()?;
    let by_source = context.store().and_then(|store| {
        let no_day = || Exit::Usage.because("the project has no day yet", "name one with -d");
        Ok((store, solve.day.or(context.latest_day()).ok_or_else(no_day)?))
    });
    let is_last_star = solve.part == Some(Part::Two)
        && by_source.as_ref().is_ok_and(|(store, day)| calendar.is_finale(store.puzzle(*day)));
    let (solving, (store, day)) = if settings.answer.is_some() || is_last_star {
        (None, by_source?)
    } else {
        let solving = Solving::build(context, &solve, Purpose::Answers, false)?;
        let place = (solving.store.clone(), solving.tasks[0].day);
        (Some(solving), place)
    };

    account::require_open(store.puzzle(day))?;
    // Better to learn of a damaged file before any request.
    let at_start = at_start.or_else(|_| store.answers.read())?;
    let input = fetch::real_input(context, &store, day)?;
    let unsolved = at_start.of(day, &input.key).first_unsolved();
    let part = aim.map(|aim| aim.part).or(solve.part).or(unsolved).unwrap_or(Part::Two);

    let source = match &settings.answer {
        Some(answer) => Source::Typed { answer, names_part: solve.part.is_some() },
        None => Source::Solver,
    };
    let (solve, force) = (&solve, settings.force);
    let submission = Submission { on_reply, context, solve, source, force, store, day, input };
    let may_move_on = aim.is_none() && solve.part.is_none();
    Ok((Aim { day, part }, attempt(&submission, solving.as_ref(), part, may_move_on)?))
}

/// Every answer goes this way, whether it was typed, computed or shown by the watch.
fn attempt(
    submission: &Submission,
    solving: Option<&Solving>,
    part: Part,
    may_move_on: bool,
) -> Result<Attempt> {
    let Submission { context, store, day, .. } = submission;
    let on_wait =
        || context.listener.note_once(&format!("waiting for another `submit` of day {day}"));
    let Some(_lock) = store.submissions.lock(*day, on_wait)? else {
        return Ok(Attempt::Overtaken);
    };
    let Some(candidate) = submission.candidate(solving, part, &submission.record()?)? else {
        return Ok(Attempt::Over(submission.year_is_complete()));
    };
    let answer = candidate.answer.clone();
    if let Some(until) = submission.lock_out()? {
        return Ok(Attempt::LockedOut { until, answer });
    }
    let exit = submission.consult_and_send(solving, candidate, may_move_on)?;
    let lock_out = if exit == Exit::NotJudged { submission.lock_out()? } else { None };
    Ok(lock_out.map_or(Attempt::Over(exit), |until| Attempt::TooSoon { until, answer }))
}
