//! `cargo aoc read`

pub mod steps;

use crate::failure::{Exit, Result};
use crate::puzzle::{Day, Part};
use crate::session::Call;
use crate::term::{self};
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
}

impl Read {
    pub fn settings(&self) -> steps::ReadOptions {
        steps::ReadOptions { day: self.day, part: self.part, force: self.force }
    }
}

pub fn read(call: &Call, arguments: &Read) -> Result<Exit> {
    let context = &call.context()?;
    let Reading { puzzle, markdown, trouble } = steps::read(context, &arguments.settings())?;
    markdown
        .iter()
        .for_each(|markdown| term::markdown::show_puzzle(puzzle, markdown, call.audience));
    trouble.map_or(Ok(Exit::Done), Err)
}
