//! A folder whose files go by names such as `2022/day1.txt`. No name and no link leads out of it.

use crate::failure::{Exit, Failure, OnFile, Result};
use crate::os::files;
use crate::os::path::shown;
use crate::store::backup;
use crate::text;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

pub struct Tree {
    root: PathBuf,
    /// The folder's own name. It may be a link, as that is the player's choice of a place.
    label: &'static str,
    /// What every file's name ends in, which is left out of the names used here.
    ending: &'static str,
    /// The files that the player keeps in another place. An empty one is only a placeholder.
    elsewhere: BTreeMap<String, PathBuf>,
}

impl Tree {
    pub fn new(
        package_root: &Path,
        label: &'static str,
        ending: &'static str,
        elsewhere: BTreeMap<String, PathBuf>,
    ) -> Self {
        Self { root: package_root.join(label), label, ending, elsewhere }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// How users are shown the file.
    pub fn shown(&self, name: &str) -> String {
        match self.elsewhere.get(name) {
            Some(path) => self.shown_path(path),
            None => format!("{}/{}{}", self.label, text::one_line(name), self.ending),
        }
    }

    /// How users are shown `path`: from the package's root.
    pub fn shown_path(&self, path: &Path) -> String {
        let below = self.root.parent().and_then(|package| path.strip_prefix(package).ok());
        shown(below.unwrap_or(path))
    }

    /// In order. A link is listed as a file would be, so that reading it gives an error.
    pub fn names(&self) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in self.walk() {
            let entry = entry?;
            let name = shown(entry.path().strip_prefix(&self.root).unwrap_or(entry.path()));
            match name.strip_suffix(self.ending) {
                _ if entry.file_type().is_dir() => {}
                Some(stem) => names.push(stem.to_owned()),
                None if entry.file_type().is_symlink() => names.push(format!("{name}/*")),
                None => {}
            }
        }
        names.retain(|name| {
            let path = self.root.join(name);
            !self.elsewhere.iter().any(|(own, place)| own == name || *place == path)
        });
        let is_filled =
            |path: &Path| path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        let filled = self.elsewhere.iter().filter(|(_, path)| is_filled(path));
        names.extend(filled.map(|(name, _)| name.clone()));
        names.sort();
        Ok(names)
    }

    /// As [`files::clear_drafts`], in every folder.
    pub fn clear_drafts(&self, is_ours: fn(&[u8]) -> bool) -> Result<()> {
        let entries = self.walk().collect::<Result<Vec<_>>>()?;
        let below = entries.iter().filter(|entry| entry.file_type().is_dir()).map(DirEntry::path);
        for folder in below.chain(self.root.exists().then_some(self.root())) {
            files::clear_drafts(folder, is_ours).on_file(
                Exit::Input,
                "remove a draft from",
                folder,
            )?;
        }
        Ok(())
    }

    /// Everything below the folder but clutter. No link is followed, except the folder itself.
    fn walk(&self) -> impl Iterator<Item = Result<DirEntry>> {
        let walk = self.root.exists().then(|| WalkDir::new(&self.root).min_depth(1).into_iter());
        let is_wanted = |entry: &DirEntry| !is_clutter(&entry.file_name().to_string_lossy());
        walk.into_iter().flat_map(move |walk| walk.filter_entry(is_wanted)).map(|entry| {
            entry.or_else(|error| {
                let path = error.path().unwrap_or(&self.root).to_owned();
                Err(error.into_io_error().unwrap_or(io::ErrorKind::Other.into())).on_file(
                    Exit::Input,
                    "read",
                    &path,
                )
            })
        })
    }

    /// Where `name` is, provided that this is inside the folder on every system.
    pub fn path(&self, name: &str) -> Result<PathBuf> {
        if let Some(path) = self.elsewhere.get(name) {
            return Ok(path.clone());
        }
        if let Some(link) = self.link_to(name) {
            return Err(self.not_a_file(&link));
        }
        if !name.split('/').all(is_plain) {
            let message = format!("the name {} could point outside input/", self.shown(name));
            return Err(Exit::Input.because(message, "rename that file or remove it"));
        }
        Ok(self.root.join(format!("{name}{}", self.ending).split('/').collect::<PathBuf>()))
    }

    /// The first link or device on the way to `name`.
    pub fn link_to(&self, name: &str) -> Option<PathBuf> {
        let (mut path, steps) = (self.root.clone(), format!("{name}{}", self.ending));
        let is_odd = steps.split('/').take_while(|step| is_plain(step)).any(|step| {
            path.push(step);
            path.symlink_metadata().is_ok_and(|file| !file.is_file() && !file.is_dir())
        });
        is_odd.then_some(path)
    }

    fn not_a_file(&self, path: &Path) -> Failure {
        let below = shown(path.strip_prefix(&self.root).unwrap_or(path));
        let (label, below) = (self.label, text::one_line(&below));
        Exit::Input.because(
            format!("{label}/{below} is a link or a device, which could lead outside {label}/"),
            format!("put the real file or folder in its place; only {label} itself may be a link"),
        )
    }

    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let path = self.path(name)?;
        let content = files::read_if_present(&path).on_file(Exit::Input, "read", &path)?;
        Ok(content.filter(|content| !(content.is_empty() && self.elsewhere.contains_key(name))))
    }

    pub fn write(&self, name: &str, content: &[u8]) -> Result<()> {
        let path = self.path(name)?;
        files::replace(&path, content).on_file(Exit::Input, "write", &path)
    }
}

/// What git, file managers, editors, `--force` and an interrupted write leave in a folder.
fn is_clutter(name: &str) -> bool {
    const STARTS: [&str; 5] = [".tmp", ".#", "._", "~$", ".goutputstream-"];
    const ENDS: [&str; 10] =
        ["~", "#", ".swp", ".swo", ".swx", "-swp", ".bak", ".orig", "___", backup::SUFFIX];
    matches!(name, ".git" | ".gitignore" | ".DS_Store" | "Thumbs.db" | "desktop.ini")
        || STARTS.iter().any(|start| name.starts_with(start))
        || ENDS.iter().any(|end| name.ends_with(end))
}

/// Windows reads `\` and `:` as parts of a path, and drops dots and spaces from the end of a name.
fn is_plain(step: &str) -> bool {
    let is_special = |c: char| c.is_control() || "\\:\u{fffd}".contains(c);
    !(step.is_empty()
        || step.ends_with(['.', ' '])
        || step.contains(is_special)
        || step.eq_ignore_ascii_case(".git"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::folder_with;

    #[test]
    fn only_files_with_the_ending_are_listed() {
        let names =
            ["s/2/b.txt.age", "s/2/e/.a.json.age", "s/README.md", "s/.git/x.age", "s/.tmp1.age"];
        let folder = folder_with(&names.map(|name| (name, "")));
        assert_eq!(
            Tree::new(folder.path(), "s", ".age", [].into()).names().unwrap(),
            ["2/b.txt", "2/e/.a.json"]
        );
    }

    #[test]
    fn what_editors_leave_is_passed_over() {
        let names =
            ["a.md", ".#a.md", "#a.md#", "a.md~", ".a.md.swp", "a.md.bak", "a.md.2.replaced"];
        let folder = folder_with(&names.map(|name| (name, "")));
        assert_eq!(Tree::new(folder.path(), "", "", [].into()).names().unwrap(), ["a.md"]);
    }

    #[test]
    fn a_file_elsewhere_keeps_its_name_and_is_missing_while_empty() {
        let folder = folder_with(&[("in/01", "a"), ("data/02", ""), ("in/2/day2.txt", "shadowed")]);
        let places =
            [("2/day1.txt", "in/01"), ("2/day2.txt", "data/02"), ("2/day3.txt", "data/03")];
        let places = places.map(|(name, path)| (name.to_owned(), folder.path().join(path)));
        let tree = Tree::new(folder.path(), "in", "", places.into());
        assert_eq!(tree.names().unwrap(), ["2/day1.txt"]);
        assert_eq!(
            (tree.read("2/day2.txt").unwrap(), &*tree.shown("2/day2.txt")),
            (None, "data/02")
        );
        tree.write("2/day2.txt", b"b").unwrap();
        assert_eq!(std::fs::read(folder.path().join("data/02")).unwrap(), b"b");
        assert_eq!(tree.names().unwrap(), ["2/day1.txt", "2/day2.txt"]);
    }

    #[test]
    fn no_name_leads_outside() {
        let folder = folder_with(&[]);
        for ending in ["", ".age"] {
            let tree = Tree::new(folder.path(), "s", ending, [].into());
            for name in
                ["..", "../a", "a/../../b", "/a", "a/", r"..\a", "C:a", ".. /a", ".GIT/config"]
            {
                assert!(tree.write(name, b"").unwrap_err().message.contains("outside"), "{name}");
            }
        }
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}
