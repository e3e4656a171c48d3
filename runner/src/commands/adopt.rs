//! `cargo aoc adopt`

use super::Call;
use crate::app::adopt;
use crate::app::context::{Context, ProjectChoice};
use crate::cli::Adopt;
use crate::failure::{Exit, Result};
use crate::ui;

pub fn adopt(call: &Call, arguments: &Adopt) -> Result<Exit> {
    let choice = ProjectChoice { ignores_settings: arguments.force, ..call.scope.clone() };
    let context = Context::open(&choice, call.listener)?;
    ui::adopt::show(&adopt::adopt(&context, arguments.timeout, arguments.force)?, call.audience);
    Ok(Exit::Done)
}
