//! One answer on its way to the site, and what is known about its puzzle.

use super::refusal::withheld;
use super::shown::Shown;
use crate::failure::{Exit, Result};
use crate::puzzle::calendar::time_until;
use crate::puzzle::{Day, Part, Puzzle};
use crate::run::options::RunOptions;
use crate::session::account;
use crate::session::context::Context;
use crate::session::fetch::{self, ownership};
use crate::site::{Page, Reply};
use crate::store::Store;
use crate::store::input::Input;
use crate::store::record::DayRecord;
use crate::store::submission::Memo;
use jiff::Timestamp;

/// Is shown each reply, with the answer that it is for.
pub type OnReply<'a> = &'a dyn Fn(Puzzle, Part, Option<&str>, &Reply);

/// Where the answer comes from.
pub enum Source<'a> {
    /// The command line, with or without `-p`.
    Typed { answer: &'a str, names_part: bool },
    /// A run that is still to be made.
    Solver,
    /// The watch. `is_current` says that nothing was saved since the key was pressed.
    Screen { shown: &'a Shown, is_current: &'a dyn Fn() -> bool },
}

pub struct Submission<'a> {
    pub on_reply: OnReply<'a>,
    pub context: &'a Context,
    pub solve: &'a RunOptions,
    pub source: Source<'a>,
    pub force: bool,
    pub store: Store,
    pub day: Day,
    pub input: Input,
}

impl Submission<'_> {
    pub fn record(&self) -> Result<DayRecord> {
        Ok(self.store.answers.read()?.of(self.day, &self.input.key))
    }

    pub fn memo(&self) -> Memo {
        self.store.submissions.memo(self.day, &self.input.key)
    }

    pub fn change_memo(&self, change: impl FnOnce(&mut Memo)) -> Result<()> {
        let mut memo = self.memo();
        change(&mut memo);
        self.store.submissions.keep_memo(self.day, &self.input.key, &memo)
    }

    pub fn is_finale(&self) -> Result<bool> {
        Ok(account::calendar()?.is_finale(self.store.puzzle(self.day)))
    }

    /// The hint for an answer that only `--force` sends, which the player wants if `reason` holds.
    pub fn how_to_force(&self, reason: &str) -> String {
        match self.source {
            Source::Screen { .. } => {
                format!("if {reason}, run `cargo aoc submit -d {} --force`", self.day)
            }
            _ => format!("if {reason}, add --force"),
        }
    }

    pub fn year_is_complete(&self) -> Exit {
        let year = self.store.year;
        self.context
            .listener
            .note(&format!("every star of {year} is claimed; there is nothing to submit"));
        Exit::Done
    }

    /// The end of the lock-out, if one holds.
    pub fn lock_out(&self) -> Result<Option<Timestamp>> {
        let Some(end) = self.record()?.locked_until() else { return Ok(None) };
        let Some(left) = time_until(end, Timestamp::now()) else { return Ok(None) };
        if self.memo().allows(end, left) {
            return Ok(Some(end));
        }
        // Should it still hold, the site says so, and that costs no guess.
        self.context
            .listener
            .note("the stored lock-out went by a clock that was ahead, and is dropped");
        self.store.answers.update(self.day, &self.input.key, DayRecord::unlock).map(|_| None)
    }

    pub fn require_own_input(&self) -> Result<()> {
        let Self { context, store, day, input, .. } = self;
        let is_solved_on = !matches!(self.source, Source::Typed { .. });
        let objection = || match ownership::objection(context, store, *day, input)? {
            None => ownership::changed_spaces(context, store.puzzle(*day), input, is_solved_on),
            objection => Ok(objection),
        };
        match objection() {
            Ok(None) => Ok(()),
            Ok(Some(failure)) | Err(failure) => {
                Err(withheld(failure.exit, &failure.message, &failure.hint))
            }
        }
    }

    /// The page, and the record with what the page shows. A page that is merely unavailable does
    /// not hold up an answer, as the site refuses one for the wrong part.
    pub fn consult(&self) -> Result<Option<(Page, DayRecord)>> {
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
