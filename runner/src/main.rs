//! `cargo aoc`: runs, benchmarks and submits the solvers of any aoc-runner project.
//!
//! The modules are in layers. Each imports only from those below it, and only `commands` joins
//! the siblings of layer 3.

// 5: one file for each verb.
mod commands;

// 4: what users type and see.
mod cli;
mod ui;

// 3: the siblings.
mod bench;
mod build;
mod exec;
mod project;
mod site;
mod store;

// 2: files, processes and failures.
mod document;
mod failure;
mod fs;
mod process;
mod scratch;
mod source;

// 1: plain values and pure functions.
mod calendar;
mod digest;
mod impostor;
mod letters;
mod outcome;
mod puzzle;
mod text;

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
