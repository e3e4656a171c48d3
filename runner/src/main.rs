//! `cargo aoc`: runs, benchmarks and submits the solvers of any aoc-runner project.
//!
//! The modules are listed from the top layer down. Each imports only from the layers below it.

// 7: one short file for each verb.
mod commands;

// 6: what users type and see.
mod cli;
mod ui;

// 5: the steps that verbs share.
mod app;

// 4: one job each. They meet only in `app`.
mod bench;
mod build;
mod exec;
mod project;
mod site;
mod store;

// 3: what a crate's source says.
mod source;

// 2: files and processes.
mod os;

// 1: plain values and pure functions.
mod puzzle;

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
