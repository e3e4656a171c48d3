//! Finds the player's line for a panic inside the standard library, such as an overflow in `sum()`.
//!
//! Debug info would slow every edit, so the solver is built with it and run again only then.

use super::job::{Executable, Job};
use super::streams::{Observer, Stream};
use super::{Executor, Returned};
use crate::os::path::without_parents;
use crate::puzzle::outcome::Cause;
use std::io;
use std::time::Duration;

/// A solver that took longer is not run again.
const LONGEST_RUN: Duration = Duration::from_secs(15);

/// Enough of standard error for a backtrace.
const MOST_BYTES: usize = 1 << 20;

/// The place that `message` names, if that is in the standard library.
fn place_in_std(message: &str) -> Option<&str> {
    let (place, _) = message.split_once("panicked at ")?.1.split_once(": ")?;
    let path = place.replace('\\', "/");
    let mut crates = ["core", "alloc", "std"].into_iter();
    crates.any(|name| path.contains(&format!("library/{name}/src/"))).then_some(place)
}

impl Executor<'_> {
    /// Adds the player's line to what `job` has `returned` after `time`, where it lacks one.
    pub fn add_own_line(&self, job: Job, returned: &mut Returned, time: Duration) {
        let mut found = None;
        for failed in returned.0.iter_mut().filter_map(|outcome| outcome.as_mut().err()) {
            let place = place_in_std(&failed.message).filter(|_| failed.cause == Cause::Panic);
            let Some(place) = place else { continue };
            failed.message = match found.get_or_insert_with(|| self.own_line(job, time)) {
                Some(own) => failed.message.replacen(place, &format!("{own}, inside {place}"), 1),
                None => {
                    format!("{}; RUST_BACKTRACE=1 with --profile shows your line", failed.message)
                }
            };
        }
    }

    fn own_line(&self, job: Job, time: Duration) -> Option<String> {
        let host = (time < LONGEST_RUN).then(|| job.executable.host.with_debug_info())?.ok()?;
        let executable =
            &Executable { path: host.executable.clone(), host, ..job.executable.clone() };
        let mut conditions = job.conditions.clone();
        conditions.environment.push(("RUST_BACKTRACE".into(), "full".into()));
        conditions.time_limit = Some(2 * LONGEST_RUN);
        let mut errors = Errors(Vec::new());
        self.call(Job { executable, conditions: &conditions, ..job }, &mut errors).ok()?;
        let own = |line: &str| {
            let place = line.trim_start().strip_prefix("at ")?;
            let (file, position) = place.split_at(place.rfind(".rs:")? + ".rs".len());
            let file = without_parents(&executable.host.workspace().join(file));
            executable
                .host
                .files_read
                .contains(&file)
                .then(|| format!("{}{position}", file.display()))
        };
        String::from_utf8_lossy(&errors.0).lines().find_map(own)
    }
}

/// Keeps the end of standard error.
struct Errors(Vec<u8>);

impl Observer for Errors {
    fn output(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        self.0.extend(bytes.iter().filter(|_| stream == Stream::Err));
        if self.0.len() > 2 * MOST_BYTES {
            self.0.drain(..MOST_BYTES);
        }
        Ok(())
    }

    fn tick(&mut self, _: Duration) {}
}
