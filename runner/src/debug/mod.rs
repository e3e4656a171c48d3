//! `cargo aoc test`, `debug` and `shrink`

mod debugger;
mod entry;
pub mod flags;
mod launch;
pub mod shrink;
mod view;

use crate::failure::{Exit, Result};
use crate::run::suite;
use crate::session::Call;
use crate::term::Audience;
use debugger::Debugger;
use flags::{Debug, Shrink, Test};

pub fn test(call: &Call, arguments: &Test) -> Result<Exit> {
    let (solve, show) = (arguments.settings(), |run: &_| suite::view::tested(run, call.audience));
    let run = |context: &_| suite::run(context, &solve, &arguments.arguments, show);
    if solve.all { call.in_each_year(run) } else { run(&call.context()?) }
}

pub fn debug(call: &Call, arguments: &Debug) -> Result<Exit> {
    let prepare = || launch::prepare(&call.context()?, &arguments.settings());
    if call.audience == Audience::Json {
        view::launch(&prepare()?);
        return Ok(Exit::Done);
    }
    // Better to learn that there is none before the build than after it.
    let debugger = Debugger::find(arguments.debugger.as_deref())?;
    prepare()?.start(&debugger)
}

pub fn shrink(call: &Call, arguments: &Shrink) -> Result<Exit> {
    let context = call.context()?;
    let shrunk = shrink::shrink(&context, &arguments.settings())?;
    view::shrunk(&shrunk, call.audience);
    arguments.save.iter().try_for_each(|label| shrink::save(&context, &shrunk, label))?;
    Ok(Exit::Done)
}
