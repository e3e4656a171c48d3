//! `cargo aoc read`

use crate::app::context::Context;
use crate::app::read::{self, Reading};
use crate::cli::Read;
use crate::failure::{Exit, Result};
use crate::ui::{self, Audience};

pub fn read(context: &Context, arguments: &Read, audience: Audience) -> Result<Exit> {
    let Reading { puzzle, markdown, trouble } = read::read(context, &arguments.settings())?;
    markdown.iter().for_each(|markdown| ui::markdown::show_puzzle(puzzle, markdown, audience));
    trouble.map_or(Ok(Exit::Done), Err)
}
