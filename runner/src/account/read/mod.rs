//! `cargo aoc read`

pub mod steps;

use crate::failure::{Exit, Result};
use crate::os::browser;
use crate::puzzle::{Day, Part};
use crate::session::Call;
use crate::term;
use clap::Args;
use steps::Reading;

#[derive(Args)]
pub struct Read {
    /// The day [default: the last one implemented]
    #[arg(short, long)]
    pub day: Option<Day>,
    /// Only this part: 1 or part1
    #[arg(short, long)]
    pub part: Option<Part>,
    /// Fetch the text again, and keep a copy of a saved one that differs
    #[arg(long)]
    pub force: bool,
    /// Open the puzzle in the browser instead
    #[arg(long, conflicts_with = "force")]
    pub open: bool,
}

impl Read {
    pub fn settings(&self) -> steps::ReadOptions {
        steps::ReadOptions { day: self.day, part: self.part, force: self.force }
    }
}

pub fn read(call: &Call, arguments: &Read) -> Result<Exit> {
    let context = &call.context()?;
    if arguments.open {
        let address = steps::address(context, &arguments.settings())?;
        browser::open_address(&address).map_err(|error| {
            let hint = format!("open {address} yourself, or name a browser in BROWSER");
            Exit::Input.because(format!("could not open a browser: {error}"), hint)
        })?;
        call.listener.did("Opened", &address);
        return Ok(Exit::Done);
    }
    let Reading { puzzle, markdown, trouble } = steps::read(context, &arguments.settings())?;
    markdown
        .iter()
        .for_each(|markdown| term::markdown::show_puzzle(puzzle, markdown, call.audience));
    trouble.map_or(Ok(Exit::Done), Err)
}
