//! `cargo aoc init`

use super::macros::MacrosChoice;
use super::packages::{self, InitOptions};
use super::{macros, new};
use crate::failure::{Exit, Result};
use crate::project::locate;
use crate::puzzle::{Day, calendar};
use crate::session::Call;
use crate::session::context::Context;
use crate::term;
use clap::Args;
use jiff::Timestamp;
use std::path::PathBuf;

#[derive(Args)]
pub struct Init {
    /// Where to put it [default: here, or aoc-YEAR in a workspace]
    #[arg(value_name = "DIR")]
    pub folder: Option<PathBuf>,
    /// Add a solved day 2 with its example
    #[arg(long)]
    pub demo: bool,
    /// The macros to start with [default: those of the last year, else aoc-runner]
    #[arg(long)]
    pub macros: Option<MacrosChoice>,
}

pub fn init(call: &Call, arguments: &Init) -> Result<Exit> {
    let year = call.scope.year.unwrap_or_else(|| calendar::latest_year(Timestamp::now()));
    let Init { folder, demo, macros } = arguments;
    let options =
        InitOptions { folder: folder.clone(), demo: *demo, macros: macros.map(Into::into) };
    // A repository with a layout of its own goes on in that, unless the flags ask for macros.
    if folder.is_none()
        && !demo
        && macros.is_none()
        && let Ok(context) = Context::open(&call.scope, call.listener)
        && context.project.library.is_none()
    {
        if !context.lacks_year(year) {
            let message = format!("{} has {year} already", context.project.name);
            return Err(Exit::Usage.because(message, "choose another year with -y"));
        }
        return new::steps::start_year(&context, year, Day::FIRST).map(|_| Exit::Done);
    }
    let started = packages::init(&locate::current_folder()?, year, &options, call.listener)?;
    started.switch.iter().for_each(macros::tell_of_copy);
    let first_step =
        if *demo { "`cargo aoc -d 2` runs the demo" } else { "`cargo aoc new` starts day 1" };
    term::note(format_args!("in {}, {first_step}", started.place));
    Ok(Exit::Done)
}
