//! Turns changes to files, keys and the ends of passes into the watch's events.

use super::data_files::{DataFiles, Listing};
use super::events::{Event, Events, TerminalLoan};
use super::saves::{Saves, WatchedFiles};
use super::sources::Sources;
use super::state::{WatchEvent, WatchState};
use crate::os::files;
use crate::puzzle::Day;
use crate::term;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

/// An editor's save is several events, which are over once it is this quiet. A later one only
/// starts the pass again.
const QUIET: Duration = Duration::from_millis(6);

/// The longest wait for a save to be over. A file that is empty or gone gets all of it, as it is
/// probably being rewritten.
const LONGEST_SAVE: Duration = Duration::from_millis(300);

/// How often the files are compared with their stamps, unless they are so many that it takes long.
const LOOK_EVERY: Duration = Duration::from_millis(400);

/// A pass that runs this long may never end, so we see which files its build has read.
const LONG_PASS: Duration = Duration::from_secs(2);

const TICK: Duration = Duration::from_millis(100);

/// A solver can write thousands of files, and a few names are enough.
const MOST_NAMED_OUTPUTS: usize = 3;

/// Reads the project again, given the day that the watch has turned to. This is done between
/// passes, so that a save need not wait for it.
pub type Survey = Box<dyn FnMut(Option<Day>) -> (Sources, WatchedFiles)>;

pub struct Monitor {
    pub events: Events,
    /// The day that the passes are told to run, where their arguments name none.
    pub day: Option<Day>,
    /// Answers can be submitted, so it matters which other files have changed.
    pub follows_data_files: bool,
    follows_saves: bool,
    survey: Survey,
    sources: Sources,
    saves: Saves,
    data_files: DataFiles,
    named_outputs: BTreeSet<PathBuf>,
    /// Some solver is running, be it a kept one.
    is_solving: bool,
    started: SystemTime,
    next_look: Instant,
    next_survey: Instant,
}

impl Monitor {
    /// With `follows_saves`, it turns to the day that was saved.
    pub fn new(mut survey: Survey, follows_saves: bool) -> Self {
        let (events, (sources, files)) = (Events::new(), survey(None));
        Self {
            saves: Saves::new(files, events.on_touch()),
            events,
            day: None,
            follows_data_files: false,
            follows_saves,
            survey,
            sources,
            data_files: DataFiles::default(),
            named_outputs: BTreeSet::new(),
            is_solving: false,
            started: SystemTime::now(),
            next_look: Instant::now() + LOOK_EVERY,
            next_survey: Instant::now(),
        }
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    pub fn begin_pass(&mut self) {
        (self.started, self.next_survey) = (SystemTime::now(), Instant::now() + LONG_PASS);
        self.data_files.begin_run(self.list_data_files());
    }

    /// Whether any file has changed since the last pass began, going by its content alone.
    pub fn has_saves(&mut self) -> bool {
        // A running pass may be the only one to know which files its build has read.
        if self.is_solving {
            self.look(true);
        }
        self.saves.read_all();
        self.accept_outputs();
        !self.saves.changed().is_empty()
    }

    /// Whether the next event is a save that has been noticed already.
    pub fn has_news(&mut self) -> bool {
        self.saves.look();
        self.accept_outputs();
        !self.saves.changed().is_empty()
    }

    /// Takes the files as they are for those that the next pass starts from, and says whether any
    /// had changed.
    pub fn accept_all(&mut self) -> bool {
        let has_saves = self.has_saves();
        self.saves.changed().iter().for_each(|path| self.saves.accept(path));
        has_saves
    }

    /// What we have just done to the examples is no reason for a pass.
    pub fn accept_examples(&mut self) {
        self.saves.look();
        for path in self.saves.changed().iter().filter(|path| self.sources.is_example(path)) {
            self.saves.accept(path);
        }
    }

    pub fn edited_data_file(&mut self, was_running: bool) -> Option<String> {
        let listing = self.list_data_files();
        Some(self.sources.name_of(self.data_files.edited(listing, was_running)?))
    }

    fn list_data_files(&self) -> Listing {
        let all = self.follows_data_files.then(|| self.saves.scope().all_files());
        let data = all.into_iter().flatten().filter(|path| self.sources.may_be_data(path));
        data.map(|path| (path.clone(), files::stamp(&path))).collect()
    }

    /// Waits for the next event. Some keys come with the terminal, for as long as they need it.
    pub fn next(&mut self, state: &WatchState) -> (WatchEvent, Option<TerminalLoan>) {
        let (running, tick) = (state.passes.running(), Instant::now() + TICK);
        self.is_solving = running.is_some() || state.passes.has_running_kept();
        loop {
            let is_settling = || running.is_some() && state.passes.screen().is_settling;
            if let Some(name) = self.take_save(&is_settling) {
                return (WatchEvent::Saved { name }, None);
            }
            let until = if state.needs_ticks() { tick.min(self.next_look) } else { self.next_look };
            match self.events.next(until) {
                Some(Event::Touch(touch)) => self.saves.after(self.events.with_later(touch)),
                Some(Event::Key(key, loan)) => return (WatchEvent::Key(key), Some(loan)),
                Some(Event::End { number, crash }) => {
                    self.look(running == Some(number));
                    self.accept_outputs();
                    if running == Some(number) {
                        self.edited_data_file(true);
                        self.is_solving = state.passes.has_running_kept();
                    }
                    return (WatchEvent::PassEnded { number, crash }, None);
                }
                None => {}
            }
            if Instant::now() >= self.next_look {
                self.look(running.is_some() && Instant::now() > self.next_survey);
            }
            if state.needs_ticks() && Instant::now() >= tick && self.saves.changed().is_empty() {
                return (WatchEvent::Tick, None);
            }
        }
    }

    /// Finds the saves that no event has told of. A `survey` first sees which files matter now.
    fn look(&mut self, survey: bool) {
        if survey {
            let (sources, files) = (self.survey)(self.day);
            self.sources = sources;
            self.saves.set_scope(files, self.started);
            self.next_survey = Instant::now() + LONG_PASS;
        }
        let start = Instant::now();
        self.saves.look();
        self.next_look = Instant::now() + LOOK_EVERY.max(20 * start.elapsed());
    }

    /// No system says who wrote a file. Code, settings, inputs and examples are the player's. Any
    /// other file that changes while a solver runs is taken for its output.
    fn accept_outputs(&mut self) {
        let changed = if self.is_solving { self.saves.changed() } else { Vec::new() };
        for path in changed.into_iter().filter(|path| !self.sources.is_source_or_input(path)) {
            self.saves.accept(&path);
            let name = self.sources.name_of(&path);
            if self.named_outputs.len() < MOST_NAMED_OUTPUTS && self.named_outputs.insert(path) {
                term::note(format_args!("{name} changed during the run, so that is no save"));
            }
        }
    }

    /// The name of a file that was saved, if there is one.
    fn take_save(&mut self, is_settling: &dyn Fn() -> bool) -> Option<String> {
        self.due(is_settling).first()?;
        self.await_quiet();
        let saved = self.due(is_settling);
        saved.first()?;
        saved.iter().for_each(|path| self.saves.accept(path));
        let (path, day) = self.sources.focus(&saved, self.day);
        if self.follows_saves {
            self.day = day;
        }
        Some(self.sources.name_of(path))
    }

    /// The changed files. A pass that settles guesses may finish its writes to the examples.
    fn due(&mut self, is_settling: &dyn Fn() -> bool) -> Vec<PathBuf> {
        self.accept_outputs();
        let mut changed = self.saves.changed();
        if !changed.is_empty() && is_settling() {
            changed.retain(|path| !self.sources.is_example(path));
        }
        changed
    }

    /// A file that is rewritten with the same bytes differs only until the writer is done.
    fn await_quiet(&mut self) {
        let latest = Instant::now() + LONGEST_SAVE;
        let mut quiet_at = Instant::now() + QUIET;
        loop {
            let changed = self.saves.changed();
            let is_blank = |path: &PathBuf| !path.metadata().is_ok_and(|file| file.len() > 0);
            let until = if changed.iter().any(is_blank) { latest } else { quiet_at.min(latest) };
            let Some(touch) = self.events.next_touch(until) else { break };
            self.saves.after(self.events.with_later(touch));
            quiet_at = Instant::now() + QUIET;
        }
    }
}
