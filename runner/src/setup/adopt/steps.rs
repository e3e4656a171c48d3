//! Writes what was detected to `aoc.toml`. A day whose `main` or `run` calls a function for each part
//! is run both ways, and becomes those functions only if they give the same answers.

use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use crate::os::path::from_here;
use crate::project::layout::settings::{FILE_NAME, RunAs};
use crate::project::layout::written::{self, DayTable};
use crate::project::plain::{Crates, TRIM};
use crate::puzzle::outcome::{Cause, NoAnswer, Outcome};
use crate::puzzle::{Day, Part, Puzzle, Year};
use crate::run::answer_lines::{self, AnswerLines};
use crate::run::decisions::Decisions;
use crate::run::options::{Printing, RunOptions, Trial};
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
    /// What its table says of the last line feed.
    #[serde(skip)]
    trim: Option<bool>,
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
    let (mut days, mut tables) = (Vec::new(), Vec::new());
    let progress = context.listener.progress(Some(layout.puzzles().len()));
    for context in context.each_year()?.iter().filter(|context| context.project.library.is_none()) {
        for day in context.project.days() {
            let puzzle = Puzzle { year: context.project.year.unwrap_or(year), day };
            let (adopted, has_moved) =
                Examination { context, puzzle, timeout, progress: &*progress }.conclude();
            let answer = AnswerLines::of(context, day).setting().filter(|_| !has_moved);
            tables.push(DayTable { puzzle, has_moved, trim: adopted.trim, answer });
            days.push(adopted);
            progress.advance();
        }
    }
    drop(progress);
    let text = written::text(layout, &tables);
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
        let adopted = |run, remark: &str, trim: bool| AdoptedDay {
            year,
            day,
            run,
            remark: text::one_line(remark),
            trim: trim.then_some(true),
        };
        let (run, has_parts) = match self.mode(Trial::AsDetected) {
            Ok(mode) => mode,
            Err(failure) => return (adopted(None, &failure.message, false), false),
        };
        let (own, own_calls) = match self.outcomes(Trial::AsDetected) {
            Ok(Some(own)) => own,
            Ok(None) => {
                return (adopted(Some(run), "not tried, as its input is missing", false), false);
            }
            Err(failure) => return (adopted(Some(run), &failure.message, false), false),
        };
        let mut remark = trouble(&own).unwrap_or(own_calls.shown);
        let has_by_name =
            || self.mode(Trial::ByName { trim: false }).is_ok_and(|(_, has_parts)| has_parts);
        if !has_parts && own.values().any(Result::is_ok) && has_by_name() {
            for trim in [false, true] {
                let (objection, calls) = match self.outcomes(Trial::ByName { trim }) {
                    Ok(Some((theirs, calls))) => (difference(&own, &theirs), calls.shown),
                    _ => (Some("cannot be called".to_owned()), String::new()),
                };
                match objection {
                    None => return (adopted(Some(RunAs::Functions), &calls, trim), true),
                    Some(objection) if !trim => remark = format!("its functions {objection}"),
                    Some(_) => {}
                }
            }
        }
        let decided = Decisions::recall(self.context).trim().filter(|_| own_calls.leaves_trim_open);
        (AdoptedDay { trim: decided, ..adopted(Some(run), &remark, false) }, false)
    }

    fn options(&self, trial: Trial) -> RunOptions {
        RunOptions {
            day: Some(self.puzzle.day),
            timeout: Some(self.timeout),
            trial: Some(trial),
            printing: Printing::Never,
            ..RunOptions::default()
        }
    }

    /// How its first file is run, if each can be, and whether that is by a function for each part.
    fn mode(&self, trial: Trial) -> Result<(RunAs, bool)> {
        let (sources, crates) =
            (self.context.project.layout.sources(self.puzzle).iter(), &Crates::default());
        let units = sources.map(|source| {
            Unit::of(self.context, self.puzzle, source, &self.options(trial), crates)
        });
        Ok(match units.collect::<Result<Vec<_>>>()?[0].functions() {
            Some(functions) => (RunAs::Functions, functions.has_parts()),
            None => (RunAs::Program, false),
        })
    }

    /// `None` without the day's input, which is not downloaded for this.
    fn outcomes(&self, trial: Trial) -> Result<Option<(Outcomes, Calls)>> {
        let Puzzle { year, day } = self.puzzle;
        let Some(input) = fetch::cached_input(self.context, &self.context.store_of(year), day)?
        else {
            return Ok(None);
        };
        self.progress.clear();
        let options = self.options(trial);
        let solving = Solving::build(self.context, &options, Purpose::Answers, false)?;
        self.progress.say(&format!("day {day}"));
        let case = solving.cases_with(solving.store.answers.read()?).real(day, input);
        let task = &solving.tasks[0];
        let mut runs = solving.run(task, &case, self.progress, |_| {})?;
        self.progress.clear();
        for run in runs.iter_mut().filter(|_| matches!(trial, Trial::AsDetected)) {
            if let Some(answer) = answer_lines::pick(self.context, run) {
                run.outcome = Ok(answer.solved_in(Duration::ZERO));
            }
        }
        let readings = task.executables.values().map(|executable| &executable.readings);
        let chosen = || readings.clone().filter_map(|readings| readings.all.get(readings.chosen()));
        let mut shown: Vec<_> = chosen().map(|reading| reading.shown.as_str()).collect();
        shown.dedup();
        let calls = Calls {
            shown: shown.join(" and "),
            leaves_trim_open: chosen().any(|reading| reading.aspects.contains_key(TRIM)),
        };
        Ok(Some((runs.into_iter().map(|run| (run.solver.part, run.outcome)).collect(), calls)))
    }
}

/// What a trial has called. A program has no calls.
struct Calls {
    shown: String,
    leaves_trim_open: bool,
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
