//! Runs a benchmark, and keeps its results to compare later ones with.

mod contest;
mod entrant;
mod readme;
mod sources;

pub use readme::{Readme, Row};

use super::{Baseline, BestOfDay, Programs, Ranked, Results, Setup};
use crate::build::Options;
use crate::failure::{Exit, Result};
use crate::os::{cpu, system};
use crate::puzzle::Day;
use crate::puzzle::outcome::{Cause, NoAnswer, Run};
use crate::run::cases::{Case, Policy};
use crate::run::options;
use crate::run::solving::Solving;
use crate::run::tasks::{Purpose, Task};
use crate::session::context::Context;
use contest::Contest;
use std::collections::BTreeSet;
use std::time::Duration;

pub struct BenchOptions {
    pub solve: options::RunOptions,
    /// The baseline to compare with, in place of the last run.
    pub baseline: Option<String>,
    pub save_baseline: Option<String>,
    pub flame: bool,
}

/// A benchmark whose baselines are known to open.
pub struct Benchmark<'a> {
    context: &'a Context,
    settings: &'a BenchOptions,
    last: Baseline,
    named: Option<Baseline>,
    to_save: Option<Baseline>,
}

pub struct Findings {
    pub results: Results,
    /// The runs of the solvers that were not measured.
    pub unranked: Vec<Run>,
    /// The days of which a part is written, but has no variant that was measured.
    pub incomplete: BTreeSet<Day>,
    pub exit: Exit,
}

impl<'a> Benchmark<'a> {
    /// Does all that can fail before the long work.
    pub fn prepare(context: &'a Context, settings: &'a BenchOptions) -> Result<Self> {
        if settings.flame && !system::CAN_SAMPLE_STACKS {
            return Err(Exit::Usage.because(
                "--flame works only on Linux, on x86-64 and 64-bit ARM",
                "use the profiler samply: `cargo aoc --profile` prints the command of each solver, \
                 which you can put after `samply record`",
            ));
        }
        let home = context.home();
        let (named, to_save) = (settings.baseline.as_deref(), settings.save_baseline.as_deref());
        Ok(Self {
            context,
            settings,
            last: Baseline::open(&home, None)?,
            named: named.map(|name| Baseline::open_saved(&home, name)).transpose()?,
            to_save: to_save.map(|name| Baseline::open(&home, Some(name))).transpose()?,
        })
    }

    pub fn run(&self) -> Result<Findings> {
        let BenchOptions { solve: asked, flame, .. } = self.settings;
        let mut solve = asked.clone();
        solve.build.debug_info |= flame;
        let mut solving = Solving::build(self.context, &solve, Purpose::Benchmark, solve.all)?;
        // A flame graph needs the build of `--profile`, but not the commands that it prints.
        solving.solve = asked;
        let mut plan = solving.plan(Policy::InputOrExamples)?;
        // Times on different inputs cannot be ranked.
        plan.dedup_by_key(|(task, _)| task.day);
        let mut runs = solving.run_all(&plan, |_, _| {})?;
        fail_changing_answers(&solving, &plan, &mut runs)?;

        // Nor does it change the code, so its times compare with those of a plain benchmark.
        let profile = Options { for_benchmark: true, ..asked.build.clone() }.mode();
        let (compiler, features) = solving.built_with.clone();
        if runs.iter().any(Run::is_of_program) {
            self.context
                .listener
                .note_once("a program is timed as a whole process, from its start to its end");
        }
        let setup = Setup { cpu: cpu::name(), compiler, profile, features };
        let contest = Contest {
            solving: &solving,
            baseline: self.named.as_ref().unwrap_or(&self.last),
            setup: &setup,
            programs: &Programs { folder: &self.context.home() },
            with_flames: *flame,
        };
        let ranked = contest.hold(&plan, &mut runs)?;

        let measured = || ranked.iter().flat_map(Ranked::runs).map(|run| &run.solver);
        let has_time = |run: &Run| measured().any(|solver| solver.is_same_part(&run.solver));
        let is_missing = |run: &&Run| !has_time(run) && !run.is_stub();
        let incomplete = runs.iter().filter(is_missing).map(|run| run.solver.day).collect();
        let exit = solving.conclude(&runs);
        runs.retain(|run| !measured().any(|solver| *solver == run.solver));
        runs.extend(solving.unbuilt_runs());
        let (year, baseline) = (solving.store.year, self.settings.baseline.clone());
        let wiring = sources::wiring(&self.context.project, year);
        let fastest = Ranked::by_day(&ranked).map(|day| BestOfDay::of(day, &wiring).total_nanos());
        let results = Results { year, setup, baseline, fastest_nanos: fastest.sum(), ranked };
        Ok(Findings { results, unranked: runs, incomplete, exit })
    }

    /// Makes `results` the last run, and the baseline that was asked for.
    pub fn save(&self, results: &Results) -> Result<()> {
        let measurements: Vec<_> =
            results.ranked.iter().map(|ranked| ranked.measurement.clone()).collect();
        for baseline in std::iter::once(&self.last).chain(&self.to_save) {
            baseline.save(&results.setup, &measurements)?;
        }
        Programs { folder: &self.context.home() }.prune();
        Ok(())
    }
}

/// Such a solver does other work each time, and cannot always be right.
fn fail_changing_answers(
    solving: &Solving,
    plan: &[(&Task, Case)],
    runs: &mut [Run],
) -> Result<()> {
    for (task, case) in plan {
        let mut cost = Duration::MAX;
        for run in runs.iter_mut().filter(|run| run.solver.day == task.day) {
            // A call for both parts has its time in the first of its runs.
            cost = run.time().filter(|_| !run.is_timed_with_part_one()).unwrap_or(cost);
            if let Some(message) = solving.changing_answer(task, case, run, cost)? {
                run.outcome = Err(NoAnswer::new(Cause::Error, message));
            }
        }
    }
    Ok(())
}
