//! `cargo aoc example`

use super::Call;
use crate::app::picking::Shelf;
use crate::cli::Example;
use crate::cli::example::Action;
use crate::failure::{Exit, Result};
use crate::ui::{self, Audience};

pub fn example(call: &Call, arguments: &Example) -> Result<Exit> {
    let context = call.context()?;
    let shelf = Shelf::open(&context, arguments.day)?;
    match &arguments.action {
        Some(Action::Add(add)) => shelf.add(add.pick())?,
        Some(Action::Remove { label, part }) => shelf.remove(label.as_deref(), *part)?,
        None => list(&shelf, call.audience)?,
    }
    Ok(Exit::Done)
}

fn list(shelf: &Shelf, audience: Audience) -> Result<()> {
    // The player's own examples are worth listing without the page.
    let outline = shelf.outline().unwrap_or_else(|failure| {
        ui::note(format_args!("the page's blocks are not listed: {}", failure.message));
        Default::default()
    });
    let entries = shelf.entries(&outline)?;
    ui::example::show(shelf.store.puzzle(shelf.day), &entries, &outline, audience);
    ui::example::pick(&entries, &outline, audience).map_or(Ok(()), |pick| shelf.add(pick))
}
