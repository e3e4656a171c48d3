//! `cargo aoc`: runs, benchmarks and submits the solvers of any aoc-runner project.
//!
//! The modules are listed from the top layer down. Each imports only from the layers below it.

// 9: one short file for each verb.
mod commands;

// 8: what users type and see.
mod cli;
mod ui;

// 7: the steps that join the folders below.
mod app;

// 6: a feature each, with its own logic and files.
mod bench;
mod examples;
mod hunt;
mod seal;
mod watch;

// 5: one job each, for every feature.
mod build;
mod exec;
mod project;
mod site;
mod store;

// 4: what a crate's source says.
mod source;

// 3: files and processes.
mod os;

// 2: the game.
mod puzzle;

// 1: plain values and pure functions.
mod digest;
mod failure;
mod text;
mod toml_table;

#[cfg(test)]
mod testing;

use std::process::ExitCode;

fn main() -> ExitCode {
    if let Some(result) = build::intercept() {
        let code = result
            .inspect_err(|error| ui::aside(format_args!("error: could not run rustc: {error}\n")));
        return ExitCode::from(code.ok().and_then(|code| u8::try_from(code).ok()).unwrap_or(1));
    }
    let cli = cli::Cli::from_arguments(std::env::args_os().collect())
        .unwrap_or_else(|error| error.exit());
    let exit = commands::dispatch(&cli).and_then(|exit| ui::finish().map(|()| exit));
    ExitCode::from(exit.unwrap_or_else(|failure| ui::failure(&failure)) as u8)
}
