//! `cargo aoc check`

use super::Call;
use crate::app::check;
use crate::cli::Check;
use crate::failure::{Exit, Result};
use crate::ui::{self, summary};

pub fn check(call: &Call, arguments: &Check) -> Result<Exit> {
    let (settings, audience) = (&arguments.settings(), call.audience);
    call.in_each_year(|context| {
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
        Ok(report.exit)
    })
}
