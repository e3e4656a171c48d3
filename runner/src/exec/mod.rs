//! Runs one solver in one host process, and says what came of it.

mod environment;
mod events;
mod explain;
mod limits;
pub mod measured;
mod sample;
mod streams;
mod supervise;

pub use streams::{Observer, Stream};

use crate::failure::{Exit, OnFile, Result};
use crate::os::process;
use crate::puzzle::outcome::{Answer, NoAnswer, Outcome, Solved};
use crate::puzzle::{Part, SolverId};
use events::Events;
use limits::{Excess, Limits};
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
    /// In bytes. Without one, a solver is ended before it exhausts the machine.
    pub memory_limit: Option<u64>,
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

impl Conditions {
    /// For a call that serves two parts, only the limits that both have remain.
    pub fn loosen_to(&mut self, other: &Self) {
        self.time_limit = self.time_limit.zip(other.time_limit).map(|(a, b)| a.max(b));
        self.memory_limit = self.memory_limit.zip(other.memory_limit).map(|(a, b)| a.max(b));
    }
}

/// What one call of a solver gave.
#[derive(Clone)]
pub struct Returned {
    /// One, or one for each part. Never empty.
    answers: Vec<String>,
    generator: Duration,
    runner: Duration,
}

impl Returned {
    pub fn for_part(&self, part: Part) -> Solved {
        let index = if part == Part::One { 0 } else { self.answers.len() - 1 };
        let answer = Answer::new(self.answers[index].clone());
        Solved { answer, generator: self.generator, runner: self.runner }
    }
}

impl Executor<'_> {
    /// The answer for the solver's own part.
    pub fn run(&self, job: Job, observer: &mut dyn Observer) -> Result<Outcome> {
        Ok(self.call(job, observer)?.map(|returned| returned.for_part(job.solver.part)))
    }

    /// As [`Self::run`], with both answers of a solver that gives both.
    pub fn call(
        &self,
        job: Job,
        observer: &mut dyn Observer,
    ) -> Result<Result<Returned, NoAnswer>> {
        self.execute(job, None, observer, |events| {
            let answers: Vec<_> = events.all("answer").map(str::to_owned).collect();
            (answers.len() == 1 + usize::from(job.solver.both)).then_some(Returned {
                answers,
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
        let file = tempfile::NamedTempFile::new_in(self.scratch);
        let file = file.on_file(Exit::Project, "write in", self.scratch)?;
        let mut command = process::command(job.host);
        command.arg(job.solver.symbol()).arg(job.input).arg(file.path());
        command.args(measure.map(sample::Measure::argument));
        command.current_dir(self.package_root);
        environment::set(&mut command, &self.environment, job.conditions);

        let once = limits::tighter(self.timeout, job.conditions.time_limit);
        // A process that measures calls the solver several times.
        let allowance = measure.map_or(Duration::ZERO, sample::Measure::allowance);
        let time = once.map(|once| once.saturating_add(allowance));
        let limits = Limits::new(time, self.memory_limit, job.conditions.memory_limit);
        let ending = supervise::supervise(command, limits, observer);
        let ending = ending.on_file(Exit::Project, "run", job.host)?;

        let events = std::fs::read(file.path()).on_file(Exit::Project, "read", file.path())?;
        let events = Events::parse(&events);
        let is_too_large = matches!(ending, Ending::Stopped(Excess::Memory(_)));
        let result = read(&events).filter(|_| !is_too_large);
        Ok(result.ok_or_else(|| explain::explain(&events, ending, once)))
    }
}
