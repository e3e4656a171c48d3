//! `cargo aoc adopt`

mod steps;
mod view;

use crate::failure::{Exit, Result};
use crate::run::flags::seconds;
use crate::session::Call;
use crate::session::context::{Context, ProjectChoice};
use clap::Args;
use std::time::Duration;

#[derive(Args)]
pub struct Adopt {
    /// Replace an aoc.toml that is there
    #[arg(long)]
    pub force: bool,

    /// Give up on each run after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10")]
    pub timeout: Duration,
}

pub fn adopt(call: &Call, arguments: &Adopt) -> Result<Exit> {
    let choice = ProjectChoice { ignores_settings: arguments.force, ..call.scope.clone() };
    let context = Context::open(&choice, call.listener)?;
    view::show(&steps::adopt(&context, arguments.timeout, arguments.force)?, call.audience);
    Ok(Exit::Done)
}
