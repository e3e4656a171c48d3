//! The flags of `check`.

use super::Solve;
use crate::app::check::CheckOptions;
use clap::Args;
use std::num::NonZeroUsize;

#[derive(Args)]
#[command(mut_arg("day", |arg| arg.help("Only this day [default: every day]")))]
pub struct Check {
    #[command(flatten)]
    pub solve: Solve,
    /// Keep today's answers as the expected ones, where none is known
    #[arg(long, conflicts_with_all = ["raw", "input", "example"])]
    pub record: bool,
    /// Also fail if a real input is missing, or an answer is unknown
    #[arg(long)]
    pub strict: bool,
    /// Also run the days' #[test]s
    #[arg(long)]
    pub tests: bool,
    /// Run this many solvers at once
    #[arg(short, long, value_name = "N", default_value = "1", value_parser = jobs)]
    pub jobs: NonZeroUsize,
}

impl Check {
    pub fn settings(&self) -> CheckOptions {
        let Self { ref solve, record, strict, jobs, .. } = *self;
        let mut solve = solve.settings();
        solve.build.is_final = record;
        CheckOptions { solve, record, strict, jobs }
    }
}

fn jobs(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().or(Err("give a whole number above zero, such as 4"))
}
