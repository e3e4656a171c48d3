//! What a run does differently as a pass of the watch.

use super::cases::{Case, Policy};
use super::options::RunOptions;
use super::tasks::Task;
use crate::pass::choices::{Inputs, Parts};
use crate::pass::screen::{self, Entry, ShownRun};
use crate::pass::{self};
use crate::puzzle::outcome::Run;
use crate::puzzle::{Part, Year};
use crate::term::Listener;

/// How a run goes about its cases.
#[derive(Clone, Copy)]
pub struct Passing {
    pub policy: Policy,
    pub only_builds: bool,
    pub runs_tests: bool,
    /// The one part that is run on the real input, where the examples run both.
    open_part: Option<Part>,
    is_pass: bool,
}

/// Lets the player's keys override the flags, if this run is a pass.
pub fn begin_pass(solve: &mut RunOptions) -> Passing {
    let policy = Policy::InputOrExamples;
    let plain =
        Passing { policy, only_builds: false, runs_tests: false, open_part: None, is_pass: false };
    let Some(options) = solve.watch.then(pass::options).flatten() else { return plain };
    solve.example = options.inputs == Inputs::Examples;
    if !solve.example {
        solve.example_label = None;
    }
    solve.build.is_final = options.is_final;
    let open_part;
    (solve.part, open_part) = match options.parts {
        Parts::Both => (None, None),
        Parts::Only(part) => (Some(part), None),
        Parts::Open(part) => (None, Some(part)),
    };
    let policy = if options.inputs == Inputs::Real { policy } else { Policy::ExamplesThenInput };
    Passing {
        policy,
        only_builds: options.is_warm_up,
        runs_tests: options.runs_tests,
        open_part,
        is_pass: true,
    }
}

impl Passing {
    /// What is left of `task` for `case`. The first part that has `failed` an example does not go
    /// on to the real input, and nor does the part after it.
    pub fn narrow(
        self,
        task: &Task,
        case: &Case,
        failed: Option<Part>,
        listener: &dyn Listener,
    ) -> Task {
        let mut task = task.clone();
        if case.is_example() {
            return task;
        }
        if let Some(part) = self.open_part {
            task = task.only(part);
            if task.solvers.is_empty() {
                listener.note(&format!("part {part} has no solver yet"));
            }
        }
        if let Some(part) = failed
            && task.solvers.iter().any(|solver| solver.part >= part)
        {
            task.solvers.retain(|solver| solver.part < part);
            let what = if task.solvers.is_empty() { "nothing is" } else { "it is not" };
            let input = &case.input.name;
            listener.note(&format!("part {part} fails an example, so {what} run on {input}"));
        }
        task
    }

    /// Tells the watch of a run that is about to be shown.
    pub fn tell(self, year: Year, case: &Case, run: &Run) {
        if self.is_pass {
            let has_complaint = case.counts_against(run);
            screen::add(&Entry::Run(ShownRun {
                has_complaint,
                ..ShownRun::of(run, year, &case.input.key)
            }));
        }
    }
}
