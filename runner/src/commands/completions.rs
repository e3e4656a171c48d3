//! `cargo aoc completions`

use crate::cli::Cli;
use crate::failure::Exit;
use crate::ui;
use clap::CommandFactory;
use clap_complete::Shell;

pub fn completions(shell: Shell) -> Exit {
    // Into memory first, as the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "cargo-aoc", &mut script);
    // For bash, the generator spells the hyphen in our name in two ways, which then never match.
    ui::verbatim(&String::from_utf8_lossy(&script).replace("cargo__subcmd__aoc", "cargo__aoc"));
    Exit::Done
}
