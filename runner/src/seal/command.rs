//! `cargo aoc seal` and `cargo aoc unseal`

use super::{Exchanged, steps, view};
use crate::failure::{Exit, Kind, Result};
use crate::session::Call;
use crate::session::context::Context;
use clap::Args;

#[derive(Args)]
pub struct Seal {
    /// Also replace sealed files that are damaged, or that another machine has changed, and keep a copy
    #[arg(long)]
    force: bool,
}

#[derive(Args)]
pub struct Unseal {
    /// Also replace the files that you have changed, and keep a copy
    #[arg(long)]
    force: bool,
}

pub fn seal(call: &Call, &Seal { force }: &Seal) -> Result<Exit> {
    let nothing = ("input/ has nothing to seal", "`cargo aoc sync` fetches your inputs");
    exchange(call, "Sealed", nothing, |context| steps::seal(context, force))
}

pub fn unseal(call: &Call, &Unseal { force }: &Unseal) -> Result<Exit> {
    let hint = "run `cargo aoc seal` where the inputs are, and commit sealed/";
    let nothing = ("sealed/ has nothing to unseal", hint);
    exchange(call, "Restored", nothing, |context| steps::unseal(context, force))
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
            steps::mention_other_years(context);
        }
        match work(context) {
            Ok(report) if report.files.is_empty() && report.failures.is_empty() => Ok(Exit::Done),
            Ok(report) => {
                has_files = true;
                Ok(view::show(&report, verb, &context.project, call.audience))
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
