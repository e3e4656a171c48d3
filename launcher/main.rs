//! Builds the runner of this repository where the player can see it, and then runs it.
//!
//! `cargo run` cannot do that alone. With `--quiet` it hides the first build's progress, and
//! without, it prints the arguments, which can hold a token.

use std::env;
use std::io::{self, BufRead, BufReader, IsTerminal};
use std::process::{Command, ExitCode, Stdio};

/// The runner's own code for a project that does not build.
const NO_BUILD: u8 = 3;

fn main() -> ExitCode {
    launch().unwrap_or_else(|error| {
        eprintln!("error: could not start the runner: {error}");
        ExitCode::from(NO_BUILD)
    })
}

fn launch() -> io::Result<ExitCode> {
    if !build()? {
        return Ok(ExitCode::from(NO_BUILD));
    }
    let name = format!("cargo-aoc{}", env::consts::EXE_SUFFIX);
    let mut runner = Command::new(env::current_exe()?.with_file_name(name));
    hand_over(runner.args(env::args_os().skip(1)))
}

/// Passes on all that cargo says but its last line, so that a build with nothing to do is silent.
fn build() -> io::Result<bool> {
    let is_coloured = io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none();
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--profile", "runner", "--package", "aoc-sleigh", "--bin", "cargo-aoc"]);
    cargo.args(["--color", if is_coloured { "always" } else { "never" }]);
    // These describe the launcher, and a build script that watches them would run again.
    for (name, _) in env::vars_os() {
        if ["CARGO_PKG_", "CARGO_MANIFEST_"].iter().any(|it| name.to_string_lossy().starts_with(it))
        {
            cargo.env_remove(name);
        }
    }
    let mut child = cargo.stdin(Stdio::null()).stderr(Stdio::piped()).spawn()?;
    let mut is_explained = false;
    for line in child.stderr.take().into_iter().flat_map(|pipe| BufReader::new(pipe).lines()) {
        let line = line?;
        if line.contains("Compiling") && !std::mem::replace(&mut is_explained, true) {
            eprintln!("note: building Sleigh itself; the first time, that takes a minute or two");
        }
        if !line.contains("`runner` profile") {
            eprintln!("{line}");
        }
    }
    Ok(child.wait()?.success())
}

/// The runner takes this process's place, so that signals reach it.
#[cfg(unix)]
fn hand_over(runner: &mut Command) -> io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(runner))
}

#[cfg(not(unix))]
fn hand_over(runner: &mut Command) -> io::Result<ExitCode> {
    Ok(runner.status()?.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(1).into())
}
