//! Runs one solver in one host process, and says what came of it.

mod environment;
mod events;
mod sample;
mod supervise;

pub use supervise::{Observer, Stream};

use crate::os::process;
use crate::puzzle::SolverId;
use crate::puzzle::failure::{Exit, OnFile, Result, join};
use crate::puzzle::outcome::{Answer, Cause, NoAnswer, Outcome, Solved};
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
    pub conditions: &'a Conditions,
}

/// What one input asks of the solvers that run on it.
#[derive(Clone, Default)]
pub struct Conditions {
    pub environment: Vec<(String, String)>,
    /// Where the user has set a limit too, the tighter one applies.
    pub time_limit: Option<Duration>,
    /// In bytes. Here too the tighter limit applies.
    pub memory_limit: Option<u64>,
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

    fn execute<T>(
        &self,
        job: Job,
        measure: Option<sample::Measure>,
        observer: &mut dyn Observer,
        read: impl FnOnce(&Events) -> Option<T>,
    ) -> Result<Result<T, NoAnswer>> {
        // A new file each time: a process that an earlier solver left may still hold its own.
        let file = tempfile::NamedTempFile::new_in(self.scratch).on_file(
            Exit::Project,
            "write in",
            self.scratch,
        )?;
        let mut command = process::untrusted(job.host);
        command.arg(job.solver.symbol()).arg(job.input).arg(file.path());
        command.args(measure.map(sample::Measure::argument));
        command.current_dir(self.package_root);
        environment::set(&mut command, &self.environment, job.conditions);
        process::end_with_us(&mut command);

        // A sampling process calls the solver several times.
        let limit = self.timeout.into_iter().chain(job.conditions.time_limit).min();
        let timeout = limit.map(|once| {
            once.saturating_add(measure.map_or(Duration::ZERO, sample::Measure::allowance))
        });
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
        Ok(read(&events).ok_or_else(|| Self::explain(&events, ending, limit)))
    }

    /// Why there is no result.
    fn explain(events: &Events, ending: Ending, limit: Option<Duration>) -> NoAnswer {
        let panics = join(events.all("panic").take(3), "; then ");
        let (cause, what) = match (events.text("error"), ending) {
            // The macros' words for a `None`.
            (Some("generator produce no value" | "runner produce no value"), _) => {
                (Cause::Error, "returned None".to_owned())
            }
            (Some(error), _) => (Cause::Error, format!("returned an error: {error}")),
            (_, Ending::TimedOut) => {
                (Cause::Timeout, format!("timed out after {:?}", limit.unwrap_or_default()))
            }
            (_, Ending::OutputRefused(error)) => {
                (Cause::Crash, format!("was stopped, as its output could not be written: {error}"))
            }
            (_, Ending::Exited { last_words, .. })
                if last_words.contains("has overflowed its stack") =>
            {
                (Cause::Crash, "overflowed its stack; look for endless recursion".to_owned())
            }
            _ if !panics.is_empty() => (Cause::Panic, panics),
            (_, Ending::Exited { status, .. }) => match status.code() {
                Some(code) => {
                    (Cause::Crash, format!("exited with code {code} before it gave an answer"))
                }
                None => (Cause::Crash, format!("was killed by {status}")),
            },
        };
        let stage = if events.text("generated").is_some() { "solver" } else { "generator" };
        NoAnswer { cause, message: format!("the {stage} {what}") }
    }
}
