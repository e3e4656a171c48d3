//! Hides the private files that are there already, such as a `.env` that the player wrote.

use super::private::Private;
use super::{answers, backup, dotenv, examples, git, sealed};
use crate::failure::{Failure, Result};
use crate::os::path::real_so_far;
use crate::puzzle::Day;
use std::collections::BTreeSet;
use std::path::Path;

/// Looks at `input/` in `root`, and at the `.env` of `root` and of each of `folders`. Returns what
/// git would still take.
pub fn hide_private_files(root: &Path, folders: &[&Path]) -> Vec<Failure> {
    let mut folders =
        BTreeSet::from_iter(folders.iter().chain([&root]).map(|path| real_so_far(path)));
    let root = real_so_far(root);
    let Some(top) = git::repository_of(&root) else {
        // `git init` may come later. A read-only folder is no cause for a warning.
        folders.iter().for_each(|folder| _ = dotenv::hide(folder));
        return Vec::new();
    };
    let here = real_so_far(".".as_ref());
    let above = root.ancestors().chain(here.ancestors()).filter(|folder| folder.starts_with(top));
    folders.extend(above.map(Path::to_owned));

    let input = real_so_far(&root.join("input"));
    let names = if input.is_dir() { git::untracked(&input) } else { Vec::new() };
    let stored = names.iter().map(|name| hide_if_private(&input.join(name), name));
    folders
        .iter()
        .map(|folder| dotenv::hide(folder))
        .chain(stored)
        .filter_map(Result::err)
        .collect()
}

/// `name` is the file's path from `input/`.
fn hide_if_private(path: &Path, name: &str) -> Result<()> {
    let Some((_, file)) = sealed::year_of(name) else { return Ok(()) };
    if sealed::is_input(name) {
        return Private::Input.hide(path);
    }
    let is_private = file == answers::FILE_NAME
        || file.strip_suffix(".md").and_then(Day::named).is_some()
        || file.ends_with(backup::SUFFIX)
        || (file.starts_with("examples/") && examples::is_from_page(path));
    if is_private { Private::Puzzle.hide(path) } else { Ok(()) }
}
