//! `cargo aoc init`

use super::{Call, macros};
use crate::cli::{Init, SetupCommand};
use crate::failure::{Exit, Result};
use crate::{app, ui};

pub fn dispatch(call: &Call, command: &SetupCommand) -> Result<Exit> {
    match command {
        SetupCommand::Init(arguments) => init(call, arguments),
        SetupCommand::Macros { choice } => macros::macros(call, (*choice).into()),
    }
}

fn init(call: &Call, arguments: &Init) -> Result<Exit> {
    let started = app::init::init(&arguments.options(call.scope.year), call.listener)?;
    started.switch.iter().for_each(macros::tell_of_copy);
    let first_step = if arguments.demo {
        "`cargo aoc -d 2` runs the demo"
    } else {
        "`cargo aoc new` starts day 1"
    };
    ui::note(format_args!("in {}, {first_step}", started.place));
    Ok(Exit::Done)
}
