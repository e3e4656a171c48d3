//! What makes a host of the player's crate: the host's own package, and a generated `main`.

#[path = "../../host/sources.rs"]
mod sources;

use super::edits::Main;
use super::mirror::child;
use super::request::{Subject, UserCrate};
use crate::digest;
use crate::failure::join;
use crate::os::{files, process};
use crate::puzzle::{SolverId, Year};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use toml::{Table, toml};

/// No player's package is called that.
pub const PACKAGE: &str = "sleigh-generated-host-runtime";

/// The lowest version of Rust that a player's project can have. The macros state it too.
const LOWEST_RUST: &str = "1.78";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Macros {
    /// They write their list of solvers while they expand, and the host needs a table of it.
    Published,
    /// They register at link time, and the host tells what it linked.
    Sleigh,
}

/// The year and the solvers of a crate.
#[derive(Clone, Serialize, Deserialize)]
pub struct Listing {
    pub year: Year,
    pub parts: Vec<SolverId>,
}

impl Macros {
    /// By the nearest package that stands for `aoc-runner`.
    pub fn of(user: &UserCrate) -> Self {
        let kind = |name| match name {
            "aoc-sleigh-runtime" => Some(Self::Sleigh),
            "aoc-runner" | "aoc-runner-derive" => Some(Self::Published),
            _ => None,
        };
        match user.subject {
            Subject::Macros { .. } => {
                user.linked().into_iter().find_map(kind).unwrap_or(Self::Published)
            }
            _ => Self::Sleigh,
        }
    }
}

/// The items that the crate's root includes. `table` is for the published macros.
pub fn items(user: &UserCrate, main: Main, table: &[SolverId]) -> String {
    let mut items = match (user.subject, Macros::of(user)) {
        (Subject::Program { .. } | Subject::Tests { .. }, _) => return String::new(),
        (Subject::Functions { year, .. }, _) => format!(
            "#[allow(warnings, unused_extern_crates)] extern crate aoc_runner;\n\
             #[allow(warnings, unused_extern_crates)] extern crate aoc_runner_derive;\n\
             ::aoc_runner_derive::aoc_lib! {{ year = {year} }}\nsleigh_host::linked!({year});\n"
        ),
        (Subject::Macros { other_year }, Macros::Sleigh) => {
            let own = || "crate::__aoc_lib::OWN_YEAR".to_owned();
            format!("sleigh_host::linked!({});\n", other_year.map_or_else(own, |y| y.to_string()))
        }
        (Subject::Macros { .. }, Macros::Published) => {
            format!("sleigh_host::published!({});\n", join(symbols(table), " "))
        }
    };
    items.extend((main == Main::Added).then_some("fn main() { __sleigh_main() }\n"));
    items
}

/// The functions that the published macros put on `Factory` for these solvers.
pub fn symbols(solvers: &[SolverId]) -> Vec<String> {
    let mut symbols: Vec<_> =
        solvers.iter().filter(|solver| !solver.both).map(SolverId::symbol).collect();
    symbols.retain(|symbol| symbol.chars().all(|letter| letter == '_' || letter.is_alphanumeric()));
    symbols.sort();
    symbols.dedup();
    symbols
}

/// Makes the crate a program that links the host's code.
pub fn edit_manifest(manifest: &mut Table, user: &UserCrate, root: &Path) -> io::Result<()> {
    let text = |path: &Path| path.to_string_lossy().into_owned();
    let host = text(&unpack(&user.folders.sleigh)?);
    let features = Vec::from_iter(user.linked().contains(&"log").then_some("log"));
    let dependencies = child(manifest, "dependencies");
    dependencies
        .extend(toml! { sleigh_host = { package = PACKAGE, path = host, features = features } });
    if let Subject::Functions { .. } = user.subject {
        let [runtime, derive] = ["runtime", "derive"].map(|name| text(&user.macros.join(name)));
        dependencies.extend(toml! {
            aoc-runner = { package = "aoc-sleigh-runtime", path = runtime, features = ["whole-text"] }
            aoc-runner-derive = { package = "aoc-sleigh-macros", path = derive }
        });
    }
    // A library and a `main` beside it would take two calls of rustc.
    if user.is_library() {
        let (name, path) = (user.target.name.as_str(), text(root));
        manifest.remove("lib");
        manifest.extend(toml! { bin = [{ name = name, path = path }] });
        let package = child(manifest, "package");
        package.remove("default-run");
        package.extend(toml! { autolib = false autobins = false });
    }
    Ok(())
}

/// It is a package of its own, so that all projects share its compilation.
fn unpack(sleigh_folder: &Path) -> io::Result<PathBuf> {
    let manifest = toml! {
        [package]
        name = PACKAGE
        version = "0.0.0"
        edition = "2021"
        rust-version = LOWEST_RUST
        [lib]
        path = "lib.rs"
        [dependencies]
        log = { version = "0.4", optional = true, default-features = false }
        [workspace]
    }
    .to_string();
    let sources = sources::SOURCES.iter().copied().chain([("Cargo.toml", manifest.as_str())]);
    let content: String = sources.clone().map(|(_, text)| text).collect();
    let folder = sleigh_folder.join(format!("host-{}", digest::of(content)));
    for (name, text) in sources {
        files::refresh(&folder.join(name), text)?;
    }
    Ok(folder)
}

/// Has a host with Sleigh's macros list its solvers, by way of `file`.
pub fn ask(executable: &Path, file: &Path, variables: &[(String, OsString)]) -> io::Result<String> {
    let mut command = process::command(executable);
    let output = command.arg("--list").arg(file).envs(variables.iter().cloned()).output()?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        return Err(io::Error::other(format!("{}; {}", output.status, said.trim())));
    }
    std::fs::read_to_string(file)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_lowest_version_of_rust_is_the_same_everywhere() {
        for text in [
            include_str!("../../macros/derive/manifest.toml"),
            include_str!("../../macros/runtime/manifest.toml"),
            include_str!("../../host/lib.rs"),
        ] {
            assert!(text.contains(super::LOWEST_RUST), "{text}");
        }
    }
}
