//! Builds never give another answer than the source does, and never touch the source.

mod dependencies;
mod edits;
mod freshness;
mod narrow;
mod read_only;
mod settings;

use crate::support::Project;
use std::fs::File;
use std::time::{Duration, UNIX_EPOCH};

/// A type whose `size` is 1, unless a day gives it a method of its own.
const GRID: &str =
    "pub struct Grid; pub trait Size { fn size(&self) -> u8 { 1 } } impl Size for Grid {}";
const SIZE: &str = "{ use crate::Size; crate::Grid.size() }";
const OWN_SIZE: &str = "{ pub fn size(&self) -> u8 { 99 } }";

/// After the first build, which is whole, an edit makes the next ones narrow.
fn edited(project: Project) -> Project {
    project.aoc("--all");
    project.append("src/lib.rs", "// edited\n");
    project
}

/// Writes a file as `mv`, `cp -p` or an archive would: with a time before any build.
fn restore(project: &Project, path: &str, text: &str) {
    project.write(path, text);
    let file = File::options().write(true).open(project.path(path)).unwrap();
    file.set_modified(UNIX_EPOCH + Duration::from_secs(1_500_000_000)).unwrap();
}

/// Logs each call of rustc, through the user's own wrapper. The result gives those since last time.
#[cfg(unix)]
fn log_calls(project: &Project) -> impl Fn() -> Vec<String> {
    use std::os::unix::fs::PermissionsExt;
    let script =
        "#!/bin/sh\necho \"${CARGO_MAKEFLAGS:+by-cargo} $*\" >> \"${0%/*}/log\"\nexec \"$@\"\n";
    project
        .write("../spy", script)
        .write(".cargo/config.toml", "build.rustc-wrapper = \"../spy\"\n");
    std::fs::set_permissions(project.path("../spy"), PermissionsExt::from_mode(0o755)).unwrap();
    project.write("../log", "");
    || {
        let calls = project.read("../log").lines().map(String::from).collect();
        project.write("../log", "");
        calls
    }
}
