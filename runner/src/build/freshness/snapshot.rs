//! The content of some files at one moment.

use crate::digest;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// Each file's digest, or `None` where there was no file.
    pub files: BTreeMap<PathBuf, Option<String>>,
    /// A folder, an extension, and the digest of the names that have it. `automod` and its like
    /// read a folder, and the compiler does not say so.
    listings: Vec<(PathBuf, String, String)>,
    /// Something changed while it was taken.
    is_torn: bool,
}

fn digest_of(file: &Path) -> Option<String> {
    std::fs::read(file).ok().map(digest::of)
}

fn listing_of(folder: &Path, extension: &str) -> String {
    let names = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
    let is_alike = |name: &std::ffi::OsString| {
        !name.as_encoded_bytes().starts_with(b".")
            && Path::new(name).extension().is_some_and(|it| it == extension)
    };
    let mut names: Vec<_> = names.filter(is_alike).collect();
    names.sort();
    digest::of(format!("{names:?}"))
}

impl Snapshot {
    pub fn of(files: impl IntoIterator<Item = PathBuf>) -> Self {
        let files = files.into_iter().map(|file| (file.clone(), digest_of(&file)));
        Self { files: files.collect(), ..Self::default() }
    }

    /// Adds which files like each of `files` lie beside it.
    pub fn with_neighbours_of<'a>(mut self, files: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        for file in files {
            if let (Some(folder), Some(extension)) = (file.parent(), file.extension())
                && !self.listings.iter().any(|it| it.0 == folder && *it.1 == *extension)
            {
                let extension = extension.to_string_lossy();
                self.listings.push((
                    folder.into(),
                    (&*extension).into(),
                    listing_of(folder, &extension),
                ));
            }
        }
        self
    }

    /// Has it never hold if it differs from `earlier` in anything that both have.
    pub fn torn_since(mut self, earlier: &Self) -> Self {
        let mut files = self.files.iter();
        let mut listings = self.listings.iter();
        self.is_torn |= files
            .any(|(file, now)| earlier.files.get(file).is_some_and(|it| it != now))
            || listings.any(|now| {
                earlier
                    .listings
                    .iter()
                    .any(|it| (&it.0, &it.1) == (&now.0, &now.1) && it.2 != now.2)
            });
        self
    }

    /// Whether everything is still as it was.
    pub fn holds(&self) -> bool {
        !self.is_torn
            && self.files.iter().all(|(file, digest)| digest_of(file) == *digest)
            && self
                .listings
                .iter()
                .all(|(folder, kind, digest)| listing_of(folder, kind) == *digest)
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
            assert!(!take().torn_since(&before).holds(), "{name} changed during the compilation");
        }
    }
}
