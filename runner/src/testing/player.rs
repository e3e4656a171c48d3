//! A player's project, in which the steps of a verb run against fakes. Only the files are real.

use super::mock::Mock;
use super::outside::FakeOutside;
use super::transcript::Transcript;
use crate::failure::{Exit, Result};
use crate::os::folders::HOME_OF_THIS_TEST;
use crate::os::{files, path};
use crate::puzzle::{Part, SolverId};
use crate::session::context::{Context, ProjectChoice};
use crate::session::fetch;
use crate::term::Listener;
use clap::{Args, Command, FromArgMatches};
use jiff::Timestamp;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

pub const ANSWERS: &str = "input/2022/answers.toml";

/// A thread has one at a time.
pub struct Player {
    _folder: TempDir,
    pub outside: &'static FakeOutside,
    pub transcript: &'static Transcript,
    pub site: &'static Mock,
}

impl Player {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = path::real(folder.path()).unwrap();
        HOME_OF_THIS_TEST.set(Some(root.join("home")));
        let outside = &*Box::leak(Box::new(FakeOutside::new(&root)));
        let transcript = Box::leak(Box::default());
        Self { _folder: folder, outside, transcript, site: &outside.site }
    }

    /// Saves the unnamed solver of a part.
    pub fn solves(
        &self,
        day: u8,
        part: Part,
        body: impl Fn(&str) -> Option<String> + Send + Sync + 'static,
    ) -> &Self {
        self.outside.save(solver(day, part), body);
        self
    }

    pub fn downloads(&self, day: u8) -> &Self {
        let context = self.context();
        fetch::real_input(&context, &context.store().unwrap(), super::day(day)).unwrap();
        self.site.take_requests();
        self
    }

    pub fn context(&self) -> Context {
        let choice = ProjectChoice {
            year: None,
            package: None,
            manifest_path: Some(self.path("Cargo.toml")),
            offline: false,
            ignores_settings: false,
            outside: self.outside,
        };
        Context::open(&choice, self.transcript).unwrap()
    }

    /// Runs a verb's `steps`, with the flags in `line`.
    pub fn runs<Flags: Args + FromArgMatches>(
        &self,
        line: &str,
        steps: impl FnOnce(Context, Flags) -> Result<Exit>,
    ) -> Ending {
        let command = Flags::augment_args(Command::new("verb").no_binary_name(true));
        let matches = command.try_get_matches_from(shlex::split(line).unwrap()).unwrap();
        self.transcript.text.lock().unwrap().clear();
        let result = steps(self.context(), Flags::from_arg_matches(&matches).unwrap());
        let exit = result.unwrap_or_else(|failure| {
            self.transcript.failure(&failure);
            failure.exit
        });
        Ending { exit, said: self.transcript.text.lock().unwrap().clone() }
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.outside.root.join(relative)
    }

    pub fn write(&self, relative: &str, text: &str) -> &Self {
        files::replace(&self.path(relative), text).unwrap();
        self
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).expect(relative)
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        HOME_OF_THIS_TEST.take();
    }
}

pub fn solver(day: u8, part: Part) -> SolverId {
    SolverId { day: super::day(day), part, name: None, both: false }
}

/// A solver with one answer for every input.
pub fn giving(answer: &str) -> impl Fn(&str) -> Option<String> + use<> {
    let answer = answer.to_owned();
    move |_| Some(answer.clone())
}

/// Moves the end of the lock-out that is stored in the project at `root` into the past.
pub fn end_lock_out(root: &Path) {
    let text = fs::read_to_string(root.join(ANSWERS)).unwrap();
    let stored = text.lines().find(|line| line.starts_with("locked_until")).unwrap();
    let past = format!("locked_until = {}", Timestamp::now().as_second() - 1);
    fs::write(root.join(ANSWERS), text.replace(stored, &past)).unwrap();
}

/// How a verb's steps ended, and what the player was told.
pub struct Ending {
    exit: Exit,
    pub said: String,
}

impl Ending {
    #[track_caller]
    pub fn exits(self, exit: Exit) -> Self {
        assert_eq!(self.exit, exit, "{}", self.said);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.said.contains(text), "no {text:?} in:\n{}", self.said);
        self
    }
}
