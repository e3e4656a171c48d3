//! `cargo aoc seal` and `cargo aoc unseal`

use super::Call;
use crate::app::context::Context;
use crate::app::seal;
use crate::failure::{Exit, Kind, Result};
use crate::seal::Exchanged;
use crate::ui;

pub fn seal(call: &Call, force: bool) -> Result<Exit> {
    let nothing = ("input/ has nothing to seal", "`cargo aoc sync` fetches your inputs");
    exchange(call, "Sealed", nothing, |context| seal::seal(context, force))
}

pub fn unseal(call: &Call, force: bool) -> Result<Exit> {
    let hint = "run `cargo aoc seal` where the inputs are, and commit sealed/";
    let nothing = ("sealed/ has nothing to unseal", hint);
    exchange(call, "Restored", nothing, |context| seal::unseal(context, force))
}

/// Fails with `nothing`, a message and a hint, if no year has a file to work on.
fn exchange(
    call: &Call,
    verb: &str,
    nothing: (&str, &str),
    work: impl Fn(&Context) -> Result<Exchanged>,
) -> Result<Exit> {
    let (mut has_files, mut lacks_key) = (false, false);
    let exit = call.in_each_year(|context| {
        if !call.is_for_every_year {
            seal::mention_other_years(context);
        }
        match work(context) {
            Ok(report) if report.files.is_empty() && report.failures.is_empty() => Ok(Exit::Done),
            Ok(report) => {
                has_files = true;
                Ok(ui::seal::show(&report, verb, &context.project, call.audience))
            }
            // Trouble with the key is the same for each year.
            Err(failure) if failure.kind == Kind::NoKey && lacks_key => Ok(failure.exit),
            Err(failure) => {
                lacks_key |= failure.kind == Kind::NoKey;
                Err(failure)
            }
        }
    })?;
    if has_files || exit != Exit::Done {
        Ok(exit)
    } else {
        Err(Exit::Input.because(nothing.0, nothing.1))
    }
}
