//! `cargo aoc check`

mod steps;
#[cfg(test)]
mod tests;

use super::flags::Solve;
use super::options::{Printing, RunOptions};
use super::{suite, summary};
use crate::failure::{Exit, Result};
use crate::session::Call;
use crate::session::context::Context;
use crate::session::flags::hide;
use crate::term::{self, Audience};
use clap::Args;
use std::num::NonZeroUsize;
use steps::CheckOptions;

#[derive(Args)]
#[command(mut_arg("day", |arg| arg.help("Only this day, or days such as 1-4,7 [default: every day]")))]
#[command(mut_args = |arg| hide(arg, &["all", "profile"]))]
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
        // The log of a workflow is often public.
        let is_ci = std::env::var_os("CI").is_some_and(|value| !value.is_empty());
        solve.printing = if is_ci { Printing::Never } else { Printing::OnFailure };
        CheckOptions { solve, record, strict, jobs }
    }
}

fn jobs(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().or(Err("give a whole number above zero, such as 4"))
}

pub fn check(call: &Call, arguments: &Check) -> Result<Exit> {
    let (settings, audience) = (&arguments.settings(), call.audience);
    call.in_each_year(|context| {
        let checked = solvers(context, settings, audience);
        // Tests need no input, so they run without one too.
        if !arguments.tests || checked.as_ref().is_err_and(|failure| failure.exit != Exit::Input) {
            return checked;
        }
        let exit = checked.unwrap_or_else(|failure| term::failure(&failure));
        let solve = &settings.solve;
        let solve =
            RunOptions { all: solve.day.is_none() && solve.input.is_none(), ..solve.clone() };
        let tested = suite::run(context, &solve, &[], |run| suite::view::tested(run, audience));
        Ok(exit.and(tested.unwrap_or_else(|failure| term::failure(&failure))))
    })
}

fn solvers(context: &Context, settings: &CheckOptions, audience: Audience) -> Result<Exit> {
    let report = steps::check(context, settings, |year, run, status| {
        summary::progress(year, run, status, audience);
    })?;
    summary::finish(report.year, &settings.shown(&report.runs), report.unbuilt, audience);
    if let Some((count, file)) = report.recorded {
        term::did("Recorded", format_args!("{count} new in {file}"));
    }
    for failure in &report.failures {
        term::failure(failure);
    }
    report.pointer.inspect(|pointer| term::note(pointer));
    Ok(report.exit)
}
