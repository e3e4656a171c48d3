//! `cargo aoc test`, `debug` and `shrink`

use super::Call;
use crate::app::hunt;
use crate::cli::hunt::{Debug, HuntCommand, Shrink, Test};
use crate::failure::{Exit, Result};
use crate::hunt::debugger::Debugger;
use crate::ui::{self, Audience};

pub fn dispatch(call: &Call, command: &HuntCommand) -> Result<Exit> {
    match command {
        HuntCommand::Test(arguments) => test(call, arguments),
        HuntCommand::Debug(arguments) => debug(call, arguments),
        HuntCommand::Shrink(arguments) => shrink(call, arguments),
    }
}

fn test(call: &Call, arguments: &Test) -> Result<Exit> {
    let (solve, show) = (arguments.settings(), |run: &_| ui::hunt::tested(run, call.audience));
    let run = |context: &_| hunt::test::run(context, &solve, &arguments.arguments, show);
    if arguments.all { call.in_each_year(run) } else { run(&call.context()?) }
}

fn debug(call: &Call, arguments: &Debug) -> Result<Exit> {
    let prepare = || hunt::debug::prepare(&call.context()?, &arguments.settings());
    if call.audience == Audience::Json {
        ui::hunt::launch(&prepare()?);
        return Ok(Exit::Done);
    }
    // Better to learn that there is none before the build than after it.
    let debugger = Debugger::find(arguments.debugger.as_deref())?;
    prepare()?.start(&debugger)
}

fn shrink(call: &Call, arguments: &Shrink) -> Result<Exit> {
    let context = call.context()?;
    let shrunk = hunt::shrink::shrink(&context, &arguments.settings())?;
    ui::hunt::shrunk(&shrunk, call.audience);
    arguments.save.iter().try_for_each(|label| hunt::shrink::save(&context, &shrunk, label))?;
    Ok(Exit::Done)
}
