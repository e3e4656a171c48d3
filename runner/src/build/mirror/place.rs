//! Where a mirror keeps each file.

use crate::digest;
use crate::os::path::without_parents;
use serde::{Deserialize, Serialize};
use std::path::{Component, Path, PathBuf};

/// Each file is kept under its whole path, so a relative path that leaves the workspace still works.
#[derive(Clone, Serialize, Deserialize)]
pub struct Mirror {
    /// Holds the copies, and our notes on them.
    pub home: PathBuf,
    /// The real folder of the workspace.
    pub workspace: PathBuf,
}

impl Mirror {
    /// The one that real inputs are run with.
    pub fn of(sleigh_folder: &Path, workspace: &Path) -> Self {
        let name = digest::of(workspace.as_os_str().as_encoded_bytes());
        let home = without_parents(&sleigh_folder.join("mirrors").join(name));
        Self { home, workspace: workspace.to_owned() }
    }

    /// Holds the workspace's further mirrors, in which a day is given another input.
    pub fn stages(&self) -> PathBuf {
        self.home.join("stages")
    }

    pub fn tree(&self) -> PathBuf {
        self.home.join("tree")
    }

    pub fn place(&self, real: &Path) -> PathBuf {
        let mut place = self.tree();
        for part in without_parents(real).components() {
            match part {
                Component::Normal(name) => place.push(name),
                Component::Prefix(drive) => {
                    let drive = drive.as_os_str().to_string_lossy();
                    place.push(drive.replace(|letter: char| !letter.is_alphanumeric(), ""));
                }
                _ => {}
            }
        }
        place
    }

    /// The copy of the workspace's disk, and that disk's root.
    pub fn disk(&self) -> (PathBuf, &Path) {
        let root = self.workspace.ancestors().last().unwrap_or(&self.workspace);
        (self.place(root), root)
    }

    /// The file that `place` is a copy of. `None` if it is outside the mirror.
    pub fn original(&self, place: &Path) -> Option<PathBuf> {
        let (copy, root) = self.disk();
        Some(root.join(place.strip_prefix(copy).ok()?))
    }

    /// Makes `text` name the player's files instead of their copies.
    pub fn with_real_paths(&self, text: &str) -> String {
        let (copy, root) = self.disk();
        text.replace(&*copy.join("").to_string_lossy(), &root.to_string_lossy())
    }

    /// Cargo names a member's artifacts by its path from the workspace's root, so mirrors that share
    /// a target directory would take each other's. This feature, on in every package, parts them.
    pub fn feature(&self) -> String {
        format!("sleigh-{}", digest::of(self.home.as_os_str().as_encoded_bytes()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_path_leads_out_and_each_leads_back() {
        let workspace = std::env::temp_dir().join("aoc");
        let mirror = Mirror::of(&workspace.join("target/sleigh"), &workspace);
        let outside = workspace.with_file_name("common").join("lib.rs");
        let place = mirror.place(&workspace.join("../common/lib.rs"));
        assert_eq!(mirror.original(&place), Some(outside.clone()));
        let said = mirror.with_real_paths(&format!("in {}:1", place.display()));
        assert_eq!(said, format!("in {}:1", outside.display()));
        let climbing = mirror.place(&workspace.join("../".repeat(40)).join("a"));
        assert_eq!(climbing, mirror.disk().0.join("a"));
        assert_eq!(mirror.original(&outside), None);
    }
}
