//! Lists a folder of the user's.

use std::path::{Path, PathBuf};

/// A folder with more entries is no place for a day's data, and would hold up every build.
const MOST_ENTRIES: usize = 4000;

/// The file at `path`, or the files below it, in order. Left out are hidden ones, links to folders,
/// build output and other packages.
pub fn files(path: &Path) -> Vec<PathBuf> {
    if path.is_file() {
        return vec![path.to_owned()];
    }
    let (mut files, mut folders) = (Vec::new(), vec![path.to_owned()]);
    let mut seen = 0;
    while let Some(folder) = folders.pop().filter(|_| seen < MOST_ENTRIES) {
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            seen += 1;
            let path = entry.path();
            if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            }
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                let is_apart =
                    ["CACHEDIR.TAG", "Cargo.toml"].iter().any(|it| path.join(it).exists());
                folders.extend((!is_apart && entry.file_name() != "target").then_some(path));
            } else if path.is_file() {
                files.push(path);
            }
        }
    }
    files.sort();
    files
}
