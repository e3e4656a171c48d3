//! `--watch`: runs this very command again, in a process of its own, on each save.

use super::Call;
use crate::cli::{Cli, Solve};
use crate::os::process::Cancellable;
use crate::project::saves::Saves;
use crate::puzzle::failure::{Exit, Failure, Result};
use crate::ui;
use std::env;
use std::process::{Command, Stdio};
use std::time::Duration;

/// Tells the child that it is one pass, and must not watch in its turn.
const ONE_PASS: &str = "AOC_SLEIGH_WATCHED";

pub fn is_one_pass() -> bool {
    env::var_os(ONE_PASS).is_some()
}

pub fn watch(call: &Call, _cli: &Cli, solve: &Solve) -> Result<Exit> {
    let context = call.context()?;
    if solve.input.as_ref().is_some_and(|input| input.as_os_str() == "-") {
        return Err(Exit::Usage.because(
            "standard input cannot be read again on each save",
            "save it to a file, and pass that to -i",
        ));
    }
    let mut saves = Saves::of(&context.project, solve.input.as_deref()).map_err(cannot_watch)?;
    let program = env::current_exe().map_err(cannot_watch)?;
    loop {
        let mut command = Command::new(&program);
        command.args(env::args_os().skip(1)).env(ONE_PASS, "1").stdin(Stdio::null());
        let mut pass = Some(Cancellable::spawn(&mut command).map_err(cannot_watch)?);
        let saved = loop {
            let patience = pass.as_ref().map(|_| Duration::from_millis(50));
            if let Some(path) = saves.next(patience).map_err(cannot_watch)? {
                break path;
            }
            if pass.take_if(Cancellable::has_ended).is_some() {
                ui::did("Watching", "for the next save; Ctrl-C ends this");
            }
        };
        let cancelled = if pass.take().is_some() { ", so the last run was cancelled" } else { "" };
        ui::aside("\n");
        ui::did(
            "Changed",
            format_args!(
                "{}{cancelled}",
                saved.strip_prefix(context.project.root()).unwrap_or(&saved).display()
            ),
        );
    }
}

fn cannot_watch(error: impl std::fmt::Display) -> Failure {
    Exit::Project.because(
        format!("could not watch the project: {error}"),
        "check the system's limit on watched files, or run without --watch",
    )
}
