//! The player's token and connection to the site. Nothing is looked up until a command needs it.

use super::opening::ProjectChoice;
use super::outside::Outside;
use crate::failure::{Exit, Failure, Kind, Result};
use crate::puzzle::calendar::{self, Calendar};
use crate::puzzle::{Puzzle, Year};
use crate::site::{Login, Site};
use crate::store::dotenv;
use crate::store::token::{self, Token};
use crate::term::Listener;
use jiff::Timestamp;
use std::cell::{Cell, OnceCell};
use std::path::{Path, PathBuf};

pub struct Account {
    /// Where a `.env` may be, the nearest first.
    folders: Vec<PathBuf>,
    is_offline: bool,
    outside: &'static dyn Outside,
    listener: &'static dyn Listener,
    site: OnceCell<Site>,
    has_failed_download: Cell<bool>,
    /// Whether the player has been told why inputs are missing.
    pub has_explained_absence: Cell<bool>,
}

impl Account {
    pub fn new(scope: &ProjectChoice, listener: &'static dyn Listener, folders: &[&Path]) -> Self {
        let mut folders: Vec<_> = folders.iter().map(|&folder| folder.to_owned()).collect();
        folders.dedup();
        Self {
            folders,
            is_offline: scope.offline,
            outside: scope.outside,
            listener,
            site: OnceCell::new(),
            has_failed_download: Cell::new(false),
            has_explained_absence: Cell::new(false),
        }
    }

    fn folders(&self) -> Vec<&Path> {
        self.folders.iter().map(PathBuf::as_path).collect()
    }

    /// A value from the environment or a `.env`, with where it is from.
    pub fn setting(&self, name: &str) -> Result<Option<(String, String)>> {
        dotenv::setting(&self.folders(), name)
    }

    pub fn token(&self) -> Result<Option<Token>> {
        self.outside.token(&self.folders())
    }

    /// Why nothing of the player's own can be fetched, if that is so.
    pub fn obstacle(&self) -> Result<Option<Failure>> {
        Ok(if self.is_offline {
            Some(offline())
        } else {
            self.token()?.is_none().then(token::missing)
        })
    }

    /// The site, for what only the player may see.
    pub fn logged_in(&self) -> Result<&Site> {
        self.obstacle()?.map_or_else(|| self.site(), Err)
    }

    /// After one failure no further request is made: with a dead token, each of 25 days would fail alike.
    pub fn download_input(&self, puzzle: Puzzle) -> Result<Vec<u8>> {
        require_open(puzzle)?;
        if self.has_failed_download.get() {
            let message =
                format!("the input of {puzzle} was not asked for, as a download has failed");
            return Err(Exit::Input.because(message, "see to the first error above"));
        }
        self.logged_in()?.input(puzzle).inspect_err(|_| self.has_failed_download.set(true))
    }

    /// The site, with the token if there is one.
    pub fn site(&self) -> Result<&Site> {
        match self.site.get() {
            Some(site) => Ok(site),
            None => self.site_with(self.token()?).map(|site| self.site.get_or_init(|| site)),
        }
    }

    pub fn site_with(&self, token: Option<Token>) -> Result<Site> {
        if self.is_offline {
            return Err(offline());
        }
        let login =
            token.map(|token| Login { secret: token.secret().to_owned(), source: token.source });
        let listener = self.listener;
        let pause = Box::new(move |wait| listener.spare_the_site(wait));
        let (address, contact) = (self.outside.site_address(), token::contact(&self.folders())?);
        Site::new(address.as_deref(), login, contact.as_deref(), pause)
    }
}

fn offline() -> Failure {
    let hint = "run again without --offline";
    Exit::Input.because("--offline rules out the site", hint).of_kind(Kind::NoAccess)
}

/// The events' lengths, with `AOC_DAYS` for those that are not known yet.
pub fn calendar() -> Result<Calendar> {
    let days = std::env::var("AOC_DAYS").ok().filter(|days| !days.is_empty());
    let later_last_day = days.map(|days| days.parse()).transpose().map_err(|_| {
        Exit::Usage.because(
            "AOC_DAYS is not a number from 1 to 25",
            "set it to the number of days in the event",
        )
    })?;
    Ok(Calendar { later_last_day })
}

pub fn require_exists(puzzle: Puzzle) -> Result<()> {
    let calendar = calendar()?;
    if calendar.has(puzzle) {
        return Ok(());
    }
    let hint = match puzzle.year {
        year if year < Year::FIRST => {
            format!("the first event was in {}: check the year in `aoc_lib!`", Year::FIRST)
        }
        year if Calendar::is_assumed(year) => format!(
            "{year} is taken to have {} days; if it has more, set AOC_DAYS",
            calendar.last_day(year)
        ),
        year => format!("{year} has {} days", calendar.last_day(year)),
    };
    Err(Exit::Usage.because(format!("there is no {puzzle}"), hint))
}

/// Decides without a request, as the site asks.
pub fn require_open(puzzle: Puzzle) -> Result<()> {
    require_exists(puzzle)?;
    calendar::locked_for(puzzle, Timestamp::now()).map_or(Ok(()), |wait| {
        let message =
            format!("{puzzle} is still locked: it unlocks in {}", calendar::spell_wait(wait));
        Err(Exit::Input.because(
            message,
            format!("`cargo aoc new -d {} --wait` counts down and then downloads", puzzle.day),
        ))
    })
}
