//! Sleigh, the `cargo aoc` that fetches, runs, benchmarks and submits Advent of Code puzzles, in a
//! project on the `aoc-runner` macros or in a repository with a layout of its own.
//!
//! The modules are in groups, and each imports only from the groups below its own. A test holds
//! them to that.

// The list of verbs.
mod cli;

// The watch and `play`, which join most other features.
mod watch;

// Verbs about the site, and about one solver.
mod account;
mod bench;
mod debug;
mod seal;
mod submit;

// Verbs that write a project or its examples.
mod examples;
mod setup;

// Building solvers and running them: a run, and `check`.
mod run;

// What every verb is handed: the project and the account.
mod session;

// Tables, progress and colours.
mod term;

// What the watch and each of its passes tell each other.
mod pass;

// The files that are kept for the player.
mod store;

// One job each, for every feature.
mod exec;
mod frames;
mod project;
mod site;

// Has cargo build the player's crates.
mod build;

// What a crate's source says.
mod source;

// Files and processes.
mod os;

// The game.
mod puzzle;

// Plain values and pure functions.
mod digest;
mod failure;
mod shape;
mod text;
mod toml_table;

#[cfg(test)]
mod testing;

use std::process::ExitCode;

/// Does what this process's arguments ask for.
pub fn main() -> ExitCode {
    if let Some(result) = build::intercept() {
        let code = result.inspect_err(|error| {
            term::aside(format_args!("error: could not run rustc: {error}\n"))
        });
        return ExitCode::from(code.ok().and_then(|code| u8::try_from(code).ok()).unwrap_or(1));
    }
    let cli = cli::Cli::from_arguments(std::env::args_os().collect())
        .unwrap_or_else(|error| error.exit());
    let exit = cli::dispatch(&cli).and_then(|exit| term::finish().map(|()| exit));
    ExitCode::from(exit.unwrap_or_else(|failure| term::failure(&failure)) as u8)
}
