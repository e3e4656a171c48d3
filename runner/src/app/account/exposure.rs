//! Warns of private files that the next commit would publish.

use crate::app::Listener;
use crate::os::path::shown;
use crate::os::process::{KEY_VARIABLE, TOKEN_VARIABLES};
use crate::store::dotenv;
use crate::store::git::{self, Exposure, Review};
use std::path::Path;

/// Nobody publishes a secret on purpose, so each run warns until it is put right.
pub fn of_secrets(listener: &dyn Listener, folder: &Path) {
    let is_set = |name| !matches!(dotenv::lookup(&folder.join(dotenv::FILE_NAME), name), Ok(None));
    let secret = match (is_set(TOKEN_VARIABLES[0]), is_set(KEY_VARIABLE)) {
        (true, _) => "your session token",
        (_, true) => "the key to your sealed files",
        _ => return,
    };
    let Some(review) = Review::due(folder, dotenv::FILE_NAME) else { return };
    match git::exposure(folder, dotenv::FILE_NAME) {
        Some(exposure) => listener.warn(&format!(
            "{} holds {secret}, and {}",
            dotenv::FILE_NAME,
            advice(exposure, folder, dotenv::FILE_NAME)
        )),
        None => review.close(),
    }
}

/// Inputs may be in a private repository on purpose, so this warns once. `name` is from `package`.
pub fn of_input(listener: &dyn Listener, package: &Path, name: &str) {
    let Some(review) = Review::due(package, "input") else { return };
    if let Some(exposure) = git::exposure(package, name) {
        listener.warn(&format!(
            "{name} may not be published, and {}. `cargo aoc seal` makes a copy that may be",
            advice(exposure, package, "input/")
        ));
    }
    review.close();
}

fn advice(exposure: Exposure, folder: &Path, line: &str) -> String {
    let ignore = format!("add the line `{line}` to {}", shown(&folder.join(".gitignore")));
    match exposure {
        Exposure::NotIgnored => format!("git does not ignore it: {ignore}"),
        Exposure::Tracked => {
            format!("git tracks it: {ignore}, and run `git rm -r --cached {line}` there")
        }
    }
}
