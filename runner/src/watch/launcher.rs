//! A pass is this very command line, run again.

use crate::failure::{Exit, OnFile, Result};
use crate::pass::choices::{Inputs, Parts};
use crate::pass::{Launcher, Pass, PassOptions};
use crate::puzzle::Day;
use crate::session::context::Context;
use std::env;

pub fn launcher(context: &Context) -> Result<Launcher> {
    Ok(Launcher {
        program: env::current_exe().on_file(Exit::Project, "find", "cargo-aoc".as_ref())?,
        arguments: env::args_os().skip(1).collect(),
        folder: context.scratch()?.to_owned(),
    })
}

/// Builds in the background, so that nothing waits for it. The first pass shows any errors.
pub fn warm_up(context: &Context, day: Option<Day>) -> Result<Pass> {
    let options = PassOptions {
        inputs: Inputs::Both,
        parts: Parts::Both,
        runs_tests: false,
        is_final: false,
        is_warm_up: true,
        variables: Vec::new(),
    };
    launcher(context)?.start(day, &options, drop)
}
