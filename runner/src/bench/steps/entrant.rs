//! One solver in a benchmark: its samples so far, and those of what it is compared with.

use crate::bench::flame::Node;
use crate::bench::{Change, Measurement, Ranked, schedule};
use crate::exec::measured::{Heap, Samples};
use crate::exec::{Conditions, Executable, Executor, Job};
use crate::failure::Result;
use crate::puzzle::outcome::{NoAnswer, Run};
use crate::puzzle::{Part, SolverId};
use crate::run::cases::Case;
use crate::term::Progress;
use std::path::PathBuf;
use std::time::Duration;

pub struct Entrant<'a> {
    pub run: Run,
    twin: Option<Run>,
    /// How long its first run took.
    pub cost: Duration,
    case: &'a Case,
    conditions: Conditions,
    pub host: &'a Executable,
    /// The host's digest.
    program: String,
    samples: Vec<Samples>,
    failure: Option<NoAnswer>,
    stored: Option<&'a Measurement>,
    /// The baseline's executable, and its samples of today. It is dropped if it fails.
    predecessor: Option<(Executable, Vec<Samples>)>,
}

impl<'a> Entrant<'a> {
    pub fn new(
        run: Run,
        twin: Option<Run>,
        case: &'a Case,
        host: &'a Executable,
        program: String,
    ) -> Self {
        let cost = run.time().unwrap_or_default();
        let generator = run.outcome.as_ref().map_or(Duration::ZERO, |solved| solved.generator);
        let only_sample = schedule::is_too_slow_to_repeat(cost)
            .then(|| Samples::of_one_call(generator, cost - generator));
        Self {
            cost,
            conditions: case.conditions_for(run.solver.part),
            run,
            twin,
            case,
            host,
            program,
            samples: Vec::from_iter(only_sample),
            failure: None,
            stored: None,
            predecessor: None,
        }
    }

    /// What baselines call it. A solver of both parts is the same whichever was asked for.
    pub fn id(&self) -> SolverId {
        let solver = self.run.solver.clone();
        if solver.both { SolverId { part: Part::One, ..solver } } else { solver }
    }

    /// `executable` is the one that `stored` was measured with, if it is still there.
    pub fn compare_with(&mut self, stored: &'a Measurement, executable: Option<PathBuf>) {
        let is_worth_it =
            schedule::rounds(self.cost) > 0 && stored.deserves_rerun(&self.program, self.cost);
        let executable = executable.filter(|_| is_worth_it);
        self.predecessor =
            executable.map(|path| (Executable { path, ..self.host.clone() }, Vec::new()));
        self.stored = Some(stored);
    }

    pub fn job(&self) -> Job<'_> {
        let (solver, input) = (&self.run.solver, &self.case.input.path);
        Job { executable: self.host, solver, input, conditions: &self.conditions }
    }

    pub fn failure(&self) -> Option<&NoAnswer> {
        self.failure.as_ref()
    }

    /// One process for the solver, and one for its predecessor.
    pub fn take_turn(&mut self, executor: &Executor, status: &dyn Progress) -> Result<()> {
        if self.failure.is_some() {
            return Ok(());
        }
        let predecessor = self.predecessor.take();
        let sample = |executable: &Executable| {
            let job = Job { executable, ..self.job() };
            executor.sample(job, schedule::SLICE, &mut *status.mute(job.solver))
        };
        let sample_old = || {
            let (host, mut samples) = predecessor?;
            samples.push(sample(&host).ok()?.ok()?);
            Some((host, samples))
        };
        // Processes tend to alternate between cores, one of which may be the busier. So the order
        // changes too, in a sequence that has no period: that of Thue and Morse.
        let (new, old) = if self.samples.len().count_ones().is_multiple_of(2) {
            (sample(self.host)?, sample_old())
        } else {
            let old = sample_old();
            (sample(self.host)?, old)
        };
        self.predecessor = old;
        match new {
            Ok(samples) => self.samples.push(samples),
            Err(NoAnswer { cause, message, .. }) => {
                let message = format!("when it was called again and again, {message}");
                self.failure = Some(NoAnswer::new(cause, message));
            }
        }
        Ok(())
    }

    /// Whether more pairs than the usual could settle its comparison.
    pub fn needs_another_turn(&self) -> bool {
        self.failure.is_none()
            && self.samples.len() < schedule::PATIENCE * schedule::rounds(self.cost)
            && self
                .rerun(None)
                .is_some_and(|old| Change::is_in_doubt(&old, &self.measurement(None)))
    }

    pub fn ranked(&self, heap: Option<Heap>, flame: Option<Node>) -> Ranked {
        let measurement = self.measurement(heap);
        let change = match self.rerun(heap) {
            Some(old) => Some(Change::side_by_side(&old, &measurement)),
            None => self.stored.map(|old| Change::over_time(old, &measurement)),
        };
        Ranked { run: self.run.clone(), twin: self.twin.clone(), measurement, change, heap, flame }
    }

    fn measurement(&self, heap: Option<Heap>) -> Measurement {
        self.measure(&self.program, &self.samples, heap)
    }

    fn rerun(&self, heap: Option<Heap>) -> Option<Measurement> {
        Some(self.measure(&self.stored?.program, &self.predecessor.as_ref()?.1, heap))
    }

    fn measure(&self, program: &str, samples: &[Samples], heap: Option<Heap>) -> Measurement {
        Measurement::new(self.id(), self.case.input.key.clone(), program.to_owned(), samples, heap)
    }
}
