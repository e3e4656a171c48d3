//! `--watch`: runs this very command again on each save.

mod session;
mod stepping;
mod submitting;

pub use crate::watch::pass::is_one_pass;
pub use session::{Session, SessionOptions};
pub use stepping::{Stop, step};

use super::Call;
use crate::app::context::Context;
use crate::cli::{Cli, Command, Solve};
use crate::failure::{Exit, Result};
use crate::watch::keys::Parts;

pub fn watch(call: &Call, cli: &Cli, solve: &Solve) -> Result<Exit> {
    let is_year_wide = solve.all || matches!(cli.command, Some(Command::Check(_)));
    let context =
        if is_year_wide { Context::open(&call.scope, call.listener) } else { call.context() }?;
    if solve.input.as_ref().is_some_and(|input| input.as_os_str() == "-") {
        return Err(Exit::Usage.because(
            "standard input cannot be read again on each save",
            "save it to a file, and pass that to -i",
        ));
    }
    let options = SessionOptions {
        solve: solve.settings(),
        audience: call.audience,
        is_run: cli.command.is_none(),
        is_year_wide,
        is_for_every_year: call.is_for_every_year,
    };
    let mut session = Session::new(context.into(), options)?;
    session.turn_to(solve.part.map_or(Parts::Both, Parts::Only));
    while step(&mut session) != Stop::Quit {
        session.prompt();
    }
    Ok(Exit::Done)
}
