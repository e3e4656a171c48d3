//! Builds never give another answer than the source does, and never touch the source.

mod as_cargo;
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

#[cfg(unix)]
fn write_script(project: &Project, path: &str, body: &str) {
    use std::os::unix::fs::PermissionsExt;
    project.write(path, format!("#!/bin/sh\n{body}\n"));
    std::fs::set_permissions(project.path(path), PermissionsExt::from_mode(0o755)).unwrap();
}

/// Makes `body` the user's own wrapper of rustc. `$beside` is the folder around the project.
#[cfg(unix)]
fn wrap_rustc(project: &Project, body: &str) {
    write_script(project, "../wrapper", &format!("beside=${{0%/*}}\n{body}"));
    project.write(".cargo/config.toml", "build.rustc-wrapper = \"../wrapper\"\n");
}

/// Logs each call of rustc. The result gives those since last time.
#[cfg(unix)]
fn log_calls(project: &Project) -> impl Fn() -> Vec<String> + use<> {
    wrap_rustc(project, "echo \"$*\" >> \"$beside/log\"; exec \"$@\"");
    let log = project.write("../log", "").path("../log");
    move || {
        let text = std::fs::read_to_string(&log).unwrap();
        std::fs::write(&log, "").unwrap();
        text.lines().filter(|it| it.contains("--out-dir")).map(String::from).collect()
    }
}

/// Has the file `../saves/CRATE` saved, with its time, once rustc has read that crate. The file
/// `../saves/CRATE.to` says where.
#[cfg(unix)]
fn save_during_compilations(project: &Project) {
    let save = r#""$@" || exit; save="$beside/saves/$CARGO_CRATE_NAME"
        [ ! -f "$save" ] || mv "$save" "$(cat "$save.to")""#;
    wrap_rustc(project, save);
}

/// Stages a save for `save_during_compilations`. Gives the file that is gone once it has happened.
fn stage(project: &Project, during: &str, path: &str, text: &str) -> std::path::PathBuf {
    let staged = format!("../saves/{during}");
    restore(project, &staged, text);
    project.write(&format!("{staged}.to"), project.path(path).to_str().unwrap());
    project.path(&staged)
}
