//! One pass of the watch: the watched command, run again in a process of its own.

use crate::app::Listener;
use crate::app::cases::{Case, Policy};
use crate::app::solving::RunOptions;
use crate::app::tasks::Task;
use crate::os::process::WATCH_VARIABLE;
use crate::puzzle::outcome::Run;
use std::env;

/// The [`Inputs`] that the player has chosen.
pub(super) const INPUTS: &str = "AOC_SLEIGH_WATCHED_INPUTS";

/// What a pass runs the solvers on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Inputs {
    Both,
    Examples,
    Real,
}

impl Inputs {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Both => "both",
            Self::Examples => "examples",
            Self::Real => "real",
        }
    }
}

pub fn is_one_pass() -> bool {
    env::var_os(WATCH_VARIABLE).is_some()
}

/// Lets the player's keys override the flags, and gives the cases to run.
pub fn begin_pass(solve: &mut RunOptions) -> Policy {
    let Ok(chosen) = env::var(INPUTS) else { return Policy::ExamplesThenInput };
    let is_chosen = |inputs: Inputs| chosen == inputs.name();
    solve.example = is_chosen(Inputs::Examples);
    if !solve.example {
        solve.example_label = None;
    }
    if is_chosen(Inputs::Real) { Policy::InputOrExamples } else { Policy::ExamplesThenInput }
}

/// What is left of `task` for `case`, after these `runs`. A part that has failed an example does
/// not go on to the real input, and nor does the part after it.
pub fn cleared_by_examples(
    task: &Task,
    case: &Case,
    runs: &[Run],
    listener: &dyn Listener,
) -> Task {
    let failures = runs.iter().filter(|run| run.is_example && run.complaint().is_some());
    let mut solvers = task.solvers.clone();
    if let Some(part) = failures.map(|run| run.solver.part).min().filter(|_| !case.is_example()) {
        solvers.retain(|solver| solver.part < part);
        let what = if solvers.is_empty() { "nothing is" } else { "it is not" };
        listener
            .note(&format!("part {part} fails an example, so {what} run on {}", case.input.name));
    }
    Task { day: task.day, host: task.host.clone(), solvers }
}
