//! Which solvers to run, on what, and how they are built.

use crate::build::Options;
use crate::puzzle::{Day, Days, Part};
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Default)]
pub struct RunOptions {
    pub day: Option<Day>,
    pub part: Option<Part>,
    pub name: Option<String>,
    /// Several days: every one, or those that are `listed`.
    pub all: bool,
    pub listed: Option<Days>,
    pub input: Option<PathBuf>,
    pub example: bool,
    /// Only the example with this label.
    pub example_label: Option<String>,
    pub raw: bool,
    pub timeout: Option<Duration>,
    /// In bytes.
    pub memory_limit: Option<u64>,
    pub watch: bool,
    pub printing: Printing,
    /// Solvers should print in colour, though not to a terminal.
    pub forces_colour: bool,
    pub build: Options,
    /// How `adopt` tries a day, whatever the settings say.
    pub trial: Option<Trial>,
}

/// When what a solver prints is shown.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Printing {
    #[default]
    Always,
    OnFailure,
    Never,
}

impl RunOptions {
    /// From the flags `-d` and `--all`.
    pub fn for_days(days: Option<&Days>, all: bool) -> Self {
        let day = days.and_then(Days::single);
        let listed = days.filter(|_| day.is_none()).cloned();
        Self { day, all: all || listed.is_some(), listed, ..Self::default() }
    }

    /// Whether a run of several days has this one.
    pub fn includes(&self, day: Day) -> bool {
        self.listed.as_ref().is_none_or(|days| days.contains(day))
    }
}

#[derive(Clone, Copy)]
pub enum Trial {
    AsDetected,
    /// The functions for the parts are called, whatever else calls them.
    ByName {
        trim: bool,
    },
}
