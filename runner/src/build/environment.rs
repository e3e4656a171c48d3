//! The variables that `cargo run` would give the player's program.

use super::cargo::{CargoOutput, Toolchain};
use super::request::UserCrate;
use crate::os::{libraries, process};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// For the program at `built`. With `is_dynamic`, it links the standard library as a shared one.
pub fn variables(
    user: &UserCrate,
    toolchain: Toolchain,
    output: &CargoOutput,
    built: &Path,
    is_dynamic: bool,
) -> Vec<(String, OsString)> {
    let mut variables = user.config.environment();
    variables.retain(|(name, _)| !process::is_secret(name));
    variables.extend([
        ("CARGO_MANIFEST_DIR".to_owned(), user.root.clone().into()),
        ("CARGO_PKG_NAME".to_owned(), user.package.name.as_str().into()),
    ]);

    let linked = output.scripts.iter().flat_map(|run| &run.linked_paths).map(|path| path.as_str());
    // Each may start with its kind, as in `native=`.
    let linked = linked.map(|path| path.split_once('=').map_or(path, |(_, folder)| folder));
    let mut folders: Vec<PathBuf> = linked.map(Into::into).collect();
    folders.retain(|folder| folder.starts_with(user.folders.artifacts()));

    // Most programs have no shared library, and start sooner without a search.
    let shared = output.artifacts.iter().filter(|artifact| artifact.target.is_dylib());
    let shared = shared.flat_map(|artifact| &artifact.filenames).filter_map(|file| file.parent());
    let shared: Vec<_> = shared.map(PathBuf::from).collect();
    if is_dynamic || !shared.is_empty() {
        folders.extend(shared);
        folders.extend([built.with_file_name("deps"), built.with_file_name("")]);
        folders.push(toolchain.ask_rustc(&user.config, &user.root, "--print=target-libdir").into());
    }
    variables.extend(libraries::search_path(&folders));
    variables
}
