//! Moves a package between the published macros and its own copy of Sleigh's.

mod copy;
mod manifest;
pub mod parameters;

use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use crate::os::path::shown;
use manifest::Manifest;
use std::path::{Path, PathBuf};

pub use copy::{Change, is_unedited, unpack};

/// The copy's folder, in the workspace's root.
pub(super) const FOLDER: &str = "sleigh-macros";

/// The package of our macros, which stands in for `aoc-runner-derive`.
pub const DERIVE: &str = "aoc-sleigh-macros";

/// The package that stands in for `aoc-runner`.
pub const RUNTIME: &str = "aoc-sleigh-runtime";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Macros {
    Published,
    Sleigh,
}

/// The folders of a package and of its workspace, which may be the same.
pub struct Place<'a> {
    pub package: &'a Path,
    pub workspace: &'a Path,
}

pub struct Switch {
    pub has_edited_manifest: bool,
    /// Where the copy is, or was.
    pub folder: PathBuf,
    pub copy: Change,
}

impl Place<'_> {
    /// Writes or updates the copy, and makes the package depend on it.
    pub fn use_sleigh(&self) -> Result<Switch> {
        let _lock = self.lock()?;
        let mut manifest = self.manifest()?;
        let folder = self.copy_of(&manifest);
        let copy = copy::update(&folder)?;
        manifest.use_copy(&shown(&relative(&folder, self.package)));
        // A member would be tested, linted and documented along with the user's own code.
        if folder == self.workspace.join(FOLDER) {
            self.edit_root(&mut manifest, |root| root.exclude(FOLDER))?;
        }
        Ok(Switch { has_edited_manifest: manifest.save()?, folder, copy })
    }

    /// Restores the package's dependencies. The copy goes too, unless it was edited or one of the
    /// folders in `needed`, on which other members depend, lies in it.
    pub fn use_published(&self, needed: &[&Path]) -> Result<Switch> {
        let _lock = self.lock()?;
        let mut manifest = self.manifest()?;
        let folder = self.copy_of(&manifest);
        manifest.use_published();
        let has_edited_manifest = manifest.save()?;
        // Projects that we cannot see may share a copy in any other place.
        let is_free = has_edited_manifest
            && folder == self.workspace.join(FOLDER)
            && !needed.iter().any(|path| path.starts_with(&folder));
        let copy = if is_free { copy::remove(&folder)? } else { Change::None };
        if !folder.exists() && is_free {
            self.edit_root(&mut manifest, |root| root.forget_exclusion(FOLDER))?;
            manifest.save()?;
        }
        Ok(Switch { has_edited_manifest, folder, copy })
    }

    /// Has the package depend on the published macros, and leaves the copy to the other members.
    pub fn use_published_beside_copy(&self) -> Result<()> {
        let mut manifest = self.manifest()?;
        manifest.use_published();
        manifest.save().map(drop)
    }

    fn lock(&self) -> Result<files::Lock> {
        let path = self.workspace.join("Cargo.toml");
        files::lock_for(&path).on_file(Exit::Project, "lock", &path)
    }

    fn manifest(&self) -> Result<Manifest> {
        let manifest = Manifest::read(self.package)?.in_workspace(&Manifest::read(self.workspace)?);
        if manifest.has_both_crates() {
            return Ok(manifest);
        }
        Err(Exit::Project.because(
            format!(
                "{} does not depend on both aoc-runner and aoc-runner-derive",
                shown(&self.package.join("Cargo.toml"))
            ),
            "if they come through another member, name that one with --package",
        ))
    }

    fn copy_of(&self, manifest: &Manifest) -> PathBuf {
        let runtime = manifest
            .path_of_runtime()
            .map(|path| crate::os::path::without_parents(&self.package.join(path)));
        let own =
            runtime.as_deref().filter(|path| path.ends_with("runtime")).and_then(Path::parent);
        own.map_or_else(|| self.workspace.join(FOLDER), Path::to_owned)
    }

    /// Where the package is the root, the edit is left in `own` for the caller to save.
    fn edit_root(&self, own: &mut Manifest, edit: impl FnOnce(&mut Manifest)) -> Result<()> {
        if self.package == self.workspace {
            edit(own);
            return Ok(());
        }
        let mut root = Manifest::read(self.workspace)?;
        edit(&mut root);
        root.save().map(drop)
    }
}

/// The way from the folder `start` to `target`.
pub fn relative(target: &Path, start: &Path) -> PathBuf {
    let shared = start.ancestors().enumerate().find_map(|(steps, ancestor)| {
        Some(PathBuf::from("../".repeat(steps)).join(target.strip_prefix(ancestor).ok()?))
    });
    shared.unwrap_or_else(|| target.to_owned())
}
