//! A stand-in for the user's repository, made of links, in which a few files differ.

use crate::os::files::refresh;
use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Mirror {
    /// The real folder that is mirrored.
    pub top: PathBuf,
    /// Its stand-in.
    pub copy: PathBuf,
}

impl Mirror {
    /// A mirror of the repository around `workspace`, kept in `home`.
    pub fn new(workspace: &Path, package: &Path, home: &Path) -> Self {
        let around = || package.ancestors().filter(|folder| workspace.starts_with(folder));
        let top = around().find(|folder| folder.join(".git").exists()).or(around().next());
        let top = top.unwrap_or(package).to_owned();
        // As deep as the original, so that a path that climbs out finds nothing, not a file of
        // ours.
        let depth = top.components().filter(|part| matches!(part, Component::Normal(_)));
        Self { copy: depth.fold(home.to_owned(), |path, _| path.join("_")), top }
    }

    /// Where the stand-in for `real` is.
    pub fn place_of(&self, real: &Path) -> io::Result<PathBuf> {
        let below = real.strip_prefix(&self.top).map_err(io::Error::other)?;
        if below.components().any(|part| part == Component::ParentDir) {
            return Err(io::Error::other("the path climbs out of a folder"));
        }
        Ok(self.copy.join(below))
    }

    /// Brings it up to date. Each of `edits` gets its text, and each of `own` is a folder that is
    /// left alone. The folders that lead to either are real, and all else in them is a link.
    pub fn update(&self, edits: &[(PathBuf, String)], own: &[PathBuf]) -> io::Result<()> {
        let exceptions: Vec<_> = edits.iter().map(|(path, _)| path).chain(own).collect();
        exceptions.iter().try_for_each(|path| self.place_of(path).map(drop))?;
        let folders = exceptions.iter().flat_map(|path| path.ancestors().skip(1));
        // Sorted, so that each is made before the ones inside it.
        let folders: BTreeSet<_> = folders.filter(|folder| folder.starts_with(&self.top)).collect();
        for folder in folders {
            self.fill(folder, &exceptions)?;
        }
        edits.iter().try_for_each(|(path, text)| refresh(&self.place_of(path)?, text).map(drop))
    }

    fn fill(&self, folder: &Path, exceptions: &[&PathBuf]) -> io::Result<()> {
        let copy = self.place_of(folder)?;
        // On a disk that ignores case, this name can lead to a link made for another spelling.
        // What is removed below would then be the user's own files.
        if copy.is_symlink() {
            fs::remove_file(&copy).or_else(|_| fs::remove_dir(&copy))?;
        }
        fs::create_dir_all(&copy)?;
        let is_exception = |real: &Path| exceptions.iter().any(|path| path.starts_with(real));
        let mut missing = BTreeSet::new();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            // A link to a folder that holds this mirror would make a loop.
            if !is_exception(&entry.path()) && !self.copy.starts_with(entry.path()) {
                missing.insert(entry.file_name());
            }
        }
        for entry in fs::read_dir(&copy)? {
            let entry = entry?;
            let kind = entry.file_type()?;
            // A link must go before anything is written in its place, or the user's file would be.
            let is_right = match kind.is_symlink() {
                true => missing.remove(&entry.file_name()),
                false => is_exception(&folder.join(entry.file_name())),
            };
            match (is_right, kind.is_dir()) {
                (true, _) => {}
                (false, true) => fs::remove_dir_all(entry.path())?,
                (false, false) => fs::remove_file(entry.path())?,
            }
        }
        missing.iter().try_for_each(|name| link(&folder.join(name), &copy.join(name)))
    }
}

#[cfg(unix)]
fn link(real: &Path, place: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(real, place)
}

#[cfg(windows)]
fn link(real: &Path, place: &Path) -> io::Result<()> {
    use std::os::windows::fs::{symlink_dir, symlink_file};
    if real.is_dir() { symlink_dir(real, place) } else { symlink_file(real, place) }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::testing::folder_with;

    #[test]
    fn a_folder_is_never_filled_through_a_link() {
        let real = folder_with(&[("aoc/notes", "mine")]);
        let (root, package) = (real.path(), real.path().join("aoc"));
        let mirror = Mirror::new(root, root, &root.join("target/mirror"));
        mirror.fill(root, &[]).unwrap();
        assert!(mirror.place_of(&package).unwrap().is_symlink());
        mirror.fill(&package, &[]).unwrap();
        assert_eq!(fs::read_to_string(package.join("notes")).unwrap(), "mine");
    }

    #[test]
    fn edits_move_without_touching_the_originals() {
        let real = folder_with(&[("src/lib.rs", "lib"), ("src/days/mod.rs", "days"), ("gone", "")]);
        let root = real.path();
        let mirror = Mirror::new(root, root, &root.join("target/mirror"));
        let (lib, days) = (root.join("src/lib.rs"), root.join("src/days/mod.rs"));
        let read = |path: &Path| fs::read_to_string(path).unwrap();
        let seen = || [&lib, &days].map(|path| read(&mirror.place_of(path).unwrap()));

        mirror.update(&[(lib.clone(), "edited".into())], &[]).unwrap();
        assert_eq!(seen(), ["edited", "days"]);
        fs::remove_file(root.join("gone")).unwrap();
        mirror.update(&[(days.clone(), "edited".into())], &[]).unwrap();
        assert_eq!(seen(), ["lib", "edited"]);
        assert_eq!([read(&lib), read(&days)], ["lib", "days"]);
        assert_eq!(fs::read_dir(&mirror.copy).unwrap().count(), 1);
    }
}
