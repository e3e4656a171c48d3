//! Submitting: every check that needs no request comes first, and an answer is sent once.
//!
//! The day and the part are fixed when the command starts. Everything else may change during a
//! wait, so each wait is followed by a new attempt, from the source on.

mod candidate;
mod oddity;
mod sending;

use crate::app::context::{Context, ProjectChoice};
use crate::app::fetch::ownership;
use crate::app::solving::Solving;
use crate::app::tasks::Purpose;
use crate::app::{account, fetch, solving};
use crate::failure::{Exit, Result};
use crate::puzzle::calendar::{spell_wait, time_until};
use crate::puzzle::{Day, Part, Puzzle};
use crate::site::{Page, Reply};
use crate::store::Store;
use crate::store::input::Input;
use crate::store::record::DayRecord;
use candidate::withheld;
use jiff::Timestamp;

pub struct SubmitOptions {
    /// Sent instead of a solver's answer.
    pub answer: Option<String>,
    pub solve: solving::RunOptions,
    pub wait: bool,
    pub force: bool,
}

/// Is shown each reply, with the answer that it is for.
pub type OnReply<'a> = &'a dyn Fn(Puzzle, Part, Option<&str>, &Reply);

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

struct Submission<'a> {
    on_reply: OnReply<'a>,
    context: &'a Context,
    settings: &'a SubmitOptions,
    store: Store,
    day: Day,
    input: Input,
    is_finale: bool,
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
        context = reopen(&context)?;
    }
}

/// The same package, as it is now.
fn reopen(context: &Context) -> Result<Context> {
    let package = Some(context.project.package.name.to_string());
    Context::open(&ProjectChoice { package, ..context.scope.clone() }, context.listener)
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
    let solve = solving::RunOptions {
        day: aim.map(|aim| aim.day).or(settings.solve.day),
        ..settings.solve.clone()
    };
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
    let is_finale = calendar.is_finale(store.puzzle(day));
    let submission = Submission { on_reply, context, settings, store, day, input, is_finale };
    let record = submission.record()?;
    let Some(candidate) = submission.candidate(solving.as_ref(), part, &record)? else {
        return Ok(Attempt::Over(submission.year_is_complete()));
    };
    if let Some(end) = submission.lock_out(&record)? {
        drop(lock);
        context.listener.count_down("the lock-out ends", end);
        return Ok(Attempt::Waited(Aim { day, part }));
    }
    let may_move_on = aim.is_none() && solve.part.is_none();
    submission.consult_and_send(solving.as_ref(), candidate, may_move_on).map(Attempt::Over)
}

impl Submission<'_> {
    fn record(&self) -> Result<DayRecord> {
        Ok(self.store.answers.read()?.of(self.day, &self.input.key))
    }

    fn year_is_complete(&self) -> Exit {
        let year = self.store.year;
        self.context
            .listener
            .note(&format!("every star of {year} is claimed; there is nothing to submit"));
        Exit::Done
    }

    /// The end of the lock-out that `--wait` is to wait for.
    fn lock_out(&self, record: &DayRecord) -> Result<Option<Timestamp>> {
        let Some(end) = record.locked_until() else { return Ok(None) };
        let Some(left) = time_until(end, Timestamp::now()) else { return Ok(None) };
        if !self.store.submissions.memo(self.day, &self.input.key).allows(end, left) {
            // Should it still hold, the site says so, and that costs no guess.
            self.context
                .listener
                .note("the stored lock-out went by a clock that was ahead, and is dropped");
            return self
                .store
                .answers
                .update(self.day, &self.input.key, DayRecord::unlock)
                .map(|_| None);
        }
        if self.settings.wait {
            return Ok(Some(end));
        }
        let reason = format!("the site takes no answer for another {}", spell_wait(left));
        Err(withheld(Exit::NotJudged, &reason, "add --wait to send it as soon as it does"))
    }

    fn require_own_input(&self) -> Result<()> {
        match ownership::objection(self.context, &self.store, self.day, &self.input) {
            Ok(None) => Ok(()),
            Ok(Some(failure)) | Err(failure) => {
                Err(withheld(failure.exit, &failure.message, &failure.hint))
            }
        }
    }

    /// The page, and the record with what the page shows. A page that is merely unavailable does
    /// not hold up an answer, as the site refuses one for the wrong part.
    fn consult(&self) -> Result<Option<(Page, DayRecord)>> {
        let page = fetch::page(self.context, &self.store, self.day, false);
        let Ok(page) = page.inspect_err(|failure| self.context.listener.note(&failure.message))
        else {
            return Ok(None);
        };
        self.context.account.site()?.check_login(&page)?;
        let record = fetch::learn(self.context, &self.store, self.day, &self.input, &page)?;
        Ok(Some((page, record)))
    }
}
