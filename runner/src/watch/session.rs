//! A watch, and what the player has chosen in it.

use super::current::Current;
use super::engine::Watch;
use super::keys::Key;
use super::survey::{self, Reach};
use super::view::{self, Keyboard};
use super::{launcher, login};
use crate::failure::{Exit, Result};
use crate::pass::PassOptions;
use crate::pass::choices::{Inputs, Parts};
use crate::puzzle::{Day, Part, Puzzle};
use crate::run::options::RunOptions;
use crate::session::context::Context;
use crate::term::{self, Audience};
use jiff::Timestamp;
use std::path::PathBuf;
use std::rc::Rc;

pub struct SessionOptions {
    pub solve: RunOptions,
    pub audience: Audience,
    /// It is neither a check nor a benchmark.
    pub is_run: bool,
    pub is_year_wide: bool,
    pub is_for_every_year: bool,
}

/// An `s` that has not come to an end yet.
pub struct Request {
    pub puzzle: Puzzle,
    pub part: Part,
    /// The end of a lock-out.
    pub not_before: Option<Timestamp>,
    pub insisted_on: Option<String>,
    pub was_too_soon: bool,
}

pub struct Session {
    pub watch: Watch,
    pub options: SessionOptions,
    pub keys: Vec<Key>,
    pub inputs: Inputs,
    pub parts: Parts,
    pub runs_tests: bool,
    pub request: Option<Request>,
    /// An input that could not be fetched. While it is missing, a save does not ask for it again.
    pub failed_input: Option<PathBuf>,
    /// The token is looked up anew before the site is next asked.
    pub doubts_login: bool,
    /// Keys may have been typed that must not count.
    pub was_busy: bool,
    reach: Reach,
    current: Current,
    _keyboard: Option<Keyboard>,
}

impl Session {
    /// No pass is started yet.
    pub fn new(context: Rc<Context>, options: SessionOptions) -> Result<Self> {
        let &SessionOptions { ref solve, is_year_wide, is_for_every_year, .. } = &options;
        let (day, input) = (solve.day, solve.input.clone());
        let reach = Reach { day, input, is_year_wide, is_for_every_year };
        let (launcher, current) = (launcher::launcher(&context)?, Current::new(context));
        let survey = survey::survey(current.clone(), reach.clone());
        let mut watch = Watch::new(launcher, survey, day.is_none() && !is_year_wide);
        let _keyboard = view::take_keys(watch.events().keyboard());
        Ok(Self {
            watch,
            keys: if _keyboard.is_some() { keys(&options) } else { Vec::new() },
            inputs: if solve.example { Inputs::Examples } else { Inputs::Both },
            parts: Parts::Both,
            runs_tests: false,
            options,
            request: None,
            failed_input: None,
            doubts_login: false,
            was_busy: false,
            reach,
            current,
            _keyboard,
        })
    }

    /// Starts a pass that runs these `parts`.
    pub fn turn_to(&mut self, parts: Parts) {
        self.parts = parts;
        self.start();
    }

    pub fn start(&mut self) {
        let lacks_input = self.failed_input.as_ref().is_some_and(|path| !login::is_there(path));
        self.start_on(if lacks_input { Inputs::Examples } else { self.inputs });
    }

    pub fn start_on(&mut self, inputs: Inputs) {
        let is_final = self.request.is_some();
        let variables = self.login_for(inputs).inspect_err(|it| _ = term::failure(it));
        let (parts, variables) = (self.parts, variables.unwrap_or_default());
        let runs_tests = self.runs_tests && !is_final;
        let options =
            PassOptions { inputs, parts, runs_tests, is_final, is_warm_up: false, variables };
        if let Err(failure) = self.watch.start(&options) {
            term::failure(&failure);
        }
    }

    fn login_for(&self, inputs: Inputs) -> Result<Vec<(&'static str, String)>> {
        if inputs == Inputs::Examples || self.reach.input.is_some() {
            return Ok(Vec::new());
        }
        login::from_pipe(&self.context(), (!self.reach.is_for_every_year).then_some(&self.days()))
    }

    fn days(&self) -> Vec<Day> {
        self.reach.days(&self.context().project, &self.watch.sources().days, self.watch.day)
    }

    pub fn drop_keys(&mut self) {
        if std::mem::take(&mut self.was_busy) {
            self.watch.events().drop_keys();
        }
    }

    /// Says that it is the player's turn, unless a pass has yet to end.
    pub fn prompt(&mut self) {
        self.drop_keys();
        if !self.watch.is_running() {
            view::waiting(&self.keys);
        }
    }

    /// The puzzle that is being run.
    pub fn puzzle(&self) -> Result<Puzzle> {
        let by_source = || {
            let day = self.days().pop().unwrap_or(Day::FIRST);
            Ok(self.context().own_store()?.puzzle(day))
        };
        // A macro can hide the year and the last day from the source.
        let shown = self.watch.screen().runs.pop();
        shown.map_or_else(by_source, |run| Ok(Puzzle { year: run.year, day: run.day }))
    }

    pub fn context(&self) -> Rc<Context> {
        self.current.get()
    }

    /// Does `work`, which may ask the site. The player can mend the token between two tries.
    pub fn with_site<T>(
        &mut self,
        work: impl FnOnce(&mut Self, &Context) -> Result<T>,
    ) -> Result<T> {
        if self.doubts_login {
            self.current.reopen()?;
        }
        let context = self.context();
        let result = work(self, &context);
        self.doubts_login = result.as_ref().is_err_and(|failure| failure.exit == Exit::Input)
            || !matches!(context.account.obstacle(), Ok(None));
        result
    }
}

/// Only a run of one day on its own input shows an answer that could be submitted.
fn keys(SessionOptions { solve, is_run, .. }: &SessionOptions) -> Vec<Key> {
    let (has_own_input, is_one_day) = (*is_run && solve.input.is_none(), *is_run && !solve.all);
    let offers = [
        (Key::Submit, has_own_input && is_one_day && !solve.raw),
        (Key::Only(Inputs::Examples), has_own_input),
        (Key::Only(Inputs::Real), has_own_input),
        (Key::Parts, *is_run),
        (Key::View, is_one_day),
        (Key::Tests, is_one_day),
        (Key::Output, true),
        (Key::Again, true),
        (Key::Quit, true),
    ];
    offers.into_iter().filter_map(|(key, is_offered)| is_offered.then_some(key)).collect()
}
