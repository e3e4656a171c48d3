//! `--watch`: runs this very command again on each save.

pub use crate::app::watch::is_one_pass;

use super::{Call, site};
use crate::app::context::Context;
use crate::app::watch::{Happening, Inputs, Watch, WatchOptions};
use crate::cli::{Cli, Command, SiteCommand, Solve};
use crate::failure::{Exit, OnFile, Result};
use crate::os::process;
use crate::puzzle::Day;
use crate::ui::{self, watch::Key};
use std::env;

pub fn watch(call: &Call, cli: &Cli, solve: &Solve) -> Result<Exit> {
    let is_year_wide = solve.all || matches!(cli.command, Some(Command::Check(_)));
    let context =
        if is_year_wide { Context::open(&call.scope, call.listener) } else { call.context() }?;
    let mut watch = Watch::new(&context, settings(call, solve, is_year_wide)?)?;
    let is_run = cli.command.is_none();
    let mut keys = keys(is_run, solve);
    if !ui::watch::take_keys(watch.keyboard()) {
        keys.clear();
    }
    // Only a key may end the loop, as the terminal is in a mode of ours until then.
    let report = |result: Result<()>| _ = result.map_err(|failure| ui::failure(&failure));
    report(watch.start());
    loop {
        let press = match watch.next() {
            Happening::Saved { name, has_cancelled } => {
                ui::watch::changed(&name, has_cancelled);
                report(watch.start());
                continue;
            }
            Happening::PassEnded => {
                ui::watch::waiting(&keys, watch.inputs);
                continue;
            }
            Happening::Key(press) => press,
        };
        match press.key {
            key if !keys.contains(&key) => {}
            key @ (Key::Again | Key::Only(_)) => {
                if let Key::Only(only) = key {
                    watch.inputs = if only == watch.inputs { Inputs::Both } else { only };
                }
                ui::watch::again(is_run.then_some(watch.inputs), watch.cancel());
                report(watch.start());
            }
            Key::Submit => {
                ui::watch::submitting(watch.cancel());
                report(submit(call, watch.day));
                watch.overlook_inputs();
                ui::watch::waiting(&keys, watch.inputs);
            }
            Key::Suspend => process::suspend(),
            Key::Quit => {
                watch.cancel().then(ui::watch::tidy);
                return Ok(Exit::Done);
            }
        }
    }
}

fn settings(call: &Call, solve: &Solve, is_year_wide: bool) -> Result<WatchOptions> {
    if solve.input.as_ref().is_some_and(|input| input.as_os_str() == "-") {
        return Err(Exit::Usage.because(
            "standard input cannot be read again on each save",
            "save it to a file, and pass that to -i",
        ));
    }
    Ok(WatchOptions {
        program: env::current_exe().on_file(Exit::Project, "find", "cargo-aoc".as_ref())?,
        arguments: env::args_os().skip(1).collect(),
        follows_saves: solve.day.is_none() && !is_year_wide,
        inputs: if solve.example.is_some() { Inputs::Examples } else { Inputs::Both },
        input: solve.input.clone(),
        is_for_every_year: call.is_for_every_year,
    })
}

/// Only a run of one day on its own input shows an answer that could be submitted.
fn keys(is_run: bool, solve: &Solve) -> Vec<Key> {
    let has_own_input = is_run && solve.input.is_none();
    let submit = (has_own_input && !solve.all).then_some(Key::Submit);
    let choices =
        [Inputs::Examples, Inputs::Real].map(Key::Only).into_iter().filter(|_| has_own_input);
    submit.into_iter().chain(choices).chain([Key::Again, Key::Suspend, Key::Quit]).collect()
}

/// Does what `submit` would do with the flags of the watch, for the `followed` day.
fn submit(call: &Call, followed: Option<Day>) -> Result<()> {
    let arguments = env::args_os().chain(["submit".into()]).collect();
    let Ok(Cli { command: Some(Command::Site(SiteCommand::Submit(mut submit))), .. }) =
        Cli::from_arguments(arguments)
    else {
        return Err(Exit::Usage.because(
            "`submit` does not take the flags of this watch",
            "run `cargo aoc submit` in another terminal",
        ));
    };
    let solve = &mut submit.solve;
    (solve.watch, solve.example, solve.day) = (false, None, solve.day.or(followed));
    site::dispatch(call, &SiteCommand::Submit(submit)).map(drop)
}
