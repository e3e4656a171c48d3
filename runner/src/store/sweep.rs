//! Hides the private files that are in a repository already, such as a `.env` that the player wrote.

use super::{answers, dotenv, examples, git, private, sealed};
use crate::failure::{Failure, Result};
use crate::os::path::real_so_far;
use crate::puzzle::Day;
use std::path::Path;

/// Looks at `input/` in `root`, and at each `.env` from there to the top of the repository. Returns
/// what could not be hidden. Outside a repository it writes nothing.
pub fn hide_private_files(root: &Path) -> Vec<Failure> {
    let (root, input) = (real_so_far(root), real_so_far(&root.join("input")));
    let top = git::repository_of(&root);
    let folders = root.ancestors().filter(|folder| top.is_some_and(|top| folder.starts_with(top)));
    let names = if input.is_dir() { git::untracked(&input) } else { Vec::new() };
    let stored = names.iter().map(|name| hide_if_private(&input.join(name), name));
    folders.map(dotenv::hide).chain(stored).filter_map(Result::err).collect()
}

/// `name` is the file's path from `input/`.
fn hide_if_private(path: &Path, name: &str) -> Result<()> {
    let Some((_, file)) = sealed::year_of(name) else { return Ok(()) };
    if sealed::is_input(name) {
        return private::hide_input(path);
    }
    let is_private = file == answers::FILE_NAME
        || file.strip_suffix(".md").and_then(Day::named).is_some()
        || file.ends_with(private::COPY_SUFFIX)
        || (file.starts_with("examples/") && examples::is_from_page(path));
    if is_private { private::hide(path) } else { Ok(()) }
}
