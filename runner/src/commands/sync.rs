//! `cargo aoc sync`

use super::Call;
use crate::app::sync;
use crate::failure::{Exit, Result};
use crate::ui;

pub fn sync(call: &Call) -> Result<Exit> {
    // A missing or dead token would fail each further year alike.
    let mut has_failed = false;
    call.in_each_year(|context| {
        if has_failed {
            return Ok(Exit::Done);
        }
        // A damaged file concerns its own year alone.
        context.store()?.answers.read()?;
        let synced = sync::sync(context).inspect_err(|_| has_failed = true)?;
        ui::sync::show(&synced, call.audience);
        Ok(synced.exit)
    })
}
