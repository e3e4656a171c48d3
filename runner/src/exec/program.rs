//! Runs a day's own program, and reads its answers from what it prints.

use super::events::Events;
use super::job::{Job, Program};
use super::limits::Limits;
use super::measured::Samples;
use super::setting::{Feed, Setting, fixed_input};
use super::streams::{Observer, Stream};
use super::supervise::{self, Ending};
use super::{environment, explain};
use crate::failure::{Exit, OnFile, Result};
use crate::os::{path, process};
use crate::puzzle::Part;
use crate::puzzle::outcome::{Answer, Cause, NoAnswer, Outcome};
use crate::puzzle::printed::{Candidates, Printed, Recording, Transcript, timeless};
use std::fs::File;
use std::io;
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

/// A program that needs longer than this without any input is taken to have its own.
const TIME_WITHOUT_INPUT: Duration = Duration::from_secs(2);

/// One job of a program, with all that starting it takes.
pub struct ProgramRun<'a> {
    pub job: Job<'a>,
    pub program: &'a Program,
    pub scratch: &'a Path,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
}

pub struct Finished {
    ending: Ending,
    time: Duration,
    streams: [Recording; 2],
    /// What a host has reported, if it was one.
    events: Option<Events>,
}

impl ProgramRun<'_> {
    fn is_in_place(&self) -> bool {
        path::real(&self.program.input_places[0]).is_ok_and(|own| own == self.job.input)
    }

    fn is_on_own_input(&self) -> bool {
        self.is_in_place() || self.job.conditions.is_real_input
    }

    /// How it is given the job's input. This fails if it would not run on that.
    pub fn feed(&self) -> Result<Feed<'_>> {
        let other = Feed::Other(Some(self.job.input));
        let needs_stage = self.job.executable.host.needs_stage(&self.program.input_places);
        match self.is_on_own_input() {
            true if needs_stage => Ok(other),
            true if self.is_in_place() => Ok(Feed::Own),
            _ if self.takes_other_input()? => Ok(other),
            // What was repaired for this run is then read as it is.
            true => Ok(Feed::Own),
            false => Err(fixed_input(self.job)),
        }
    }

    /// A repaired input and an example would otherwise undo each other's builds.
    fn setting(&self, feed: Feed) -> Result<Setting> {
        let name = if self.is_on_own_input() { "own" } else { "other" };
        Setting::new(self.job, self.program, feed, name)
    }

    /// Without the input it must fail, or say something else than with it.
    fn takes_other_input(&self) -> Result<bool> {
        if let Some(&known) = self.program.takes_other_input.get() {
            return Ok(known);
        }
        let trial = || {
            // A build script may miss it.
            let Ok(setting) = self.setting(Feed::Other(None)) else { return Ok(true) };
            let without = self.start(&setting, Some(TIME_WITHOUT_INPUT), None)?;
            drop(setting);
            Ok(match without.ending {
                Ending::Exited { status, .. } if status.success() => {
                    let setting = self.setting(Feed::Other(Some(self.job.input)))?;
                    self.gist(&self.start(&setting, self.time_limit, None)?) != self.gist(&without)
                }
                // A program that failed after it had answered did not miss the input.
                Ending::Exited { .. } => self.answers(&without).iter().all(Result::is_err),
                _ => false,
            })
        };
        let takes = self.program.source_with_input.is_none()
            && (self.job.executable.host.embeds(&self.program.input_places) || trial()?);
        Ok(*self.program.takes_other_input.get_or_init(|| takes))
    }

    /// Its answers, or else its output without the times.
    fn gist(&self, finished: &Finished) -> Vec<String> {
        let mut answers: Vec<_> =
            self.answers(finished).into_iter().flatten().map(|printed| printed.answer).collect();
        let returned = finished.events.iter().flat_map(|events| events.all("answer"));
        answers.extend(returned.map(String::from));
        let said = || finished.streams.iter().flat_map(|stream| timeless(&stream.text()));
        if answers.is_empty() { said().collect() } else { answers }
    }

    pub fn run(&self, observer: &mut dyn Observer) -> Result<Finished> {
        let setting = self.setting(self.feed()?)?;
        let finished = self.start(&setting, self.time_limit, Some(observer))?;
        if let Some(stage) = setting.stage.as_ref().filter(|_| self.is_on_own_input()) {
            stage.hand_over_writes().on_file(Exit::Project, "write in", &self.program.package)?;
        }
        Ok(finished)
    }

    /// Times the whole process, again and again for a `slice`.
    pub fn sample(
        &self,
        slice: Duration,
        observer: &mut dyn Observer,
    ) -> Result<Result<Samples, NoAnswer>> {
        let setting = self.setting(self.feed()?)?;
        let (start, mut times) = (Instant::now(), Vec::new());
        while times.is_empty() || start.elapsed() < slice {
            let finished = self.start(&setting, self.time_limit, Some(observer))?;
            if let Some(failure) = self.failure(&finished) {
                return Ok(Err(failure));
            }
            times.push(finished.time.as_nanos() as f64);
        }
        Ok(Ok(Samples {
            cold_generator: 0.0,
            cold_solver: times[0],
            generator: vec![0.0],
            solver: times,
            waited: 0.0,
        }))
    }

    fn start(
        &self,
        setting: &Setting,
        time_limit: Option<Duration>,
        observer: Option<&mut dyn Observer>,
    ) -> Result<Finished> {
        let Job { executable, solver, conditions, .. } = self.job;
        let is_host = !executable.readings.all.is_empty();
        let report = is_host.then(|| tempfile::NamedTempFile::new_in(self.scratch)).transpose();
        let report = report.on_file(Exit::Project, "write in", self.scratch)?;
        let mut command = process::command(&setting.executable);
        let input = if is_host { self.job.input } else { &setting.input };
        command
            .args(executable.arguments(solver, input))
            .args(report.iter().map(|file| file.path()));
        command.current_dir(&setting.folder);
        command.stdin(File::open(&setting.input).map_or(Stdio::null(), Stdio::from));
        environment::set(&mut command, &executable.host.environment, conditions);
        command.env("CARGO_MANIFEST_DIR", &setting.package);

        let limits = Limits::new(time_limit, self.memory_limit, conditions.memory_limit);
        let mut recorder = Recorder { observer, streams: Default::default() };
        let start = Instant::now();
        let ending = supervise::supervise(command, limits, &mut recorder);
        let ending = ending.on_file(Exit::Project, "run", &setting.executable)?;
        let time = start.elapsed();
        let events = report.map(|file| Events::parse(&std::fs::read(file).unwrap_or_default()));
        Ok(Finished { ending, time, streams: recorder.streams, events })
    }

    fn failure(&self, finished: &Finished) -> Option<NoAnswer> {
        let (ending, executable) = (&finished.ending, self.job.executable);
        (!finished.has_succeeded()).then(|| match &finished.events {
            Some(events) => explain::of_host(events, ending, self.time_limit, executable),
            None => explain::of_program(ending, self.time_limit, executable),
        })
    }

    fn parts(&self) -> Vec<Part> {
        if self.job.solver.both { Part::BOTH.into() } else { vec![self.job.solver.part] }
    }

    /// For each of its parts.
    fn answers(&self, finished: &Finished) -> Vec<Result<Printed, Candidates>> {
        let [out, errors] = finished.streams.each_ref().map(Recording::text);
        let (day, parts, is_whole) = (self.job.solver.day, &self.parts(), finished.has_succeeded());
        let transcript = Transcript { day, parts, out: &out, errors: &errors, is_whole };
        transcript.read(self.program.answer.as_ref())
    }

    /// One for each of its parts. Where it failed in part 2, what it had said of part 1 stands.
    pub fn outcomes(&self, finished: &Finished) -> Vec<Outcome> {
        let mut answers = self.answers(finished);
        let failure = self.failure(finished);
        let takes_argument =
            || !self.program.arguments.is_empty() && self.takes_other_input().unwrap_or(false);
        let is_other_input = self
            .program
            .reads_instead
            .as_ref()
            .filter(|_| self.is_on_own_input() && !takes_argument());
        let returned = finished.events.as_ref().and_then(|events| events.answers(self.job.solver));
        if let Some(returned) = returned.filter(|_| is_other_input.is_none()) {
            return returned;
        }
        if is_other_input.is_some()
            || (failure.is_some() && answers.last().is_some_and(Result::is_ok))
        {
            answers.fill(Err(Candidates::default()));
        }
        let message = match is_other_input {
            Some(file) => format!(
                "the program reads {file}, which is not the day's input; mend that, or set `input` or `args` in aoc.toml"
            ),
            None if self.program.answer.is_some() => {
                "`answer` in aoc.toml does not match just one line for the part".to_owned()
            }
            None => "its output does not plainly name an answer".to_owned(),
        };
        let outcome = |answer: Result<Printed, Candidates>| match answer {
            Ok(printed) => Ok(Answer::printed(printed).solved_in(finished.time)),
            Err(candidates) => Err(failure.clone().unwrap_or_else(|| NoAnswer {
                cause: Cause::Unread(finished.time),
                message: message.clone(),
                candidates,
            })),
        };
        answers.into_iter().map(outcome).collect()
    }
}

impl Finished {
    fn has_succeeded(&self) -> bool {
        matches!(&self.ending, Ending::Exited { status, .. } if status.success())
    }
}

/// Keeps what passes to the observer. Both streams are pipes, as a terminal would merge them.
struct Recorder<'a> {
    observer: Option<&'a mut dyn Observer>,
    streams: [Recording; 2],
}

impl Observer for Recorder<'_> {
    fn output(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        self.streams[usize::from(stream == Stream::Err)].push(bytes);
        self.observer.as_mut().map_or(Ok(()), |observer| observer.output(stream, bytes))
    }

    fn tick(&mut self, elapsed: Duration) {
        self.observer.iter_mut().for_each(|observer| observer.tick(elapsed));
    }
}
