//! One pass of the watch: the watched command, run again in a process of its own.

pub mod choices;
mod folder;
mod launcher;
pub mod screen;
pub mod warnings;

pub use folder::{Visibility, may_print};
pub use launcher::Pass;

use crate::store::dotenv;
use choices::Choices;
use serde::{Deserialize, Serialize};
use std::env;
use std::path::Path;

/// Holds the [`PassOptions`].
const OPTIONS_VARIABLE: &str = "AOC_SLEIGH_WATCHED_OPTIONS";

/// What overrides a pass's flags.
#[derive(Default, Serialize, Deserialize)]
pub struct PassOptions {
    pub choices: Choices,
    /// Its answer is sent unseen, so it must come from the full build.
    pub is_final: bool,
    /// It runs and prints nothing.
    pub only_builds: bool,
    /// The key `k` is on offer.
    pub can_be_kept: bool,
    /// The digests of the warnings that the player has seen.
    pub known_warnings: Vec<String>,
}

/// Whether this process is a pass, and so must not watch in its turn.
pub fn is_one_pass() -> bool {
    folder::own().is_some()
}

/// The options of this process, if it is a pass.
pub fn options() -> Option<PassOptions> {
    serde_json::from_str(&env::var(OPTIONS_VARIABLE).ok()?).ok()
}

/// Whether the folder's `.env` is a pipe or the like.
pub fn has_piped_settings(folder: &Path) -> bool {
    folder.join(dotenv::FILE_NAME).metadata().is_ok_and(|file| !file.is_file() && !file.is_dir())
}

/// The folders whose `.env` this process may open. A pass leaves a pipe to the watch.
pub fn readable<'a>(folders: &[&'a Path]) -> Vec<&'a Path> {
    let is_readable = |folder: &&Path| !(is_one_pass() && has_piped_settings(folder));
    folders.iter().copied().filter(is_readable).collect()
}
