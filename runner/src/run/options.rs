//! Which solvers to run, on what, and how they are built.

use crate::build::Options;
use crate::project::layout::settings::RunAs;
use crate::puzzle::{Day, Part};
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Default)]
pub struct RunOptions {
    pub day: Option<Day>,
    pub part: Option<Part>,
    pub name: Option<String>,
    pub all: bool,
    pub input: Option<PathBuf>,
    pub example: bool,
    /// Only the example with this label.
    pub example_label: Option<String>,
    pub raw: bool,
    pub timeout: Option<Duration>,
    /// In bytes.
    pub memory_limit: Option<u64>,
    pub watch: bool,
    pub build: Options,
    /// How `adopt` tries a day, whatever the settings say.
    pub trial: Option<Trial>,
}

#[derive(Clone, Copy)]
pub struct Trial {
    pub run: RunAs,
    pub trim: bool,
}
