//! Finds a failure on a day's input, and has the search cut that input down.

mod search;

use crate::exec::{Conditions, Job};
use crate::failure::{Exit, Failure, OnFile, Result};
use crate::os::interrupts;
use crate::os::path::shown;
use crate::puzzle::outcome::{Mark, Outcome, Run};
use crate::puzzle::{Part, Puzzle, SolverId};
use crate::run::options::RunOptions;
use crate::run::solving::Solving;
use crate::run::symptom::Symptom;
use crate::run::tasks::{Purpose, Task};
use crate::session::context::Context;
use crate::session::fetch::{self, Real};
use crate::store::examples::{Addition, ExampleFiles};
use crate::store::input::Input;
use crate::term::Progress;
use search::Stop;
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// How long the search goes on.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Shrunk {
    pub puzzle: Puzzle,
    pub part: Part,
    pub original: String,
    pub text: String,
    /// What the solvers do on `text`.
    pub failure: String,
    /// No further cut keeps the failure. Otherwise the time was up, or the player's patience.
    pub is_complete: bool,
}

pub fn shrink(context: &Context, solve: &RunOptions) -> Result<Shrunk> {
    let solving = Solving::build(context, solve, Purpose::Answers, false)?;
    let (task, status) = (&solving.tasks[0], &*context.listener.progress(None));
    let input = input(&solving, task)?;
    let original = fs::read_to_string(&input.path).on_file(Exit::Input, "read", &input.path)?;
    let trial =
        Trial { solving: &solving, task, status, file: context.scratch()?.join("candidate.txt") };
    trial.write(&original)?;
    let (symptom, mut failure, slowest) = trial.first_failure(&input.name)?;
    let (puzzle, part) = (solving.store.puzzle(task.day), symptom.solvers()[0].part);
    interrupts::catch();
    status.clear();
    context
        .listener
        .did("Shrinking", &format!("{}, for day {} part {part}: {failure}", input.name, task.day));

    // A cut can send a solver into an endless loop.
    let (limit, start) = (slowest * 3 + Duration::from_millis(250), Instant::now());
    let (mut tries, mut lines, mut error) = (0, original.lines().count(), None);
    let (text, is_complete) = search::shrink(&original, |text| {
        let left = PATIENCE.saturating_sub(start.elapsed());
        if left.is_zero() || interrupts::is_caught() {
            return Err(Stop);
        }
        tries += 1;
        status
            .say(&format!("down to {lines} lines, at try {tries}; Ctrl-C prints the best so far"));
        let shown = trial
            .shows(&symptom, text, limit.min(left))
            .map_err(|failure| error = Some(failure))
            .or(Err(Stop))?;
        let Some(shown) = shown else { return Ok(false) };
        (failure, lines) = (shown, text.lines().count());
        Ok(true)
    });
    status.clear();
    error.map_or(Ok(()), Err)?;
    let is_complete = is_complete && !interrupts::is_caught();
    if is_complete && trial.shows(&symptom, &text, limit * 4)?.is_none() {
        context
            .listener
            .warn("a second run did not fail, so chance has a part, such as a HashMap's order");
    }
    Ok(Shrunk { puzzle, part, original, text, failure, is_complete })
}

/// Keeps it as an example for its part, with no answer, since nobody knows the right one yet.
pub fn save(context: &Context, shrunk: &Shrunk, label: &str) -> Result<()> {
    let Shrunk { puzzle: Puzzle { year, day }, part, .. } = *shrunk;
    let (store, text, label) =
        (context.store_of(year), shrunk.text.clone(), Some(label.to_owned()));
    let addition =
        Addition { part, text, is_from_page: false, answer: None, params: Vec::new(), label };
    let (path, _) = ExampleFiles::of(&store).add(day, &addition)?;
    context.listener.did("Saved", &store.root.name_of(&path));
    Ok(())
}

fn input(solving: &Solving, task: &Task) -> Result<Input> {
    let Solving { context, solve, store, .. } = solving;
    match &solve.input {
        Some(path) => context.reader(solve.raw)?.given(path, &shown(path)),
        None => match fetch::input(context, store, task.day, solve.raw)? {
            Real::Ready(input) => Ok(input),
            Real::Unavailable(failure) => Err(failure),
        },
    }
}

/// Runs a day's solvers, in silence, on one text after another.
struct Trial<'a> {
    solving: &'a Solving<'a>,
    task: &'a Task,
    status: &'a dyn Progress,
    file: PathBuf,
}

impl Trial<'_> {
    fn write(&self, text: &str) -> Result<()> {
        fs::write(&self.file, text).on_file(Exit::Project, "write", &self.file)
    }

    fn run(&self, solver: &SolverId, time_limit: Option<Duration>) -> Result<Outcome> {
        let conditions = &Conditions { time_limit, ..Conditions::default() };
        let executable = &self.task.executables[&solver.part];
        let job = Job { executable, solver, input: &self.file, conditions };
        Ok(self.solving.call(job, &|| self.status.mute(solver))?.for_part(solver.part))
    }

    fn shows(&self, symptom: &Symptom, text: &str, limit: Duration) -> Result<Option<String>> {
        self.write(text)?;
        symptom.shown_by(|solver| self.run(solver, Some(limit)))
    }

    /// The first part's that has one: with its words, and the longest time of its solvers.
    fn first_failure(&self, input: &str) -> Result<(Symptom, String, Duration)> {
        let mut all = Vec::new();
        for part in Part::BOTH {
            let (mut runs, mut times) = (Vec::new(), Vec::new());
            for (solver, _) in self.task.only(part).runnable() {
                let start = Instant::now();
                let outcome = self.run(solver, None)?;
                times.push((solver.clone(), start.elapsed()));
                let (solver, input) = (solver.clone(), input.to_owned());
                runs.push(Run { solver, input, is_example: false, outcome, mark: Mark::Unknown });
            }
            if let Some(symptom) = Symptom::among(&runs) {
                let known = |solver: &SolverId| {
                    runs.iter()
                        .find(|run| run.solver == *solver)
                        .map(|run| run.outcome.clone())
                        .ok_or(())
                };
                let words = symptom.shown_by(known).ok().flatten().unwrap_or_default();
                times.retain(|(solver, _)| symptom.solvers().contains(solver));
                return Ok((
                    symptom,
                    words,
                    times.iter().map(|timed| timed.1).max().unwrap_or_default(),
                ));
            }
            all.extend(runs);
        }
        self.status.clear();
        all.iter().for_each(|run| self.solving.context.listener.complain(run));
        Err(self.nothing_to_shrink(input))
    }

    fn nothing_to_shrink(&self, input: &str) -> Failure {
        let variant = match self.solving.context.project.library {
            Some(_) => "write a plain variant beside the solver, such as `#[aoc(…, part1, plain)]`",
            None => "`assert_eq!` the answer against that of a plain way to solve it",
        };
        let day = self.task.day;
        Exit::Usage.because(
            format!("nothing to shrink: on {input}, no solver of day {day} panics, and no variants disagree"),
            variant,
        )
    }
}
