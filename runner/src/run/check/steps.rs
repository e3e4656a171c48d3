//! Holds every solver against its examples and the known answers.

use crate::failure::{Exit, Failure, Result, join};
use crate::puzzle::Year;
use crate::puzzle::oddity::oddity;
use crate::puzzle::outcome::{self, Mark, Run};
use crate::run::cases::{Case, Policy};
use crate::run::options::{Printing, RunOptions};
use crate::run::solving::Solving;
use crate::run::tasks::{Purpose, Task};
use crate::session::context::Context;
use crate::term::Progress;
use std::collections::BTreeSet;
use std::num::NonZeroUsize;

pub struct CheckOptions {
    pub solve: RunOptions,
    /// Keep today's answers as the expected ones, where none is known.
    pub record: bool,
    /// Fail unless every solver was held against a known answer for a real input.
    pub strict: bool,
    pub jobs: NonZeroUsize,
}

impl CheckOptions {
    /// The `runs` as people may see them.
    pub fn shown(&self, runs: &[Run]) -> Vec<Run> {
        let is_public = self.solve.printing == Printing::Never;
        runs.iter().map(|run| if is_public { run.concealed() } else { run.clone() }).collect()
    }
}

pub struct CheckResults {
    pub year: Year,
    pub runs: Vec<Run>,
    /// Placeholders for the solvers of the days that do not build.
    pub unbuilt: Vec<Run>,
    /// How many answers were recorded, and in which file.
    pub recorded: Option<(usize, String)>,
    /// What is wrong beyond single runs.
    pub failures: Vec<Failure>,
    /// The command that could help with one of them.
    pub pointer: Option<String>,
    pub exit: Exit,
}

/// `show` is handed each run as soon as those before it are done.
pub fn check(
    context: &Context,
    settings: &CheckOptions,
    show: impl Fn(Year, &Run, &dyn Progress),
) -> Result<CheckResults> {
    let solve = &settings.solve;
    let all_days = solve.day.is_none() && solve.input.is_none();
    let solving = Solving::build(context, solve, Purpose::Answers, all_days)?;
    let (store, year) = (&solving.store, solving.store.year);
    if settings.record {
        // Better to learn of a damaged file before the work than after it.
        store.answers.read()?;
    }
    let plan = match solving.plan(Policy::Checks) {
        // That it is the only day must not change the exit code.
        Err(failure) if settings.strict && !solve.example => {
            solving.report_failure(&failure);
            Vec::new()
        }
        plan => plan?,
    };
    if plan.is_empty() && solve.example {
        return Err(Exit::Input.because(
            "no example has an expected answer",
            "add one to the example's .toml file: part1 = \"15\"",
        ));
    }
    let runs = solving.run_at_once(&plan, settings.jobs, |run, status| show(year, run, status))?;

    let disagreeing = outcome::by_part(&runs).filter(|variants| outcome::disagree(variants));
    let mut failures: Vec<_> =
        disagreeing.map(|variants| outcome::disagreement(&settings.shown(variants))).collect();
    let recorded = if settings.record { record(&solving, &plan, &runs) } else { Ok(Vec::new()) };
    let recorded = recorded.inspect_err(|failure| failures.push(failure.clone())).ok();
    if settings.strict && !solve.example {
        failures.extend(unanswered(&runs));
        failures.extend(missing_inputs(&solving.tasks, &plan));
        failures.extend(unknown_answers(&runs, recorded.as_deref().unwrap_or_default()));
    }
    let exit =
        failures.iter().map(|failure| failure.exit).fold(solving.exit_with(&runs), Exit::and);
    let recorded = recorded.filter(|_| settings.record);
    let recorded = recorded.map(|runs| (runs.len(), store.root.name_of(&store.answers.path())));
    let (unbuilt, pointer) = (solving.unbuilt_runs(), solving.pointer_to_shrink(&runs));
    Ok(CheckResults { year, unbuilt, runs, recorded, failures, pointer, exit })
}

/// Keeps an answer only if nothing speaks against it: no variant, and no example of its part.
fn record<'a>(solving: &Solving, plan: &[(&Task, Case)], runs: &'a [Run]) -> Result<Vec<&'a Run>> {
    let mut recorded = Vec::new();
    for variants in outcome::by_part(runs).filter(|variants| !variants[0].is_example) {
        let first = &variants[0];
        let is_contested = outcome::disagree(variants)
            || (runs.iter())
                .any(|run| run.solver.is_same_part(&first.solver) && run.complaint().is_some());
        if let Some(answer) = first.answer().filter(|answer| !answer.value().is_empty())
            && let Some((_, case)) = plan.iter().find(|(_, case)| case.input.name == first.input)
            && first.mark == Mark::Unknown
            && !is_contested
            && !solving.is_altered(first.solver.day, case)
        {
            if let Some(reason) = oddity(answer.value()).filter(|_| !answer.is_unread()) {
                let solver = &first.solver;
                solving.context.listener.note(&format!(
                    "the answer of day {} part {} is not recorded, as it {reason}",
                    solver.day, solver.part
                ));
                continue;
            }
            solving.store.answers.update(first.solver.day, &case.input.key, |record| {
                record.part_mut(first.solver.part).recorded = Some(answer.value().to_owned());
            })?;
            recorded.push(first);
        }
    }
    Ok(recorded)
}

fn missing_inputs(tasks: &[Task], plan: &[(&Task, Case)]) -> Option<Failure> {
    let has_input = |task: &Task| {
        plan.iter().any(|(planned, case)| planned.day == task.day && !case.is_example())
    };
    let lacking = tasks.iter().filter(|task| task.is_built() && !has_input(task));
    let days: Vec<_> = lacking.map(|task| task.day).collect();
    let noun = if days.len() == 1 { "day" } else { "days" };
    (!days.is_empty()).then(|| {
        Exit::Answer.because(
            format!("--strict: no real input was checked for {noun} {}", join(&days, ", ")),
            "`cargo aoc unseal` restores sealed inputs, and `cargo aoc sync` downloads them",
        )
    })
}

/// The parts that are unsolved, or whose program names no answer.
fn unanswered(runs: &[Run]) -> Option<Failure> {
    let lacking = runs
        .iter()
        .filter(|run| !run.is_example && run.cause().is_some_and(|cause| !cause.is_failure()));
    let names =
        join(lacking.map(|run| format!("day {} part {}", run.solver.day, run.solver.part)), ", ");
    let message = format!("--strict: no answer was given for {names}");
    (!names.is_empty()).then(|| Exit::Answer.because(message, "solve it, or leave out --strict"))
}

fn unknown_answers(runs: &[Run], recorded: &[&Run]) -> Option<Failure> {
    let is_unknown = |run: &&Run| {
        !run.is_example
            && run.outcome.is_ok()
            && run.mark == Mark::Unknown
            && !recorded.iter().any(|other| other.solver.is_same_part(&run.solver))
    };
    let parts: BTreeSet<_> =
        runs.iter().filter(is_unknown).map(|run| (run.solver.day, run.solver.part)).collect();
    let names = join(parts.iter().map(|(day, part)| format!("day {day} part {part}")), ", ");
    (!parts.is_empty()).then(|| {
        Exit::Answer.because(
            format!("--strict: no answer is known for {names}"),
            "`cargo aoc sync` fetches the answers that the site has accepted, and \
             `cargo aoc check --record` keeps today's",
        )
    })
}
