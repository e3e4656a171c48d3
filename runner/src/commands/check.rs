//! `cargo aoc check`

use super::Call;
use crate::app::check::{self, CheckOptions};
use crate::app::context::Context;
use crate::app::hunt;
use crate::app::solving::RunOptions;
use crate::cli::Check;
use crate::failure::{Exit, Result};
use crate::ui::{self, Audience, summary};

pub fn check(call: &Call, arguments: &Check) -> Result<Exit> {
    let (settings, audience) = (&arguments.settings(), call.audience);
    call.in_each_year(|context| {
        let checked = solvers(context, settings, audience);
        // Tests need no input, so they run without one too.
        if !arguments.tests || checked.as_ref().is_err_and(|it| it.exit != Exit::Input) {
            return checked;
        }
        let exit = checked.unwrap_or_else(|failure| ui::failure(&failure));
        let solve = &settings.solve;
        let solve =
            RunOptions { all: solve.day.is_none() && solve.input.is_none(), ..solve.clone() };
        let tested = hunt::test::run(context, &solve, &[], |run| ui::hunt::tested(run, audience));
        Ok(exit.and(tested.unwrap_or_else(|failure| ui::failure(&failure))))
    })
}

fn solvers(context: &Context, settings: &CheckOptions, audience: Audience) -> Result<Exit> {
    let report = check::check(context, settings, |year, run, status| {
        summary::progress(year, run, status, audience);
    })?;
    summary::finish(report.year, &report.runs, report.unbuilt, audience);
    if let Some((count, file)) = report.recorded {
        ui::did("Recorded", format_args!("{count} new in {file}"));
    }
    for failure in &report.failures {
        ui::failure(failure);
    }
    report.pointer.inspect(|it| ui::note(it));
    Ok(report.exit)
}
