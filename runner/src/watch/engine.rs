//! Runs a command again on each save. Each pass is a process, so that a save can end it at once.

use super::events::{Event, Events};
use super::keys::Key;
use super::own_writes::OwnWrites;
use super::saves::{Saves, WatchedFiles};
use super::sources::Sources;
use crate::failure::Result;
use crate::pass::screen::Screen;
use crate::pass::{Launcher, Pass, PassOptions};
use crate::puzzle::Day;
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

/// Reads the project again, given the day that the watch has turned to. This is done between
/// passes, so that a save need not wait for it.
pub type Survey = Box<dyn FnMut(Option<Day>) -> (Sources, WatchedFiles)>;

pub enum Happening {
    Saved {
        name: String,
        has_cancelled: bool,
    },
    /// This file is taken to be written by the passes themselves.
    Overlooked {
        name: String,
    },
    /// With what became of it, unless it chose its own end.
    PassEnded {
        trouble: Option<String>,
    },
    Key(Key),
    /// The time that was given is up.
    Nothing,
}

pub struct Watch {
    launcher: Launcher,
    survey: Survey,
    sources: Sources,
    saves: Saves,
    own_writes: OwnWrites,
    events: Events,
    pass: Option<Pass>,
    passes: u64,
    started: SystemTime,
    next_look: Instant,
    next_survey: Instant,
    /// The changes that are known came while a pass was running.
    came_in_pass: bool,
    follows_saves: bool,
    /// The day that the passes are told to run, where their arguments name none.
    pub day: Option<Day>,
}

impl Watch {
    /// With `follows_saves`, it turns to the day that was saved.
    pub fn new(launcher: Launcher, mut survey: Survey, follows_saves: bool) -> Self {
        let (events, (sources, files)) = (Events::new(), survey(None));
        let sender = events.sender();
        Self {
            launcher,
            survey,
            sources,
            saves: Saves::new(files, move |touch| drop(sender.send(Event::Touch(touch)))),
            own_writes: OwnWrites::default(),
            events,
            pass: None,
            passes: 0,
            started: SystemTime::now(),
            next_look: Instant::now() + LOOK_EVERY,
            next_survey: Instant::now(),
            came_in_pass: false,
            follows_saves,
            day: None,
        }
    }

    /// Where the keys go in and come out.
    pub fn events(&mut self) -> &mut Events {
        &mut self.events
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// Starts a pass, in place of the one that is running.
    pub fn start(&mut self, options: &PassOptions) -> Result<()> {
        self.cancel();
        self.passes += 1;
        self.own_writes.begin_pass();
        (self.started, self.next_survey) = (SystemTime::now(), Instant::now() + LONG_PASS);
        let (sender, number) = (self.events.sender(), self.passes);
        let on_end = move |trouble| drop(sender.send(Event::End { number, trouble }));
        self.pass = Some(self.launcher.start(self.day, options, on_end)?);
        Ok(())
    }

    /// Ends the pass that is running, and says whether there was one.
    pub fn cancel(&mut self) -> bool {
        self.pass.take().is_some()
    }

    pub fn is_running(&self) -> bool {
        self.pass.is_some()
    }

    /// What the last pass has shown so far.
    pub fn screen(&self) -> Screen {
        Screen::read(&self.launcher.folder)
    }

    /// Whether any file has changed since the last pass began, going by its content alone.
    pub fn has_changes(&mut self) -> bool {
        if self.is_running() {
            self.look(true);
        }
        self.saves.read_all();
        !self.saves.changed().is_empty()
    }

    /// Whether the last pass's own writes could hide a save.
    pub fn has_overlooked(&self) -> bool {
        self.own_writes.count() > 0
    }

    /// What we have just done to the examples is no reason for a pass.
    pub fn overlook_examples(&mut self) {
        self.saves.look();
        let changed = self.saves.changed();
        changed
            .iter()
            .filter(|it| self.sources.is_example(it))
            .for_each(|it| self.saves.accept(it));
    }

    /// Takes the files as they are now for those that the next pass starts from.
    pub fn overlook_all(&mut self) {
        self.look(true);
        self.saves.changed().iter().for_each(|path| self.saves.accept(path));
    }

    pub fn next(&mut self, until: Option<Instant>) -> Happening {
        loop {
            if let Some(happening) = self.react() {
                return happening;
            }
            self.came_in_pass = self.is_running();
            match self.events.next(until.map_or(self.next_look, |it| it.min(self.next_look))) {
                Some(Event::Touch(touch)) => self.saves.after(self.events.with_later(touch)),
                Some(Event::Key(key, _)) => return Happening::Key(key),
                Some(Event::End { number, trouble }) if number == self.passes && self.cancel() => {
                    self.look(true);
                    return Happening::PassEnded { trouble };
                }
                Some(Event::End { .. }) | None => {}
            }
            if Instant::now() >= self.next_look {
                self.look(self.is_running() && Instant::now() > self.next_survey);
            }
            if until.is_some_and(|until| Instant::now() >= until) {
                return Happening::Nothing;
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

    /// Decides what the changes so far mean, if there are any.
    fn react(&mut self) -> Option<Happening> {
        if self.due().iter().any(|path| !self.own_writes.is_known(path)) {
            self.await_quiet();
        }
        let mut saved = Vec::new();
        for path in self.due() {
            let is_new = !self.own_writes.is_known(&path);
            if !(self.came_in_pass && self.own_writes.claims(&path, &self.sources)) {
                saved.push(path);
                continue;
            }
            self.saves.accept(&path);
            // A pass can write thousands of files, and a few names tell the story.
            if is_new && self.own_writes.count() <= 3 {
                return Some(Happening::Overlooked { name: self.sources.name_of(&path) });
            }
        }
        if saved.is_empty() {
            return None;
        }
        let has_cancelled = self.cancel();
        saved.iter().for_each(|path| self.saves.accept(path));
        self.own_writes.restart_for(&saved, self.came_in_pass, &self.sources);
        let (path, day) = self.sources.focus(&saved, self.day);
        if self.follows_saves {
            self.day = day;
        }
        Some(Happening::Saved { name: self.sources.name_of(path), has_cancelled })
    }

    /// The changed files. A pass that settles guesses may finish its writes to the examples.
    fn due(&self) -> Vec<PathBuf> {
        let mut changed = self.saves.changed();
        if self.is_running() && !changed.is_empty() && self.screen().is_settling {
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
            let is_blank = |path: &PathBuf| !path.metadata().is_ok_and(|it| it.len() > 0);
            let until = if changed.iter().any(is_blank) { latest } else { quiet_at.min(latest) };
            let Some(touch) = self.events.next_touch(until) else { break };
            self.saves.after(self.events.with_later(touch));
            quiet_at = Instant::now() + QUIET;
        }
    }
}
