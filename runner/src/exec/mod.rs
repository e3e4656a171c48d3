//! Runs one solver in one process, and says what came of it.

mod environment;
mod events;
mod explain;
mod harness;
mod job;
mod launch;
mod limits;
pub mod measured;
mod program;
mod readings;
mod sample;
mod setting;
mod streams;
mod supervise;
mod trace;

pub use harness::Harness;
pub use job::{Conditions, Executable, Job, Program};
pub use launch::{Launch, shell_word};
pub use readings::{Reading, Readings};
pub use streams::{Observer, Stream};

use crate::failure::{Exit, OnFile, Result};
use crate::os::process;
use crate::puzzle::Part;
use crate::puzzle::outcome::{NoAnswer, Outcome};
use events::Events;
use limits::{Excess, Limits};
use program::ProgramRun;
use std::path::Path;
use std::time::Duration;
use supervise::Ending;

/// What all the solvers of one command are run with.
pub struct Executor<'a> {
    pub caller: &'a dyn Caller,
    pub scratch: &'a Path,
    pub timeout: Option<Duration>,
    /// In bytes. Without one, a solver is ended before it exhausts the machine.
    pub memory_limit: Option<u64>,
}

/// Gets a solver's answers. The tests of the steps have a fake.
pub trait Caller: Sync {
    fn call(&self, executor: &Executor, job: Job, observer: &mut dyn Observer) -> Result<Returned>;
}

/// Gives each call a process of its own.
pub struct OwnProcess;

impl Caller for OwnProcess {
    fn call(&self, executor: &Executor, job: Job, observer: &mut dyn Observer) -> Result<Returned> {
        if let Some(program) = executor.program_run(job) {
            return Ok(Returned(program.outcomes(&program.run(observer)?)));
        }
        let solved = executor.execute(job, None, observer, |events| events.answers(job.solver))?;
        Ok(Returned(solved.unwrap_or_else(|failed| vec![Err(failed)])))
    }
}

/// What one call of a solver gave: one outcome, or one for each part.
#[derive(Clone)]
pub struct Returned(pub Vec<Outcome>);

impl Returned {
    pub fn for_part(&self, part: Part) -> Outcome {
        self.0[if part == Part::One { 0 } else { self.0.len() - 1 }].clone()
    }

    /// Adds what was found out about its failures.
    pub fn explain(&mut self, cause: &str) {
        for failed in self.0.iter_mut().filter_map(|outcome| outcome.as_mut().err()) {
            failed.message += &format!("; {cause}");
        }
    }
}

impl Executor<'_> {
    /// The answer for the solver's own part.
    pub fn run(&self, job: Job, observer: &mut dyn Observer) -> Result<Outcome> {
        Ok(self.call(job, observer)?.for_part(job.solver.part))
    }

    /// As [`Self::run`], with both answers of a solver that gives both.
    pub fn call(&self, job: Job, observer: &mut dyn Observer) -> Result<Returned> {
        self.caller.call(self, job, observer)
    }

    /// Fails if the job is of a program that would not read the job's input.
    pub fn require_reading(&self, job: Job) -> Result<()> {
        self.program_run(job).map_or(Ok(()), |program| program.feed().map(drop))
    }

    fn program_run<'a>(&'a self, job: Job<'a>) -> Option<ProgramRun<'a>> {
        let time_limit = limits::tighter(self.timeout, job.conditions.time_limit);
        let program = job.executable.program.as_ref()?;
        let Self { scratch, memory_limit, .. } = *self;
        Some(ProgramRun { job, program, scratch, time_limit, memory_limit })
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
        let mut command = process::command(&job.executable.path);
        command.args(job.executable.arguments(job.solver, job.input)).arg(file.path());
        command.args(measure.map(sample::Measure::argument));
        command.current_dir(&job.executable.folder);
        environment::set(&mut command, &job.executable.host.environment, job.conditions);

        let once = limits::tighter(self.timeout, job.conditions.time_limit);
        // A process that measures calls the solver several times.
        let allowance = measure.map_or(Duration::ZERO, sample::Measure::allowance);
        let time = once.map(|once| once.saturating_add(allowance));
        let limits = Limits::new(time, self.memory_limit, job.conditions.memory_limit);
        let ending = supervise::supervise(command, limits, observer);
        let ending = ending.on_file(Exit::Project, "run", &job.executable.path)?;

        let events = std::fs::read(file.path()).on_file(Exit::Project, "read", file.path())?;
        let events = Events::parse(&events);
        let is_too_large = matches!(ending, Ending::Stopped(Excess::Memory(_)));
        let result = read(&events).filter(|_| !is_too_large);
        Ok(result.ok_or_else(|| explain::of_host(&events, &ending, once, job.executable)))
    }
}
