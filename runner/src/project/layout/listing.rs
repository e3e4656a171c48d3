//! The files of a repository that a layout is detected from.

use super::names::is_data;
use super::settings::FILE_NAME;
use crate::os::path::shown;
use std::path::Path;
use walkdir::{DirEntry, WalkDir};

/// A tree with more entries than this is no repository of puzzles, and is not read to its end.
const MOST_ENTRIES: usize = 200_000;

/// The sources and data files below `root`, in order, with `/` on every system. Hidden files, build
/// output and other projects are left out.
pub fn list(root: &Path) -> Vec<String> {
    let walk = WalkDir::new(root).follow_links(true).into_iter();
    let entries = walk.filter_entry(|entry| entry.depth() == 0 || is_listed(entry));
    let files = entries.take(MOST_ENTRIES).flatten().filter(|entry| entry.file_type().is_file());
    let paths = files.filter_map(|entry| entry.path().strip_prefix(root).ok().map(shown));
    let mut paths: Vec<_> = paths.filter(|path| path.ends_with(".rs") || is_data(path)).collect();
    paths.sort_unstable();
    paths
}

fn is_listed(entry: &DirEntry) -> bool {
    let Some(name) = entry.file_name().to_str().filter(|name| !name.starts_with('.')) else {
        return false;
    };
    if !entry.file_type().is_dir() {
        return true;
    }
    let has = |name: &str| entry.path().join(name).exists();
    // Inputs are often a link to a private folder, or a submodule. Another project is neither.
    let is_apart = match entry.path_is_symlink() {
        true => !(name.contains("input") || name == "data"),
        false => has("CACHEDIR.TAG") || has(FILE_NAME) || (has(".git") && has("Cargo.toml")),
    };
    !is_apart && !["target", "node_modules", "sealed"].contains(&name)
}
