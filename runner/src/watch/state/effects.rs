//! What the watch's logic is told, and what it can do. Its tests put fakes behind these traits.

use crate::failure::{Failure, Result};
use crate::pass::choices::Choices;
use crate::pass::screen::Screen;
use crate::pass::{PassOptions, Visibility};
use crate::puzzle::outcome::Run;
use crate::puzzle::{Part, Puzzle};
use crate::submit::{Attempt, Shown};
use crate::watch::keys::Key;
use jiff::Timestamp;
use std::time::Duration;

pub enum WatchEvent {
    Saved {
        name: String,
    },
    /// `crash` says what ended the pass with this `number`, unless it ended by itself.
    PassEnded {
        number: u64,
        crash: Option<String>,
    },
    Key(Key),
    /// A moment has passed while something is awaited.
    Tick,
}

/// What the player is told.
#[derive(Debug)]
pub enum Notice {
    /// A pass has been cut off, perhaps in the middle of a line.
    Interrupted,
    Changed {
        name: String,
        has_cancelled: bool,
    },
    Running {
        choices: Choices,
        has_cancelled: bool,
    },
    Submitting(Part),
    /// What an `s` waits for.
    Waiting(&'static str),
    LockOutLeft(Duration),
    KeptRun(Box<Run>),
    AllKeys(Vec<Key>),
    Note(String),
    Failure(Failure),
}

/// A pass, which ends when it is dropped.
pub trait PassControl {
    fn screen(&self) -> Screen;
    fn set_visibility(&self, visibility: Visibility);
    fn stop(&mut self);
}

pub trait Effects {
    fn show(&mut self, notice: Notice);

    fn now(&self) -> Timestamp;

    fn start_pass(&mut self, number: u64, options: PassOptions) -> Result<Box<dyn PassControl>>;

    /// Whether the input is still missing after a download has failed.
    fn lacks_input(&self) -> bool;

    /// Whether there are saves that no event has told of yet. None will after this.
    fn take_saves(&mut self) -> bool;

    /// A file that a solver may have read, and that has changed since the last pass began.
    fn changed_data_file(&mut self, is_running: bool) -> Option<String>;

    /// The puzzle that is being run, and its first part without a star.
    fn open_part(&self, screen: &Screen) -> Result<(Puzzle, Option<Part>)>;

    fn submit(&mut self, shown: &Shown, choices: &Choices) -> Result<Attempt>;

    /// Does the work of a key that changes nothing in the watch itself.
    fn perform(&mut self, key: Key, screen: &Screen) -> Result<()>;
}
