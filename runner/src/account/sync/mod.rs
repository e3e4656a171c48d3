//! `cargo aoc sync`

mod steps;
mod view;

use crate::failure::{Exit, Result};
use crate::session::Call;

pub fn sync(call: &Call) -> Result<Exit> {
    // A missing or dead token would fail each further year alike.
    let mut has_failed = false;
    call.in_each_year(|context| {
        if has_failed {
            return Ok(Exit::Done);
        }
        // A damaged file concerns its own year alone.
        context.store()?.answers.read()?;
        let synced = steps::sync(context).inspect_err(|_| has_failed = true)?;
        view::show(&synced, call.audience);
        Ok(synced.exit)
    })
}
