//! Runs a program of the player's `#[test]`s.

use super::job::Conditions;
use super::limits::Limits;
use super::streams::Observer;
use super::supervise::{self, Ending};
use super::{Executor, environment, explain};
use crate::failure::{Exit, OnFile, Result};
use crate::os::process;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// What the harness exits with when a test has failed.
const TEST_FAILED: i32 = 101;

pub struct Harness {
    pub path: PathBuf,
    /// Where it runs.
    pub folder: PathBuf,
    /// What `cargo test` would set.
    pub environment: Vec<(String, OsString)>,
}

impl Executor<'_> {
    /// The names of the tests that the harness's `arguments` select.
    pub fn list_tests(&self, tests: &Harness, arguments: &[String]) -> Result<Vec<String>> {
        let output = command(tests, arguments, "--list").output();
        let output = output.on_file(Exit::Project, "run", &tests.path)?;
        if !output.status.success() {
            let hint =
                "after `--`, give what `cargo test --` takes, such as a filter or --nocapture";
            let failure = Exit::Usage.because("the tests could not be listed", hint);
            return Err(failure.with_details(String::from_utf8_lossy(&output.stderr)));
        }
        let listing = String::from_utf8_lossy(&output.stdout);
        Ok(listing.lines().filter_map(|line| line.strip_suffix(": test")).map(Into::into).collect())
    }

    /// Runs the tests with just these `names`, and says why if they did not all pass.
    pub fn run_tests(
        &self,
        tests: &Harness,
        arguments: &[String],
        names: &[String],
        observer: &mut dyn Observer,
    ) -> Result<Option<String>> {
        let mut command = command(tests, arguments, "--exact");
        command.args(names);
        let limits = Limits::new(self.timeout, self.memory_limit, None);
        let ending = supervise::supervise(command, limits, observer);
        Ok(match ending.on_file(Exit::Project, "run", &tests.path)? {
            Ending::Exited { status, .. } if status.success() => None,
            Ending::Exited { status, .. } if status.code() == Some(TEST_FAILED) => {
                Some("a test failed".to_owned())
            }
            ending => Some(format!("a test {}", explain::describe(&ending, self.timeout, "").1)),
        })
    }
}

/// The harness refuses a `flag` that it is given twice.
fn command(tests: &Harness, arguments: &[String], flag: &str) -> Command {
    let mut command = process::command(&tests.path);
    command.arg(flag).args(arguments.iter().filter(|argument| *argument != flag));
    command.current_dir(&tests.folder).stdin(Stdio::null());
    environment::set(&mut command, &tests.environment, &Conditions::default());
    command
}
