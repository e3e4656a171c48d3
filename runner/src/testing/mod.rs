//! What the unit tests share.

#[allow(dead_code, reason = "the end-to-end tests use the rest")]
pub mod mock;
pub mod outside;
pub mod player;
mod transcript;

use crate::pass::screen::ShownRun;
use crate::puzzle::outcome::{Answer, Cause, Mark, NoAnswer, Run, Solved};
use crate::puzzle::{Day, Part, Year};
use proptest::test_runner::{Config, RngSeed};
use std::time::Duration;

/// Quick property tests with a fixed seed, so that a failure shows on every run.
pub fn seeded() -> Config {
    Config {
        cases: 128,
        rng_seed: RngSeed::Fixed(25),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn day(number: u8) -> Day {
    number.try_into().unwrap()
}

/// A folder that holds `files`, each a relative path and its text.
pub fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        crate::os::files::replace(&folder.path().join(path), text).unwrap();
    }
    folder
}

/// A run of day 1 on its real input.
pub fn run_giving(part: Part, answer: &str) -> Run {
    let (answer, time) = (Answer::new(answer.to_owned()), Duration::ZERO);
    Run {
        solver: player::solver(1, part),
        input: "day1.txt".to_owned(),
        is_example: false,
        outcome: Ok(Solved { answer, generator: time, runner: time }),
        mark: Mark::Unknown,
    }
}

/// A run of day 1 part 1 that panicked.
pub fn failed_run(message: &str) -> Run {
    let outcome = Err(NoAnswer::new(Cause::Panic, message.to_owned()));
    Run { outcome, ..run_giving(Part::One, "") }
}

pub fn shown_run(run: Run) -> ShownRun {
    ShownRun { year: Year(2022), input_key: "key".to_owned(), checks_solver: false, run }
}
