//! The content of some files at one moment.

use crate::digest;
use crate::os::system::has_changed_since;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

#[derive(Default, Serialize, Deserialize)]
pub struct Snapshot {
    /// Each file's digest, or `None` where there was no file.
    pub files: BTreeMap<PathBuf, Option<String>>,
    /// For each `folder/*.extension`, the digest of the names that match. `automod` and its like
    /// read a folder, and the compiler does not say so.
    names: BTreeMap<PathBuf, String>,
    /// It may not be what the compiler read, so it never holds.
    is_torn: bool,
}

fn digest_of(file: &Path) -> Option<String> {
    std::fs::read(file).ok().map(digest::of)
}

fn names_like(pattern: &Path) -> String {
    let entries = pattern.with_file_name("").read_dir().into_iter().flatten().flatten();
    let is_alike = |name: &std::ffi::OsString| {
        !name.as_encoded_bytes().starts_with(b".")
            && Path::new(name).extension() == pattern.extension()
    };
    let names: BTreeSet<_> = entries.map(|entry| entry.file_name()).filter(is_alike).collect();
    digest::of(format!("{names:?}"))
}

impl Snapshot {
    pub fn of(files: impl IntoIterator<Item = PathBuf>) -> Self {
        let files = files.into_iter().map(|file| (file.clone(), digest_of(&file)));
        Self { files: files.collect(), ..Self::default() }
    }

    /// Adds which files like each of `files` lie beside it.
    pub fn with_neighbours_of<'a>(mut self, files: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        let pattern = |it: &PathBuf| Some(it.with_file_name("*").with_extension(it.extension()?));
        for pattern in files.into_iter().filter_map(pattern) {
            self.names.entry(pattern).or_insert_with_key(|pattern| names_like(pattern));
        }
        self
    }

    /// Adds the file `original`, whose content was read at `place`.
    pub fn add(&mut self, original: PathBuf, place: &Path) {
        self.files.insert(original, digest_of(place));
    }

    /// Has it never hold unless it is as things were at `start`, when `before` was taken. What that
    /// lacks, or what was changed and changed back, is known by the time of its last change.
    pub fn torn_since(mut self, start: SystemTime, before: &Self) -> Self {
        let file_differs = |(file, now): (&PathBuf, _)| {
            before.files.get(file).is_some_and(|it| it != now) || has_changed_since(file, start)
        };
        let names_differ = |(pattern, now): (&PathBuf, _)| match before.names.get(pattern) {
            Some(names) => names != now,
            None => has_changed_since(&pattern.with_file_name(""), start),
        };
        self.is_torn = self.files.iter().any(file_differs) || self.names.iter().any(names_differ);
        self
    }

    /// Whether everything is still as it was.
    pub fn holds(&self) -> bool {
        !self.is_torn
            && self.files.iter().all(|(file, digest)| digest_of(file) == *digest)
            && self.names.iter().all(|(pattern, digest)| names_like(pattern) == *digest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::folder_with;
    use std::fs;

    #[test]
    fn it_holds_while_the_content_and_the_neighbours_do() {
        let folder = folder_with(&[("a.rs", "1")]);
        let path = |name| folder.path().join(name);
        let take = || Snapshot::of([path("a.rs")]).with_neighbours_of([&path("a.rs")]);
        let first = take();
        for (name, text) in [("a.rs", "1"), ("a.bak", ""), (".#a.rs", "")] {
            fs::write(path(name), text).unwrap();
            assert!(first.holds(), "{name}");
        }
        for (name, text) in [("a.rs", "2"), ("b.rs", "")] {
            let before = take();
            fs::write(path(name), text).unwrap();
            assert!(!before.holds() && take().holds(), "{name}");
            let after = take().torn_since(SystemTime::now(), &before);
            assert!(!after.holds(), "{name} changed during the compilation");
        }
        let first_seen = |start| take().torn_since(start, &Snapshot::default()).holds();
        assert!(first_seen(SystemTime::now()) && !first_seen(std::time::UNIX_EPOCH));
    }
}
