//! `cargo aoc init`

mod steps;

use super::macros;
use super::macros::MacrosChoice;
use crate::failure::{Exit, Result};
use crate::puzzle::Year;
use crate::session::Call;
use crate::term;
use clap::Args;
use std::path::PathBuf;
use steps::InitOptions;

#[derive(Args)]
pub struct Init {
    /// Where to put it [default: here, or aoc-YEAR in a workspace]
    #[arg(value_name = "DIR")]
    pub folder: Option<PathBuf>,
    /// Add a solved day 2 with its example
    #[arg(long)]
    pub demo: bool,
    /// The macros to start with
    #[arg(long, default_value = "aoc-runner")]
    pub macros: MacrosChoice,
}

impl Init {
    pub fn options(&self, year: Option<Year>) -> InitOptions {
        InitOptions {
            folder: self.folder.clone(),
            year,
            demo: self.demo,
            macros: self.macros.into(),
        }
    }
}

pub fn init(call: &Call, arguments: &Init) -> Result<Exit> {
    let started = steps::init(&arguments.options(call.scope.year), call.listener)?;
    started.switch.iter().for_each(macros::tell_of_copy);
    let first_step = if arguments.demo {
        "`cargo aoc -d 2` runs the demo"
    } else {
        "`cargo aoc new` starts day 1"
    };
    term::note(format_args!("in {}, {first_step}", started.place));
    Ok(Exit::Done)
}
