//! `--watch`: runs this very command again on each save.

mod current;
mod data_files;
mod events;
mod keys;
mod login;
mod monitor;
mod paging;
mod places;
pub mod play;
mod saves;
mod session;
mod sources;
mod stars;
mod state;
mod survey;
mod view;

use crate::failure::{Exit, Result};
use crate::pass::choices::Parts;
use crate::run::flags::Solve;
use crate::session::Call;
use crate::session::context::Context;
use session::{Session, SessionOptions};
use state::Stop;

/// The command that is run on each save.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Watched {
    Run,
    Check,
    Bench,
}

pub fn watch(call: &Call, watched: Watched, solve: &Solve) -> Result<Exit> {
    let is_year_wide = solve.all() || watched == Watched::Check;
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
        is_run: watched == Watched::Run,
        is_year_wide,
        is_for_every_year: call.is_for_every_year,
        arguments: Vec::new(),
    };
    let mut session = Session::new(context.into(), options);
    session.turn_to(solve.part.map_or(Parts::Both, Parts::Only));
    while session.step() != Stop::Quit {
        session.prompt();
    }
    Ok(Exit::Done)
}
