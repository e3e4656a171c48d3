//! A folder whose files go by names such as `2022/day1.txt`. No name and no link leads out of it.

use crate::failure::{Exit, Failure, OnFile, Result};
use crate::os::files;
use crate::text;
use std::path::{Path, PathBuf};

pub struct Tree {
    root: PathBuf,
    /// The folder's own name. It may be a link, as that is the player's choice of a place.
    label: &'static str,
    /// What every file's name ends in, which is left out of the names used here.
    ending: &'static str,
}

impl Tree {
    pub fn new(package_root: &Path, label: &'static str, ending: &'static str) -> Self {
        Self { root: package_root.join(label), label, ending }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// How users are shown the file.
    pub fn shown(&self, name: &str) -> String {
        format!("{}/{}{}", self.label, text::one_line(name), self.ending)
    }

    /// In order. A link is listed as a file would be, so that reading it is refused aloud.
    pub fn names(&self) -> Result<Vec<String>> {
        let mut names = Vec::new();
        let mut folders =
            Vec::from_iter(self.root.exists().then(|| (self.root.clone(), String::new())));
        while let Some((folder, prefix)) = folders.pop() {
            for entry in folder.read_dir().on_file(Exit::Input, "read", &folder)? {
                let entry = entry.on_file(Exit::Input, "read", &folder)?;
                let kind = entry.file_type().on_file(Exit::Input, "read", &entry.path())?;
                let own = entry.file_name().to_string_lossy().into_owned();
                if is_clutter(&own) {
                    continue;
                }
                match own.strip_suffix(self.ending) {
                    _ if kind.is_dir() => folders.push((entry.path(), format!("{prefix}{own}/"))),
                    Some(stem) => names.push(format!("{prefix}{stem}")),
                    None if kind.is_symlink() => names.push(format!("{prefix}{own}/*")),
                    None => {}
                }
            }
        }
        names.sort();
        Ok(names)
    }

    /// Where `name` is, provided that this is inside the folder on every system.
    pub fn path(&self, name: &str) -> Result<PathBuf> {
        let mut path = self.root.clone();
        let steps = format!("{name}{}", self.ending);
        for (step, bare) in steps.split('/').zip(name.split('/')) {
            if !is_plain(bare) {
                let message = format!("the name {} could point outside input/", self.shown(name));
                return Err(Exit::Input.because(message, "rename that file or remove it"));
            }
            path.push(step);
            if path.symlink_metadata().is_ok_and(|it| !it.is_file() && !it.is_dir()) {
                return Err(self.not_a_file(&path));
            }
        }
        Ok(path)
    }

    fn not_a_file(&self, path: &Path) -> Failure {
        let below = crate::os::path::shown(path.strip_prefix(&self.root).unwrap_or(path));
        let (label, below) = (self.label, text::one_line(&below));
        Exit::Input.because(
            format!("{label}/{below} is a link or a device, which could lead outside {label}/"),
            format!("put the real file or folder in its place; only {label} itself may be a link"),
        )
    }

    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let path = self.path(name)?;
        files::read_if_present(&path).on_file(Exit::Input, "read", &path)
    }

    pub fn write(&self, name: &str, content: &[u8]) -> Result<()> {
        let path = self.path(name)?;
        files::replace(&path, content).on_file(Exit::Input, "write", &path)
    }
}

/// What git, file managers and an interrupted write leave in a folder.
fn is_clutter(name: &str) -> bool {
    matches!(name, ".git" | ".DS_Store" | "Thumbs.db") || name.starts_with(".tmp")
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
            Tree::new(folder.path(), "s", ".age").names().unwrap(),
            ["2/b.txt", "2/e/.a.json"]
        );
    }

    #[test]
    fn no_name_leads_outside() {
        let folder = folder_with(&[]);
        for ending in ["", ".age"] {
            let tree = Tree::new(folder.path(), "s", ending);
            for name in
                ["..", "../a", "a/../../b", "/a", "a/", r"..\a", "C:a", ".. /a", ".GIT/config"]
            {
                assert!(tree.write(name, b"").unwrap_err().message.contains("outside"), "{name}");
            }
        }
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}
