//! Runs a day's own program, and reads its answers from what it prints.

use super::job::{Job, Program};
use super::limits::Limits;
use super::measured::Samples;
use super::streams::{Observer, Stream};
use super::supervise::{self, Ending};
use super::{environment, explain};
use crate::os::{files, process};
use crate::puzzle::Part;
use crate::puzzle::outcome::{Answer, Cause, NoAnswer, Outcome};
use crate::puzzle::printed::{Candidates, Printed, Recording, Transcript};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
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

/// What a program is given in the place of its own input.
#[derive(Clone, Copy)]
enum Feed<'a> {
    /// It runs in the player's folder, on the file that is there.
    Own,
    /// It runs in a stand-in for that folder, which has this file or none.
    Other(Option<&'a Path>),
}

pub struct Finished {
    ending: Ending,
    time: Duration,
    streams: [Recording; 2],
}

impl ProgramRun<'_> {
    fn is_on_own_input(&self) -> bool {
        let own = crate::os::path::real(&self.program.input_places[0]);
        own.is_ok_and(|own| own == self.job.input) || self.job.conditions.is_real_input
    }

    /// Whether it would run on the job's input. Without that input it must fail, or say something
    /// else than with it.
    pub fn takes_input(&self) -> io::Result<bool> {
        Ok(self.is_on_own_input() || self.takes_other_input()?)
    }

    fn takes_other_input(&self) -> io::Result<bool> {
        if let Some(&known) = self.program.takes_other_input.get() {
            return Ok(known);
        }
        let is_inside = |path: &PathBuf| path.starts_with(&self.program.root);
        let is_fixed = self.program.embeds_input || self.program.misses_fixed_input;
        let takes = !is_fixed && self.program.input_places.iter().all(is_inside) && {
            let without = self.start(Feed::Other(None), Some(TIME_WITHOUT_INPUT), None)?;
            match without.ending {
                Ending::Exited { status, .. } if status.success() => {
                    let with =
                        self.start(Feed::Other(Some(self.job.input)), self.time_limit, None)?;
                    self.gist(&with) != self.gist(&without)
                }
                // A program that failed after it had answered did not miss the input.
                Ending::Exited { .. } => self.answers(&without).iter().all(Result::is_err),
                _ => false,
            }
        };
        Ok(*self.program.takes_other_input.get_or_init(|| takes))
    }

    /// Its answers, or else its output without the times.
    fn gist(&self, finished: &Finished) -> Vec<String> {
        let answers: Vec<_> =
            self.answers(finished).into_iter().flatten().map(|it| it.answer).collect();
        let said =
            || finished.streams.iter().flat_map(|it| crate::puzzle::printed::timeless(&it.text()));
        if answers.is_empty() { said().collect() } else { answers }
    }

    /// `None` if it would not run on the job's input.
    pub fn run(&self, observer: &mut dyn Observer) -> io::Result<Option<Finished>> {
        let is_in_place = crate::os::path::real(&self.program.input_places[0])
            .is_ok_and(|it| it == self.job.input);
        let feed = match is_in_place {
            false if self.takes_other_input()? => Feed::Other(Some(self.job.input)),
            // What was repaired for this run is then read as it is.
            _ if self.is_on_own_input() => Feed::Own,
            _ => return Ok(None),
        };
        self.start(feed, self.time_limit, Some(observer)).map(Some)
    }

    /// Times the whole process, again and again for a `slice`.
    pub fn sample(
        &self,
        slice: Duration,
        observer: &mut dyn Observer,
    ) -> io::Result<Result<Samples, NoAnswer>> {
        let (start, mut times) = (Instant::now(), Vec::new());
        while times.is_empty() || start.elapsed() < slice {
            let finished = self.run(observer)?.ok_or(io::ErrorKind::InvalidInput)?;
            if let Some(failure) = finished.failure(self.time_limit) {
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
        feed: Feed,
        time_limit: Option<Duration>,
        observer: Option<&mut dyn Observer>,
    ) -> io::Result<Finished> {
        let Job { executable, solver, conditions, .. } = self.job;
        let stand_in = tempfile::tempdir_in(self.scratch)?;
        let place = |real: &Path| match (feed, real.strip_prefix(&self.program.root)) {
            (Feed::Other(_), Ok(below)) => stand_in.path().join(below),
            _ => real.to_owned(),
        };
        if let Feed::Other(input) = feed {
            fs::create_dir_all(place(&executable.folder))?;
            let examples = self.program.examples.iter().map(|it| (it.as_path(), it));
            let inputs = self.program.input_places.iter().filter_map(|it| Some((input?, it)));
            for (from, to) in examples.chain(inputs) {
                files::refresh(&place(to), fs::read(from)?)?;
            }
        }
        let input = place(&self.program.input_places[0]);
        let mut command = process::command(&executable.path);
        command.args(executable.arguments(solver, &input)).current_dir(place(&executable.folder));
        command.stdin(File::open(&input).map_or(Stdio::null(), Stdio::from));
        environment::set(&mut command, &executable.environment, conditions);
        command.env("CARGO_MANIFEST_DIR", place(&self.program.package));

        let limits = Limits::new(time_limit, self.memory_limit, conditions.memory_limit);
        let mut recorder = Recorder { observer, streams: Default::default() };
        let start = Instant::now();
        let ending = supervise::supervise(command, limits, &mut recorder)?;
        Ok(Finished { ending, time: start.elapsed(), streams: recorder.streams })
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
        let failure = finished.failure(self.time_limit);
        let is_other_input = self.program.reads_instead.as_ref().filter(|_| self.is_on_own_input());
        if is_other_input.is_some()
            || (failure.is_some() && answers.last().is_some_and(Result::is_ok))
        {
            answers.fill(Err(Candidates::default()));
        }
        let message = match is_other_input {
            Some(file) => format!("the program reads {file}, which is not the day's input"),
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

    pub fn failure(&self, time_limit: Option<Duration>) -> Option<NoAnswer> {
        (!self.has_succeeded()).then(|| explain::of_program(&self.ending, time_limit))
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
        self.observer.as_mut().map_or(Ok(()), |it| it.output(stream, bytes))
    }

    fn tick(&mut self, elapsed: Duration) {
        self.observer.iter_mut().for_each(|it| it.tick(elapsed));
    }

    fn is_terminal(&self, _: Stream) -> bool {
        false
    }

    fn step_aside(&mut self) -> bool {
        false
    }
}
