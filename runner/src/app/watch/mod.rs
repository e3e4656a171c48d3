//! Runs a command again on each save. Each pass is a process, so that a save can end it at once.

mod pass;
mod sources;

pub use pass::{Inputs, begin_pass, cleared_by_examples, is_one_pass};

use super::context::Context;
use crate::failure::{Exit, OnFile, Result};
use crate::os::process::{Family, Role, WATCH_VARIABLE};
use crate::puzzle::Day;
use crate::watch::saves::{Save, Saves, Touch};
use sources::Sources;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};

/// An editor's save is several events, which are over once it is this quiet. A later one only
/// starts the pass again.
const QUIET: Duration = Duration::from_millis(6);

/// How often the files are compared with their stamps, unless they are so many that it takes long.
const LOOK_EVERY: Duration = Duration::from_millis(400);

/// A pass that runs this long may never end, so we see which files its build has read.
const LONG_PASS: Duration = Duration::from_secs(2);

pub struct WatchOptions {
    /// The program and the arguments of a pass.
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    /// The command is for one day, and does not say which.
    pub follows_saves: bool,
    pub inputs: Inputs,
    /// The file that `-i` names.
    pub input: Option<PathBuf>,
    pub is_for_every_year: bool,
}

pub enum Happening<K> {
    Saved { name: String, has_cancelled: bool },
    PassEnded,
    Key(K),
}

enum News<K> {
    Touch(Touch),
    /// Of the pass with this number.
    End(u64),
    Key(K),
}

/// `K` is what the keyboard sends.
pub struct Watch<'a, K> {
    context: &'a Context,
    settings: WatchOptions,
    sources: Sources,
    saves: Saves,
    sender: Sender<News<K>>,
    news: Receiver<News<K>>,
    /// What came while we waited for a save to be over.
    keys: Vec<K>,
    pass: Option<Family>,
    passes: u64,
    started: SystemTime,
    next_look: Instant,
    next_survey: Instant,
    /// Saves that were found when a pass ended.
    late: Vec<Save>,
    /// The day that was saved last.
    pub day: Option<Day>,
    pub inputs: Inputs,
}

impl<'a, K: Send + 'static> Watch<'a, K> {
    pub fn new(context: &'a Context, settings: WatchOptions) -> Result<Self> {
        let (sender, news) = mpsc::channel();
        context.scratch()?;
        let mut sources = Sources::default();
        let touches = sender.clone();
        let saves = Saves::new(sources.survey(context, &settings), move |touch| {
            let _ = touches.send(News::Touch(touch));
        });
        Ok(Self {
            context,
            inputs: settings.inputs,
            settings,
            sources,
            saves,
            sender,
            news,
            keys: Vec::new(),
            pass: None,
            passes: 0,
            started: SystemTime::now(),
            next_look: Instant::now() + LOOK_EVERY,
            next_survey: Instant::now(),
            late: Vec::new(),
            day: None,
        })
    }

    /// Another thread calls this with each key, which then comes out of [`Self::next`].
    pub fn keyboard(&self) -> impl Fn(K) + Send + use<K> {
        let sender = self.sender.clone();
        move |key| drop(sender.send(News::Key(key)))
    }

    /// Starts a pass, in place of the one that is running.
    pub fn start(&mut self) -> Result<()> {
        self.cancel();
        let mut command = Command::new(&self.settings.program);
        command.args(&self.settings.arguments).stdin(Stdio::null());
        command.args(self.day.map(|day| format!("--day={day}")));
        command.env(WATCH_VARIABLE, self.context.scratch()?).env(pass::INPUTS, self.inputs.name());
        self.passes += 1;
        (self.started, self.next_survey) = (SystemTime::now(), Instant::now() + LONG_PASS);
        let (sender, number) = (self.sender.clone(), self.passes);
        let pass =
            Family::spawn(command, Role::Helper, move |_| drop(sender.send(News::End(number))));
        self.pass = Some(pass.on_file(Exit::Project, "run", &self.settings.program)?);
        Ok(())
    }

    /// Ends the pass that is running, and says whether there was one.
    pub fn cancel(&mut self) -> bool {
        self.pass.take().is_some()
    }

    /// What was written under `input` since the last pass is no reason for another.
    pub fn overlook_inputs(&mut self) {
        let is_source = |save: &Save| !self.sources.is_stored(&save.path);
        self.late.extend(self.saves.look().into_iter().filter(is_source));
        // The events tell of the same writes.
        let keys = self
            .news
            .try_iter()
            .filter_map(|it| if let News::Key(key) = it { Some(key) } else { None });
        self.keys.extend(keys);
    }

    pub fn next(&mut self) -> Happening<K> {
        loop {
            if let Some(key) = self.keys.pop() {
                return Happening::Key(key);
            }
            let mut saved = std::mem::take(&mut self.late);
            if saved.is_empty() {
                let patience = self.next_look.saturating_duration_since(Instant::now());
                saved = match self.news.recv_timeout(patience) {
                    Ok(News::Touch(touch)) if !patience.is_zero() => self.saves.after(touch),
                    Ok(News::Key(key)) => return Happening::Key(key),
                    Ok(News::End(number)) if number == self.passes && self.cancel() => {
                        self.late = self.look(true);
                        self.late.retain(|save| !save.is_only_comments);
                        return Happening::PassEnded;
                    }
                    Ok(News::End(_)) => continue,
                    _ => self.look(self.pass.is_some() && Instant::now() > self.next_survey),
                };
            }
            saved.retain(|save| !(save.is_only_comments && self.pass.is_some()));
            if !saved.is_empty() {
                return self.follow(saved);
            }
        }
    }

    /// Finds the saves that no event has told of. A `survey` first sees which files matter now.
    fn look(&mut self, survey: bool) -> Vec<Save> {
        let mut saved = Vec::new();
        if survey {
            let scope = self.sources.survey(self.context, &self.settings);
            saved = self.saves.set_scope(scope, self.started);
            self.next_survey = Instant::now() + LONG_PASS;
        }
        let start = Instant::now();
        saved.extend(self.saves.look());
        self.next_look = Instant::now() + LOOK_EVERY.max(20 * start.elapsed());
        saved
    }

    /// Waits until the save is over, and turns to its day.
    fn follow(&mut self, mut saved: Vec<Save>) -> Happening<K> {
        let mut quiet_at = Instant::now() + QUIET;
        let has_cancelled = self.cancel();
        while let Ok(news) =
            self.news.recv_timeout(quiet_at.saturating_duration_since(Instant::now()))
        {
            let count = saved.len();
            match news {
                News::Touch(touch) => saved.extend(self.saves.after(touch)),
                News::Key(key) => self.keys.push(key),
                News::End(_) => {}
            }
            if saved.len() > count {
                quiet_at = Instant::now() + QUIET;
            }
        }
        let paths: Vec<_> = saved.into_iter().map(|save| save.path).collect();
        let (path, day) = self.sources.focus(&paths, self.day);
        self.day = day.filter(|_| self.settings.follows_saves);
        Happening::Saved { name: self.sources.name_of(path), has_cancelled }
    }
}
