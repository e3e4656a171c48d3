//! The flags of `test`, `debug` and `shrink`.

use crate::build::Options;
use crate::puzzle::{Day, Days, Part};
use crate::run::build_flags::Build;
use crate::run::flags::{label, seconds};
use crate::run::options::RunOptions;
use clap::Args;
use std::path::PathBuf;
use std::time::Duration;

/// Has the help name the command's own `profile`, and leave out the flags that are `needless`.
fn with_profile(arg: clap::Arg, profile: &str, needless: &[&str]) -> clap::Arg {
    match arg.get_id().as_str() {
        "cargo_profile" => arg.help(format!("Build with this cargo profile [default: {profile}]")),
        name if needless.contains(&name) => arg.hide(true),
        _ => arg,
    }
}

#[derive(Args)]
#[command(mut_args = |arg| with_profile(arg, "test", &["profile", "checked"]))]
pub struct Test {
    /// The day, or days such as 1-4,7 [default: the last one implemented]
    #[arg(short, long)]
    day: Option<Days>,
    /// Every day, and the modules beside them
    #[arg(short, long, conflicts_with = "day")]
    all: bool,
    /// Stop the tests after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// For the test harness, such as a filter or --nocapture
    #[arg(last = true, value_name = "ARGS")]
    pub arguments: Vec<String>,
    #[command(flatten)]
    build: Build,
}

impl Test {
    pub fn settings(&self) -> RunOptions {
        let days = RunOptions::for_days(self.day.as_ref(), self.all);
        RunOptions { timeout: self.timeout, build: self.build.options(), ..days }
    }
}

// Which solvers are meant, and on which file.
#[derive(Args)]
struct Suspect {
    /// The day: 2, 02 or day2 [default: the last one implemented]
    #[arg(short, long)]
    day: Option<Day>,
    /// The part: 1 or part1 [default: the first that fits]
    #[arg(short, long)]
    part: Option<Part>,
    /// The solver of this name; `default` is the unnamed one
    #[arg(long)]
    name: Option<String>,
    /// Use this file as the input; `-` is standard input
    #[arg(short, long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Pass the input on without repairs to its encoding and line ends
    #[arg(long)]
    raw: bool,
}

impl Suspect {
    fn settings(&self, build: Options) -> RunOptions {
        let (Self { day, part, raw, .. }, name, input) =
            (self, self.name.clone(), self.input.clone());
        RunOptions {
            day: *day,
            part: *part,
            name,
            input,
            raw: *raw,
            build,
            ..RunOptions::default()
        }
    }
}

#[derive(Args)]
#[command(mut_args = |arg| with_profile(arg, "dev", &["profile", "checked"]))]
pub struct Debug {
    #[command(flatten)]
    suspect: Suspect,
    /// Use the day's first example, with its parameters; =LABEL picks another
    #[arg(short, long, conflicts_with = "input", value_name = "LABEL", require_equals = true)]
    example: Option<Option<String>>,
    /// The debugger, with any flags of its own [default: rust-gdb, gdb, rust-lldb or lldb]
    #[arg(long, value_name = "CMD")]
    pub debugger: Option<String>,
    #[command(flatten)]
    build: Build,
}

impl Debug {
    pub fn settings(&self) -> RunOptions {
        let build = Options { debug_info: true, for_debugger: true, ..self.build.options() };
        let (example, example_label) = (self.example.is_some(), self.example.clone().flatten());
        RunOptions { example, example_label, ..self.suspect.settings(build) }
    }
}

#[derive(Args)]
#[command(mut_args = |arg| with_profile(arg, "release", &["profile"]))]
pub struct Shrink {
    #[command(flatten)]
    suspect: Suspect,
    /// Keep the result as an example with this label
    #[arg(long, value_name = "LABEL", value_parser = label)]
    pub save: Option<String>,
    /// Stop each run of a solver after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    #[command(flatten)]
    build: Build,
}

impl Shrink {
    pub fn settings(&self) -> RunOptions {
        RunOptions { timeout: self.timeout, ..self.suspect.settings(self.build.options()) }
    }
}
