//! What a run does differently as a pass of the watch.

use super::cases::{Case, Policy};
use super::options::RunOptions;
use super::solving::Solving;
use super::solving::overtaking::{self, Steering, Step};
use super::tasks::Task;
use crate::failure::Result;
use crate::pass::choices::{Inputs, Parts, Variants};
use crate::pass::screen::{self, Entry, ShownRun};
use crate::pass::{self, PassOptions};
use crate::puzzle::outcome::Run;
use crate::puzzle::{Part, SolverId};
use crate::term::Progress;
use crate::term::run::Reporter;
use std::collections::BTreeSet;

pub struct WatchPass(pub PassOptions);

impl WatchPass {
    /// Lets the player's keys override the flags, if this run is a pass.
    pub fn begin(solve: &mut RunOptions) -> Option<Self> {
        let options = solve.watch.then(pass::options).flatten()?;
        let choices = &options.choices;
        solve.example = choices.inputs == Inputs::Examples;
        solve.example_label.take_if(|_| !solve.example);
        solve.name.take_if(|_| choices.variants != Variants::AsInFlags);
        solve.part = if let Parts::Only(part) = choices.parts { Some(part) } else { None };
        solve.build.is_final = options.is_final;
        Some(Self(options))
    }

    pub fn policy(&self) -> Policy {
        match self.0.choices.inputs {
            Inputs::Real => Policy::InputOrExamples,
            _ => Policy::ExamplesThenInput,
        }
    }

    /// Runs what the keys have left of one day's `plan`, and tells the watch of each run.
    pub fn run(
        &self,
        solving: &Solving,
        plan: &[(&Task, Case)],
        reporter: Reporter,
    ) -> Result<Vec<Run>> {
        let choices = &self.0.choices;
        let day = &solving.tasks[0];
        let is_open =
            |solver: &&SolverId| choices.parts.on_input().is_none_or(|part| part == solver.part);
        let variants: BTreeSet<_> =
            day.solvers.iter().filter(is_open).map(SolverId::variant).collect();
        let chosen = choices.variants.among(&day.solvers);
        let planned: Vec<_> = chosen.iter().filter(is_open).cloned().collect();
        let tasks = plan.iter().map(|(task, case)| {
            let solvers = if case.is_example() { &chosen } else { &planned };
            (Task { solvers: solvers.clone(), ..(*task).clone() }, case)
        });
        let steps = overtaking::steps(tasks);
        screen::add(&Entry::Plan {
            planned: planned.clone(),
            variants: variants.into_iter().map(str::to_owned).collect(),
            has_examples: choices.inputs != Inputs::Real,
        });

        let status = &*solving.context.listener.progress(None);
        let mut report = Report {
            solving,
            solvers: &chosen,
            reporter,
            status,
            heading: None,
            failing_part: None,
            runs: Vec::new(),
        };
        solving.run_overtaking(&steps, status, &mut report)?;
        if let Some(part) = choices.parts.on_input().filter(|_| planned.is_empty()) {
            solving.context.listener.note(&format!("part {part} has no solver yet"));
        }
        let mut runs = report.runs;
        let place = |run: &Run| plan.iter().position(|(_, case)| case.input.name == run.input);
        runs.sort_by_key(|run| (place(run), run.solver.clone()));
        Ok(runs)
    }
}

struct Report<'a> {
    solving: &'a Solving<'a>,
    solvers: &'a [SolverId],
    reporter: Reporter,
    status: &'a dyn Progress,
    /// The input that the last heading named.
    heading: Option<String>,
    /// The first part that has failed an example.
    failing_part: Option<Part>,
    runs: Vec<Run>,
}

impl Report<'_> {
    fn show_heading(&mut self, Step { task, case }: &Step) {
        self.status.clear();
        if self.heading.replace(case.input.name.clone()).as_ref() != Some(&case.input.name) {
            self.reporter.begin(task.day, &case.input.name, case.is_example(), self.solvers);
        }
    }
}

impl Steering for Report<'_> {
    /// A part that has failed an example does not go on to the real input, nor does the next part.
    fn starts(&mut self, step: &Step) -> bool {
        let (part, input) = (step.task.solvers[0].part, &step.case.input.name);
        let failing =
            self.failing_part.filter(|&failing| failing <= part && !step.case.is_example());
        if let Some(failing) = failing {
            let what = if failing == Part::One { "nothing is" } else { "it is not" };
            let note = format!("part {failing} fails an example, so {what} run on {input}");
            self.status.clear();
            self.solving.context.listener.note_once(&note);
            return false;
        }
        self.show_heading(step);
        true
    }

    fn ended(&mut self, step: &Step, run: &Run) {
        let (case, part) = (step.case, run.solver.part);
        // An example without an answer for the part may be meant for the other part alone.
        let checks_solver = case.is_example() && case.expected_answer(part).is_some();
        if checks_solver && run.complaint().is_some() {
            self.failing_part = Some(self.failing_part.map_or(part, |first| first.min(part)));
        }
        let (year, input_key) = (self.solving.store.year, case.input.key.clone());
        let shown = ShownRun { year, input_key, checks_solver, run: run.clone() };
        screen::add(&Entry::Run(Box::new(shown)));
        self.show_heading(step);
        self.reporter.show(run);
        self.runs.push(run.clone());
    }
}
