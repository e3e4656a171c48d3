//! A watch: its logic, joined to the files, the processes, the site and the terminal.

use super::current::Current;
use super::keys::Key;
use super::monitor::Monitor;
use super::state::{Effects, Notice, PassControl, Stop, WatchEvent, WatchState};
use super::survey::{self, Reach};
use super::view::View;
use super::{login, paging, stars};
use crate::account::read;
use crate::account::read::steps::{ReadOptions, Reading};
use crate::examples;
use crate::failure::{Exit, Result};
use crate::pass::choices::{Choices, Inputs, Parts, Variants};
use crate::pass::screen::Screen;
use crate::pass::{Pass, PassOptions, Visibility};
use crate::puzzle::{Day, Part, Puzzle};
use crate::run::frames;
use crate::run::options::RunOptions;
use crate::session::context::Context;
use crate::submit::{self, Attempt, Shown};
use crate::term::keyboard::{self, Keyboard};
use crate::term::{self, Audience};
use jiff::Timestamp;
use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

pub struct SessionOptions {
    pub solve: RunOptions,
    pub audience: Audience,
    /// It is neither a check nor a benchmark.
    pub is_run: bool,
    pub is_year_wide: bool,
    pub is_for_every_year: bool,
    /// What each pass gets in addition to our own arguments.
    pub arguments: Vec<String>,
}

pub struct Session {
    pub state: WatchState,
    pub world: World,
}

/// Everything outside the watch's logic.
pub struct World {
    pub monitor: Monitor,
    /// An input that could not be fetched. While it is missing, a save does not ask for it again.
    pub failed_input: Option<PathBuf>,
    /// The token is looked up anew before the site is next asked.
    pub doubts_login: bool,
    /// Keys may have been typed that must not count.
    pub was_busy: bool,
    options: SessionOptions,
    view: View,
    reach: Reach,
    current: Current,
    keyboard: Option<Keyboard>,
}

impl Session {
    /// No pass is started yet.
    pub fn new(context: Rc<Context>, options: SessionOptions) -> Self {
        let &SessionOptions { ref solve, is_year_wide, is_for_every_year, .. } = &options;
        let (day, input) = (solve.day, solve.input.clone());
        let reach = Reach { day, input, is_year_wide, is_for_every_year };
        let current = Current::new(context);
        let survey = survey::survey(current.clone(), reach.clone());
        let mut monitor = Monitor::new(survey, day.is_none() && !is_year_wide);
        let keyboard = keyboard::listen(monitor.events.keyboard());
        let keys = if keyboard.is_some() { keys(&options) } else { Vec::new() };
        monitor.follows_data_files = keys.contains(&Key::Submit);
        let inputs = if solve.example { Inputs::Examples } else { Inputs::Both };
        let world = World {
            monitor,
            failed_input: None,
            doubts_login: false,
            was_busy: false,
            view: View::new(options.audience, options.is_run),
            options,
            reach,
            current,
            keyboard,
        };
        Self { state: WatchState::new(inputs, keys), world }
    }

    /// Starts a pass that runs these `parts`.
    pub fn turn_to(&mut self, parts: Parts) {
        self.state.turn_to(parts, &mut self.world);
    }

    /// Follows saves and keys until it is the player's turn.
    pub fn step(&mut self) -> Stop {
        loop {
            self.world.drop_keys();
            let (event, _terminal) = self.world.monitor.next(&self.state);
            if let WatchEvent::Key(Key::Submit) = event {
                self.world.was_busy = true;
            }
            if let Some(stop) = self.state.handle(event, &mut self.world) {
                return stop;
            }
        }
    }

    /// Shows the line of keys, unless a pass has yet to end.
    pub fn prompt(&mut self) {
        self.world.drop_keys();
        if self.state.passes.running().is_none() && !self.world.monitor.has_news() {
            let keys = self.state.relevant_keys(&self.world);
            self.world.view.waiting(&keys);
        }
    }
}

impl World {
    pub fn drop_keys(&mut self) {
        if std::mem::take(&mut self.was_busy) && self.keyboard.is_some() {
            self.monitor.events.drop_keys();
        }
    }

    /// Does `work`, which may ask the site. The player can mend the token between two tries.
    pub fn with_site<T>(
        &mut self,
        work: impl FnOnce(&mut Self, &Context) -> Result<T>,
    ) -> Result<T> {
        if self.doubts_login {
            self.current.reopen()?;
        }
        let context = self.current.get();
        let result = work(self, &context);
        self.doubts_login = result.as_ref().is_err_and(|failure| failure.exit == Exit::Input)
            || !matches!(context.account.obstacle(), Ok(None));
        result
    }

    fn days(&self) -> Vec<Day> {
        self.reach.days(&self.current.get().project, &self.monitor.sources().days, self.monitor.day)
    }

    fn puzzle(&self, screen: &Screen) -> Result<Puzzle> {
        // A macro can hide the year and the last day from the source.
        if let Some(shown) = screen.runs.last() {
            return Ok(shown.puzzle());
        }
        Ok(self.current.get().own_store()?.puzzle(self.days().pop().unwrap_or(Day::FIRST)))
    }

    fn login_for(&self, inputs: Inputs) -> Result<Vec<(&'static str, String)>> {
        if inputs == Inputs::Examples || self.reach.input.is_some() {
            return Ok(Vec::new());
        }
        let days = self.days();
        login::from_pipe(&self.current.get(), (!self.reach.is_for_every_year).then_some(&days))
    }

    fn show_puzzle(&mut self, day: Day) -> Result<()> {
        term::aside("\n");
        self.with_site(|world, context| {
            let options = ReadOptions { day: Some(day), part: None, force: false };
            let Reading { puzzle, markdown, trouble } = read::steps::read(context, &options)?;
            let audience = world.options.audience;
            markdown.iter().for_each(|text| term::markdown::show_puzzle(puzzle, text, audience));
            trouble.map_or(Ok(()), Err)
        })
    }
}

impl Effects for World {
    fn show(&mut self, notice: Notice) {
        self.view.show(notice);
    }

    fn now(&self) -> Timestamp {
        Timestamp::now()
    }

    fn start_pass(&mut self, number: u64, options: PassOptions) -> Result<Box<dyn PassControl>> {
        let variables = self.login_for(options.choices.inputs);
        let variables = variables.inspect_err(|failure| _ = term::failure(failure));
        let day = self.monitor.day.map(|day| format!("--day={day}"));
        let arguments = self.options.arguments.iter().cloned().chain(day).collect();
        let (scratch, on_end) = (self.current.first.scratch()?, self.monitor.events.on_end(number));
        let pass =
            Pass::start(scratch, &options, arguments, variables.unwrap_or_default(), on_end)?;
        self.monitor.begin_pass();
        Ok(Box::new(pass))
    }

    fn lacks_input(&self) -> bool {
        self.failed_input.as_ref().is_some_and(|path| !login::is_there(path))
    }

    fn take_saves(&mut self) -> bool {
        self.monitor.accept_all()
    }

    fn changed_data_file(&mut self, is_running: bool) -> Option<String> {
        self.monitor.edited_data_file(is_running)
    }

    fn open_part(&self, screen: &Screen) -> Result<(Puzzle, Option<Part>)> {
        let puzzle = self.puzzle(screen)?;
        Ok((puzzle, stars::record(&self.current.get(), puzzle)?.first_unsolved()))
    }

    fn submit(&mut self, shown: &Shown, choices: &Choices) -> Result<Attempt> {
        self.view.clear();
        self.was_busy = true;
        let mut solve =
            RunOptions { example: false, example_label: None, ..self.options.solve.clone() };
        if choices.variants != Variants::AsInFlags {
            let planned = Vec::from_iter(
                shown.screen.planned.iter().filter(|solver| solver.part == shown.part),
            );
            solve.name = (planned.len() == 1).then(|| planned[0].variant().to_owned());
        }
        self.with_site(|world, context| {
            let (audience, monitor) = (world.options.audience, RefCell::new(&mut world.monitor));
            let is_current = &|| {
                // A look at the page can bring new examples.
                monitor.borrow_mut().accept_examples();
                !monitor.borrow_mut().has_saves()
            };
            let attempt = submit::submit_shown(
                context,
                &solve,
                shown,
                is_current,
                &|puzzle, part, answer, reply| {
                    submit::view::show(puzzle, part, answer, reply, audience, "`s`");
                },
            );
            monitor.borrow_mut().accept_examples();
            attempt
        })
    }

    fn perform(&mut self, key: Key, screen: &Screen) -> Result<()> {
        let context = self.current.get();
        if key == Key::Output {
            return paging::outputs(&screen.outputs, self.current.first.scratch()?);
        }
        let (Puzzle { year, day }, open) = self.open_part(screen)?;
        match key {
            Key::View => self.show_puzzle(day),
            Key::Frames => frames::show_outputs(&context, Puzzle { year, day }, &screen.outputs),
            Key::Input => {
                let own = context.store_of(year).inputs.path(day);
                paging::file(self.options.solve.input.as_ref().unwrap_or(&own))
            }
            // What it changes is a save like any other.
            Key::Example => {
                term::aside("\n");
                self.was_busy = true;
                self.with_site(|world, context| {
                    examples::choose(context, day, open, world.options.audience)
                })
            }
            _ => Ok(()),
        }
    }
}

impl PassControl for Pass {
    fn screen(&self) -> Screen {
        Pass::screen(self)
    }

    fn set_visibility(&self, visibility: Visibility) {
        Pass::set_visibility(self, visibility);
    }

    fn stop(&mut self) {
        Pass::stop(self);
    }
}

/// Only a run of one day on its own input shows an answer that could be submitted.
fn keys(SessionOptions { solve, is_run, audience, .. }: &SessionOptions) -> Vec<Key> {
    let (has_own_input, is_one_day) = (*is_run && solve.input.is_none(), *is_run && !solve.all);
    let offers = [
        (Key::Submit, has_own_input && is_one_day && !solve.raw),
        (Key::Example, has_own_input && is_one_day && *audience == Audience::Person),
        (Key::Variant, is_one_day),
        (Key::Only(Inputs::Examples), has_own_input),
        (Key::Only(Inputs::Real), has_own_input),
        (Key::Parts, *is_run),
        (Key::Tests, is_one_day),
        (Key::Keep, is_one_day),
        (Key::EndKept, is_one_day),
        (Key::Output, true),
        (Key::Frames, is_one_day),
        (Key::Input, is_one_day),
        (Key::View, is_one_day),
        (Key::Again, true),
        (Key::Help, true),
        (Key::Quit, true),
    ];
    offers.into_iter().filter_map(|(key, is_offered)| is_offered.then_some(key)).collect()
}
