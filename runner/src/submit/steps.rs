//! Submitting: every check that needs no request comes first, and an answer is sent once.
//!
//! The day and the part are fixed when the command starts. Everything else may change during a
//! wait, so each wait is followed by a new attempt, from the source on.

use super::submission::{OnReply, Source, Submission, withheld};
use crate::failure::{Exit, Result};
use crate::puzzle::calendar::{spell_wait, time_until};
use crate::puzzle::{Day, Part};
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

enum Attempt {
    Over(Exit),
    /// It had to wait, and has.
    Waited(Aim),
}

pub fn submit(mut context: Context, settings: &SubmitOptions, on_reply: OnReply) -> Result<Exit> {
    let solve = &settings.solve;
    if solve.input.is_some() || solve.example || solve.raw || solve.all {
        let message = "only an answer for one day's own input can be submitted";
        return Err(Exit::Usage.because(message, "leave out -i, -e, --raw and --all"));
    }
    let mut aim = None;
    loop {
        match attempt(&context, settings, aim, on_reply)? {
            Attempt::Over(exit) => return Ok(exit),
            Attempt::Waited(meant) => aim = Some(meant),
        }
        context = context.reopen()?;
    }
}

/// Without `-d` the latest day is meant, unless the player has worked on another since.
fn other_day_meant(context: &Context) -> Result<Option<Day>> {
    let (Some(latest), Some(saved)) = (context.latest_day(), day_sources::saved_last(context))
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
fn attempt(
    context: &Context,
    settings: &SubmitOptions,
    aim: Option<Aim>,
    on_reply: OnReply,
) -> Result<Attempt> {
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

    let on_wait =
        || context.listener.note_once(&format!("waiting for another `submit` of day {day}"));
    let Some(lock) = store.submissions.lock(day, on_wait)? else {
        return Ok(Attempt::Waited(Aim { day, part }));
    };
    let source = match &settings.answer {
        Some(answer) => Source::Typed { answer, names_part: solve.part.is_some() },
        None => Source::Solver,
    };
    let force = settings.force;
    let submission = Submission { on_reply, context, source, force, store, day, input };
    let Some(candidate) = submission.candidate(solving.as_ref(), part, &submission.record()?)?
    else {
        return Ok(Attempt::Over(submission.year_is_complete()));
    };
    if let Some(end) = submission.lock_out()? {
        if !settings.wait {
            let left = spell_wait(time_until(end, Timestamp::now()).unwrap_or_default());
            let reason = format!("the site takes no answer for another {left}");
            let hint = "add --wait to send it as soon as it does";
            return Err(withheld(Exit::NotJudged, &reason, hint));
        }
        drop(lock);
        context.listener.count_down("the lock-out ends", end);
        return Ok(Attempt::Waited(Aim { day, part }));
    }
    let may_move_on = aim.is_none() && solve.part.is_none();
    submission.consult_and_send(solving.as_ref(), candidate, may_move_on).map(Attempt::Over)
}
