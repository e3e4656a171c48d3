//! The flags of the commands that run solvers.

use super::build_flags::Build;
use super::options::RunOptions;
use crate::puzzle::{Day, Days, Part};
use clap::Args;
use std::path::PathBuf;
use std::time::Duration;

pub fn label(text: &str) -> Result<String, &'static str> {
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_');
    let is_label = is_plain && (1..=64).contains(&text.len());
    is_label.then(|| text.to_owned()).ok_or("a label has up to 64 letters, digits, - and _")
}

// Which solvers to run, on what, and how they are built.
#[derive(Args, Clone)]
pub struct Solve {
    /// The day, or days such as 1-4,7 [default: the last one implemented]
    #[arg(short, long)]
    day: Option<Days>,
    /// Only this part: 1 or part1
    #[arg(short, long)]
    pub part: Option<Part>,
    /// Only the solver of this name; `default` is the unnamed one
    #[arg(long)]
    pub name: Option<String>,
    /// Every day, as one table with a total
    #[arg(short, long, conflicts_with_all = ["day", "input"])]
    all: bool,
    /// Use this file as the input; `-` is standard input
    #[arg(short, long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Use the day's examples, and compare with their expected answers; =LABEL picks one
    #[arg(short, long, conflicts_with = "input", value_name = "LABEL", require_equals = true)]
    pub example: Option<Option<String>>,
    /// Pass the input on without repairs to its encoding and line ends
    #[arg(long, hide_short_help = true)]
    pub raw: bool,
    /// Stop each solver after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Stop each solver that needs more memory, such as 500M or 2G [default: most of what is free]
    #[arg(long, value_name = "SIZE", value_parser = size, hide_short_help = true)]
    pub memory_limit: Option<u64>,
    /// Run again on each save, examples first
    #[arg(short, long)]
    pub watch: bool,
    #[command(flatten)]
    pub build: Build,
}

impl Solve {
    /// The one day that `-d` names.
    pub fn day(&self) -> Option<Day> {
        self.day.as_ref()?.single()
    }

    /// Whether `--all` or a list asks for several days.
    pub fn all(&self) -> bool {
        self.all || (self.day.is_some() && self.day().is_none())
    }

    pub fn settings(&self) -> RunOptions {
        RunOptions {
            part: self.part,
            name: self.name.clone(),
            input: self.input.clone(),
            example: self.example.is_some(),
            example_label: self.example.clone().flatten(),
            raw: self.raw,
            timeout: self.timeout,
            memory_limit: self.memory_limit,
            watch: self.watch,
            build: self.build.options(),
            ..RunOptions::for_days(self.day.as_ref(), self.all)
        }
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or("give a number of seconds above zero, such as 10 or 0.5")
}

/// Units are powers of 1024, however they are spelled.
fn size(text: &str) -> Result<u64, &'static str> {
    let text = text.to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.strip_suffix("IB").or(unit.strip_suffix('B')).unwrap_or(unit);
    let power = ["", "K", "M", "G", "T"].into_iter().zip(0..).find(|&(known, _)| known == unit);
    let bytes =
        number.trim().parse::<f64>().ok().zip(power).map(|(n, (_, p))| n * 1024_f64.powi(p));
    let bytes = bytes.map(|bytes| bytes as u64).filter(|&bytes| bytes >= 1 << 20);
    bytes.ok_or("give a size of at least 1M, such as 500M or 2G")
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn sizes_have_several_spellings() {
        for text in ["1536M", "1.5G", "1.5g", "1536 MiB", "1536mb", "1610612736"] {
            assert_eq!(size(text), Ok(1536 << 20), "{text}");
        }
        for text in ["", "500", "0G", "-2G", "G", "2X", "2GG", "nan", "inf", "1e9", "2é"] {
            assert!(size(text).is_err(), "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn a_size_is_read_exactly_or_refused(megabytes in 1..1_u64 << 30, rest in "\\PC{0,3}") {
            let expected = megabytes << 20;
            prop_assert_eq!(size(&format!("{megabytes}M")), Ok(expected));
            let read = size(&format!("{megabytes}M{rest}"));
            prop_assert!(read.is_err() || read == Ok(expected));
        }
    }
}
