//! `cargo aoc submit`

use super::Call;
use crate::app::context::Context;
use crate::app::{hunt, submit};
use crate::cli::Submit;
use crate::failure::{Exit, Result};
use crate::ui;

pub fn submit(call: &Call, arguments: &Submit) -> Result<Exit> {
    let settings = &arguments.settings();
    submit::submit(call.context()?, settings, &|puzzle, part, answer, reply| {
        ui::verdict::show(puzzle, part, answer, reply, call.audience, "`cargo aoc submit --wait`");
        if let Ok(context) = Context::open(&call.scope, call.listener) {
            hunt::overflow::mention(&context, &settings.solve, puzzle, part, reply);
        }
    })
}
