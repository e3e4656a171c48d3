//! Writes what was detected to `aoc.toml`. A day with both a `main` and functions is run both ways,
//! and becomes functions only if those give the program's answers.

use crate::exec::{Conditions, Job};
use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use crate::os::path::from_here;
use crate::project::layout::settings::{FILE_NAME, RunAs};
use crate::project::layout::written;
use crate::project::plain::Way;
use crate::puzzle::outcome::{Cause, NoAnswer, Outcome};
use crate::puzzle::{Day, Part, Puzzle, Year};
use crate::run::options::{RunOptions, Trial};
use crate::run::solving::Solving;
use crate::run::tasks::Purpose;
use crate::run::tasks::plain::Unit;
use crate::session::context::Context;
use crate::session::fetch;
use crate::term::Progress;
use crate::text;
use std::collections::BTreeMap;
use std::time::Duration;

/// How one day is run from now on.
#[derive(serde::Serialize)]
pub struct AdoptedDay {
    pub year: Year,
    pub day: Day,
    /// `None` if it cannot be run.
    pub run: Option<RunAs>,
    pub remark: String,
    #[serde(skip)]
    trim: bool,
}

pub fn adopt(context: &Context, timeout: Duration, force: bool) -> Result<Vec<AdoptedDay>> {
    let (layout, year) = (&context.project.layout, context.own_store()?.year);
    let path = layout.root.join(FILE_NAME);
    let exists = || {
        let message = format!("{} exists already, and was kept", from_here(&path));
        Exit::Usage.because(message, "edit it, or add --force to write it anew")
    };
    if path.symlink_metadata().is_ok() && !force {
        return Err(exists());
    }
    let (mut days, mut moved) = (Vec::new(), Vec::new());
    let progress = context.listener.progress(Some(layout.puzzles().len()));
    for context in context.each_year()?.iter().filter(|it| it.project.library.is_none()) {
        for day in context.project.days() {
            let puzzle = Puzzle { year: context.project.year.unwrap_or(year), day };
            let (adopted, has_moved) =
                Examination { context, puzzle, timeout, progress: &*progress }.conclude();
            moved.extend(has_moved.then_some((puzzle, adopted.trim)));
            days.push(adopted);
            progress.advance();
        }
    }
    drop(progress);
    let text = written::text(layout, &moved);
    if force {
        context.listener.kept_copy(crate::store::backup::before_writing(&path, &text)?);
        files::replace(&path, text).on_file(Exit::Project, "write", &path)?;
    } else if !files::create(&path, text).on_file(Exit::Project, "write", &path)? {
        return Err(exists());
    }
    context.listener.did("Wrote", &from_here(&path));
    Ok(days)
}

struct Examination<'a> {
    context: &'a Context,
    puzzle: Puzzle,
    timeout: Duration,
    progress: &'a dyn Progress,
}

type Outcomes = BTreeMap<Part, Outcome>;

impl Examination<'_> {
    /// Also says whether the day has moved from its program to its functions.
    fn conclude(&self) -> (AdoptedDay, bool) {
        let Puzzle { year, day } = self.puzzle;
        let adopted = |run, remark: &str, trim| AdoptedDay {
            year,
            day,
            run,
            remark: text::one_line(remark),
            trim,
        };
        let run = match self.way(None) {
            Ok(Way::Program(_)) => RunAs::Program,
            Ok(Way::Functions { .. }) => RunAs::Functions,
            Err(failure) => return (adopted(None, &failure.message, false), false),
        };
        let own = match self.outcomes(Trial { run, trim: false }) {
            Ok(Some(own)) => own,
            Ok(None) => {
                return (adopted(Some(run), "not tried, as its input is missing", false), false);
            }
            Err(failure) => return (adopted(Some(run), &failure.message, false), false),
        };
        let mut remark = trouble(&own).unwrap_or_default();
        if run == RunAs::Program && own.values().any(Result::is_ok) {
            for trial in [false, true].map(|trim| Trial { run: RunAs::Functions, trim }) {
                let Ok(Way::Functions { functions, .. }) = self.way(Some(trial)) else { break };
                let objection = match self.outcomes(trial) {
                    Ok(theirs) => difference(&own, &theirs.unwrap_or_default()),
                    Err(_) => Some("cannot be called".to_owned()),
                };
                match objection {
                    None => {
                        return (
                            adopted(Some(RunAs::Functions), &functions.calls, trial.trim),
                            true,
                        );
                    }
                    Some(objection) if !trial.trim => remark = format!("its functions {objection}"),
                    Some(_) => {}
                }
            }
        }
        (adopted(Some(run), &remark, false), false)
    }

    fn options(&self, trial: Option<Trial>) -> RunOptions {
        RunOptions {
            day: Some(self.puzzle.day),
            timeout: Some(self.timeout),
            trial,
            ..RunOptions::default()
        }
    }

    /// That of its first file, if each has one.
    fn way(&self, trial: Option<Trial>) -> Result<Way> {
        let sources = self.context.project.layout.sources(self.puzzle).iter();
        let units = sources.map(|it| Unit::of(self.context, self.puzzle, it, &self.options(trial)));
        Ok(units.collect::<Result<Vec<_>>>()?.swap_remove(0).way)
    }

    /// `None` without the day's input, which is not downloaded for this.
    fn outcomes(&self, trial: Trial) -> Result<Option<Outcomes>> {
        let Puzzle { year, day } = self.puzzle;
        let Some(input) = fetch::cached_input(self.context, &self.context.store_of(year), day)?
        else {
            return Ok(None);
        };
        self.progress.clear();
        let options = self.options(Some(trial));
        let solving = Solving::build(self.context, &options, Purpose::Answers, false)?;
        self.progress.say(&format!("day {day}"));
        let conditions = &Conditions { is_real_input: true, ..Conditions::default() };
        let mut outcomes = Outcomes::new();
        for (solver, executable) in solving.tasks[0].runnable() {
            if !outcomes.contains_key(&solver.part) {
                let job = Job { executable, solver, input: &input.path, conditions };
                let returned = solving.executor.call(job, &mut *self.progress.mute(solver))?;
                let parts = Part::BOTH.into_iter().filter(|&it| solver.both || it == solver.part);
                outcomes.extend(parts.map(|part| (part, returned.for_part(part))));
            }
        }
        Ok(Some(outcomes))
    }
}

fn trouble(outcomes: &Outcomes) -> Option<String> {
    outcomes
        .iter()
        .find_map(|(part, it)| Some(format!("part {part}: {}", it.as_ref().err()?.message)))
}

/// Completes "its functions …", unless they give just the answers that the program gives.
fn difference(program: &Outcomes, functions: &Outcomes) -> Option<String> {
    Part::BOTH.iter().find_map(|part| match (program.get(part), functions.get(part)) {
        (Some(Ok(own)), Some(Ok(theirs))) if theirs.answer.is(own.answer.value()) => None,
        (Some(Ok(own)), Some(Ok(theirs))) => Some(format!(
            "give {} for part {part}, not {}",
            theirs.answer.value(),
            own.answer.value()
        )),
        (Some(Ok(_)), _) => Some(format!("give no answer for part {part}")),
        (
            None | Some(Err(NoAnswer { cause: Cause::Unread(_) | Cause::Unsolved, .. })),
            None | Some(Err(_)),
        ) => None,
        _ => Some(format!("cannot be held against the program in part {part}")),
    })
}
