//! `cargo aoc submit`, and the watch's key `s`.

mod candidate;
mod refusal;
mod runs;
mod sending;
mod shown;
mod solver;
mod steps;
mod submission;
#[cfg(test)]
mod tests;
pub mod view;

pub use shown::Shown;
pub use steps::{Attempt, submit_shown};

use crate::failure::{Exit, Result};
use crate::run::flags::Solve;
use crate::session::Call;
use crate::session::flags::hide;
use clap::Args;

#[derive(Args)]
#[command(mut_arg("day", |arg| arg.help("The day [default: the last one implemented]")))]
#[command(mut_arg("part", |arg| arg.help("The part [default: the first unsolved one]")))]
#[command(mut_args = |arg| hide(arg, &["all", "input", "example", "raw", "watch", "profile"]))]
pub struct Submit {
    /// Submit this instead of running a solver
    #[arg(allow_negative_numbers = true)]
    pub answer: Option<String>,
    #[command(flatten)]
    pub solve: Solve,
    /// Wait for a known lock-out to end, and then submit
    #[arg(long)]
    pub wait: bool,
    /// Submit although an example fails, or the answer looks odd
    #[arg(long)]
    pub force: bool,
}

impl Submit {
    pub fn settings(&self) -> steps::SubmitOptions {
        let Self { answer, solve, wait, force } = self;
        let mut solve = solve.settings();
        solve.build.is_final = true;
        steps::SubmitOptions { answer: answer.clone(), solve, wait: *wait, force: *force }
    }
}

pub fn submit(call: &Call, arguments: &Submit) -> Result<Exit> {
    let settings = &arguments.settings();
    steps::submit(call.context()?, settings, &|puzzle, part, answer, reply| {
        view::show(puzzle, part, answer, reply, call.audience, "`cargo aoc submit --wait`");
    })
}
