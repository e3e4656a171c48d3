//! Builds the runner of this repository where the player can see it, and then runs it.
//!
//! `cargo run` cannot do that alone. With `--quiet` it hides the first build's progress, and
//! without, it prints the arguments, which can hold a token.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, ExitCode, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

/// The runner's own code for a project that does not build.
const NO_BUILD: u8 = 3;

/// Where the runner builds the days, below the target directory.
const DAYS_BUILDS: &str = "sleigh/cargo";

/// Cargo's message for this crate comes shortly before it starts on the runner's own.
const LATE_DEPENDENCY: &str = r#""name":"reqwest""#;

/// A build that takes longer than this is explained.
const PATIENCE: Duration = Duration::from_secs(2);

/// The dependencies' build scripts must not see these. A test holds the list to the runner's.
const SECRETS: [&str; 4] = ["AOC_SESSION", "ADVENT_OF_CODE_SESSION", "AOC_KEY", "AOC_LEADERBOARD"];

/// These describe the launcher, and a build script that watches them would run again.
const OWN_PREFIXES: [&str; 2] = ["CARGO_PKG_", "CARGO_MANIFEST_"];

fn main() -> ExitCode {
    launch().unwrap_or_else(|error| {
        eprintln!("error: could not start the runner: {error}");
        ExitCode::from(NO_BUILD)
    })
}

fn launch() -> io::Result<ExitCode> {
    let mut folder = env::current_exe()?;
    folder.pop();
    folder.pop();
    let runner = folder.join(format!("cargo-aoc{}", env::consts::EXE_SUFFIX));
    if !build(!runner.exists(), &folder.with_file_name(DAYS_BUILDS))? {
        return Ok(ExitCode::from(NO_BUILD));
    }
    hand_over(Command::new(runner).args(env::args_os().skip(1)))
}

/// Cargo, without those of the `variables` that the build should not see.
fn cargo(variables: impl Iterator<Item = OsString>) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    for name in variables {
        let text = name.to_string_lossy();
        if SECRETS.iter().any(|secret| text.eq_ignore_ascii_case(secret))
            || OWN_PREFIXES.iter().any(|prefix| text.starts_with(prefix))
        {
            cargo.env_remove(name);
        }
    }
    cargo
}

/// Only the first build shows cargo's progress, so that one with nothing to do is silent.
fn build(is_first: bool, days_builds: &Path) -> io::Result<bool> {
    let (_building, ended) = mpsc::channel::<()>();
    thread::spawn(move || {
        if ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
            eprintln!("note: building Sleigh itself; the first time, that takes a minute or two");
        }
    });
    let mut cargo = cargo(env::vars_os().map(|(name, _)| name));
    cargo.args(["build", "--profile", "runner", "--package", "aoc-sleigh", "--bin", "cargo-aoc"]);
    cargo.arg("--message-format=json-render-diagnostics").args((!is_first).then_some("--quiet"));
    let mut child = cargo.stdin(Stdio::null()).stdout(Stdio::piped()).spawn()?;
    let mut macros = None;
    for message in child.stdout.take().into_iter().flat_map(|pipe| BufReader::new(pipe).lines()) {
        if message?.contains(LATE_DEPENDENCY) && is_first {
            macros = build_macros(days_builds).ok();
        }
    }
    macros.as_mut().map(Child::wait).transpose()?;
    Ok(child.wait()?.success())
}

/// The runner's own crate comes last and keeps one core busy, so the days' macros are compiled
/// beside it. If this fails, the runner compiles them and says why.
fn build_macros(days_builds: &Path) -> io::Result<Child> {
    let mut cargo = cargo(env::vars_os().map(|(name, _)| name));
    cargo.args(["check", "--release", "--package", "aoc-2022", "--target-dir"]).arg(days_builds);
    cargo.stdin(Stdio::null()).stderr(Stdio::null()).spawn()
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

#[test]
fn the_build_sees_none_of_the_runner_s_secrets() {
    let source = include_str!("../runner/src/os/process/mod.rs");
    let (_, rest) = source.split_once("pub fn is_secret").unwrap();
    let (body, _) = rest.split_once("\n}").unwrap();
    let lists = source
        .split("const ")
        .filter(|constant| body.contains(constant.split(':').next().unwrap()));
    let values =
        lists.map(|constant| constant.split_once(" =").unwrap().1.split(';').next().unwrap());
    let secrets =
        Vec::from_iter(values.flat_map(|constant| constant.split('"').skip(1).step_by(2)));
    assert_eq!(secrets, SECRETS);

    let cargo = cargo(secrets.iter().chain(&["PATH"]).map(OsString::from));
    assert_eq!(cargo.get_envs().filter(|(_, value)| value.is_none()).count(), SECRETS.len());
}
