//! The flags of the commands that run solvers.

use super::build::Build;
use crate::app::solving::Settings;
use crate::puzzle::{Day, Part};
use clap::Args;
use std::path::PathBuf;
use std::time::Duration;

// Which solvers to run, on what, and how they are built.
#[derive(Args, Clone)]
pub struct Solve {
    /// The day: 2, 02 or day2 [default: the last one implemented]
    #[arg(short, long)]
    pub day: Option<Day>,
    /// Only this part: 1 or part1
    #[arg(short, long)]
    pub part: Option<Part>,
    /// Only the solver of this name; `default` is the unnamed one
    #[arg(long)]
    pub name: Option<String>,
    /// Every day, as one table with a total
    #[arg(short, long, conflicts_with_all = ["day", "input"])]
    pub all: bool,
    /// Use this file as the input; `-` is standard input
    #[arg(short, long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Use the day's examples, and compare with their expected answers; =LABEL picks one
    #[arg(short, long, conflicts_with = "input", value_name = "LABEL", require_equals = true)]
    pub example: Option<Option<String>>,
    /// Pass the input on without repairs to its encoding and line ends
    #[arg(long)]
    pub raw: bool,
    /// Stop each solver after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Run again on each save, examples first
    #[arg(short, long)]
    pub watch: bool,
    #[command(flatten)]
    pub build: Build,
}

impl Solve {
    pub fn settings(&self) -> Settings {
        Settings {
            day: self.day,
            part: self.part,
            name: self.name.clone(),
            all: self.all,
            input: self.input.clone(),
            example: self.example.is_some(),
            example_label: self.example.clone().flatten(),
            raw: self.raw,
            timeout: self.timeout,
            watch: self.watch,
            build: self.build.options(),
        }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|it| !it.is_zero())
        .ok_or("give a number of seconds above zero, such as 10 or 0.5")
}
