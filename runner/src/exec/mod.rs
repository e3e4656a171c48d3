//! Runs one solver in one host process, and says what came of it.

mod events;
mod supervise;

pub use supervise::{Observer, Stream};

use crate::failure::{Exit, OnFile, Result, join};
use crate::outcome::{Answer, Failed, Fault, Outcome, Samples, Solved};
use crate::process;
use crate::puzzle::SolverId;
use events::Events;
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;
use supervise::Ending;

/// What all the solvers of one command are run with.
pub struct Executor<'a> {
    pub package_root: &'a Path,
    pub environment: Vec<(String, OsString)>,
    pub scratch: &'a Path,
    pub timeout: Option<Duration>,
}

/// One solver on one input.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub host: &'a Path,
    pub solver: &'a SolverId,
    pub input: &'a Path,
}

impl Executor<'_> {
    pub fn run(&self, job: Job, observer: &mut dyn Observer) -> Result<Outcome> {
        self.execute(job, None, observer, |events| {
            Some(Solved {
                answer: Answer::new(events.text("answer")?.to_owned()),
                generator: events.duration("generated")?,
                runner: events.duration("solved")?,
            })
        })
    }

    /// Times the generator and the solver for a `slice` each.
    pub fn sample(
        &self,
        job: Job,
        slice: Duration,
        observer: &mut dyn Observer,
    ) -> Result<Result<Samples, Failed>> {
        self.execute(job, Some(slice), observer, |events| {
            Some(Samples {
                cold: (events.duration("generated")? + events.duration("solved")?).as_nanos()
                    as f64,
                generator: events.numbers("generator-samples")?,
                solver: events.numbers("solver-samples")?,
            })
        })
    }

    fn execute<T>(
        &self,
        job: Job,
        slice: Option<Duration>,
        observer: &mut dyn Observer,
        read: impl FnOnce(&Events) -> Option<T>,
    ) -> Result<Result<T, Failed>> {
        // A new file each time: a process that an earlier solver left may still hold its own.
        let file = tempfile::NamedTempFile::new_in(self.scratch).on_file(
            Exit::Project,
            "write in",
            self.scratch,
        )?;
        let mut command = process::untrusted(job.host);
        command.arg(job.solver.symbol()).arg(job.input).arg(file.path());
        command.args(slice.map(|slice| slice.as_nanos().to_string()));
        command.current_dir(self.package_root).envs(self.environment.iter().cloned());
        process::end_with_us(&mut command);

        // A sampling process calls the solver several times.
        let timeout = self.timeout.map(|once| once.saturating_add(slice.unwrap_or_default() * 30));
        let ending = supervise::supervise(&mut command, timeout, observer).on_file(
            Exit::Project,
            "run",
            job.host,
        )?;
        let events = Events::parse(&std::fs::read(file.path()).on_file(
            Exit::Project,
            "read",
            file.path(),
        )?);
        Ok(read(&events).ok_or_else(|| self.explain(&events, ending)))
    }

    /// Why there is no result.
    fn explain(&self, events: &Events, ending: Ending) -> Failed {
        let panics = join(events.all("panic").take(3), "; then ");
        let (fault, what) = match (events.text("error"), ending) {
            // The macros' words for a `None`.
            (Some("generator produce no value" | "runner produce no value"), _) => {
                (Fault::Error, "returned None".to_owned())
            }
            (Some(error), _) => (Fault::Error, format!("returned an error: {error}")),
            (_, Ending::TimedOut) => {
                (Fault::Timeout, format!("timed out after {:?}", self.timeout.unwrap_or_default()))
            }
            (_, Ending::OutputRefused(error)) => {
                (Fault::Crash, format!("was stopped, as its output could not be written: {error}"))
            }
            (_, Ending::Exited { last_words, .. })
                if last_words.contains("has overflowed its stack") =>
            {
                (Fault::Crash, "overflowed its stack; look for endless recursion".to_owned())
            }
            _ if !panics.is_empty() => (Fault::Panic, panics),
            (_, Ending::Exited { status, .. }) => match status.code() {
                Some(code) => {
                    (Fault::Crash, format!("exited with code {code} before it gave an answer"))
                }
                None => (Fault::Crash, format!("was killed by {status}")),
            },
        };
        let stage = if events.text("generated").is_some() { "solver" } else { "generator" };
        Failed { fault, message: format!("the {stage} {what}") }
    }
}
