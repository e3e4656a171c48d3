//! `cargo aoc submit`

use super::Call;
use crate::app::submit;
use crate::cli::Submit;
use crate::failure::{Exit, Result};
use crate::ui;

pub fn submit(call: &Call, arguments: &Submit) -> Result<Exit> {
    submit::submit(call.context()?, &arguments.settings(), &|puzzle, part, answer, reply| {
        ui::verdict::show(puzzle, part, answer, reply, call.audience, "`cargo aoc submit --wait`");
    })
}
