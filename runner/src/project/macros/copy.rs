//! A project's own copy of the two crates. A list of checksums tells our files from edited ones.

#[path = "../../../macros/sources.rs"]
mod sources;

use crate::digest;
use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use crate::os::path::shown;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path};

const CHECKSUMS: &str = "checksums.toml";
const VERSION: u32 = 1;

#[derive(Debug, PartialEq, Eq)]
pub enum Change {
    None,
    Created,
    Updated,
    Removed,
    /// The copy was left as it is, because of the file with this name.
    Edited(String),
}

#[derive(Serialize, Deserialize, Default, PartialEq)]
struct Checksums {
    version: u32,
    files: BTreeMap<String, String>,
}

/// Git may change the line ends, which is no edit.
fn checksum(text: &str) -> String {
    digest::of(text.replace("\r\n", "\n"))
}

impl Checksums {
    fn of(sources: &[(&str, &str)]) -> Self {
        let files = sources.iter().map(|&(name, text)| (name.to_owned(), checksum(text)));
        Self { version: VERSION, files: files.collect() }
    }

    /// A list that is missing, damaged or of a later version vouches for no file.
    fn read(folder: &Path) -> Self {
        let text = fs::read_to_string(folder.join(CHECKSUMS)).unwrap_or_default();
        let is_inside = |name: &String| {
            Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
        };
        let list = toml::from_str(&text).ok();
        list.filter(|list: &Self| list.version == VERSION && list.files.keys().all(is_inside))
            .unwrap_or_default()
    }
}

/// The first file that is there and that neither list vouches for.
fn first_edited(folder: &Path, lists: [&Checksums; 2]) -> Option<String> {
    let is_linked = |name: &str| {
        let path = folder.join(name);
        path.ancestors().take_while(|outer| outer.starts_with(folder)).any(Path::is_symlink)
    };
    let is_edited = |name: &&String| match files::read_if_present(&folder.join(name)) {
        _ if is_linked(name) => true,
        Ok(None) => false,
        Ok(Some(content)) => {
            let found = checksum(&String::from_utf8_lossy(&content));
            !lists.iter().any(|list| list.files.get(*name) == Some(&found))
        }
        Err(_) => true,
    };
    let edited = lists.iter().flat_map(|list| list.files.keys()).find(is_edited).cloned();
    edited.or_else(|| is_linked(CHECKSUMS).then(|| CHECKSUMS.to_owned()))
}

/// Whether `folder` has a copy, of any release, just as we wrote it.
pub fn is_unedited(folder: &Path) -> bool {
    let list = Checksums::read(folder);
    !list.files.is_empty() && first_edited(folder, [&list, &list]).is_none()
}

pub fn update(folder: &Path) -> Result<Change> {
    update_to(folder, sources::SOURCES)
}

fn update_to(folder: &Path, sources: &[(&str, &str)]) -> Result<Change> {
    let (old, new) = (Checksums::read(folder), Checksums::of(sources));
    match first_edited(folder, [&old, &new]) {
        Some(name) if old == new => return Ok(Change::Edited(name)),
        Some(name) => {
            return Err(Exit::Project.because(
                format!(
                    "{} was edited, so that copy of the macros was not updated",
                    shown(&folder.join(name))
                ),
                "undo the edit, or move that copy's folder away, and run this again",
            ));
        }
        None => {}
    }
    let is_whole = || sources.iter().all(|(name, _)| folder.join(name).exists());
    if old == new && is_whole() {
        return Ok(Change::None);
    }
    let change = if folder.exists() { Change::Updated } else { Change::Created };
    for (name, text) in sources {
        write(&folder.join(name), text)?;
    }
    for name in old.files.keys().filter(|name| !new.files.contains_key(*name)) {
        delete(folder, name)?;
    }
    // Last, so that after an interruption each file still matches the old list or the new.
    let list = toml::to_string(&new).expect("the list is plain data");
    let heading = "# `cargo aoc macros` tells by these whether this copy was edited.\n";
    write(&folder.join(CHECKSUMS), &[heading, &list].concat())?;
    Ok(change)
}

/// Removes the files that we wrote, unless one was edited. Any others stay, with their folders.
pub fn remove(folder: &Path) -> Result<Change> {
    let (old, new) = (Checksums::read(folder), Checksums::of(sources::SOURCES));
    if let Some(name) = first_edited(folder, [&old, &new]) {
        return Ok(Change::Edited(name));
    }
    if old.files.is_empty() {
        return Ok(Change::None);
    }
    for name in old.files.keys().map(String::as_str).chain([CHECKSUMS]) {
        delete(folder, name)?;
    }
    Ok(Change::Removed)
}

fn write(path: &Path, text: &str) -> Result<()> {
    files::refresh(path, text).map(drop).on_file(Exit::Project, "write", path)
}

fn delete(folder: &Path, name: &str) -> Result<()> {
    let path = folder.join(name);
    if path.exists() {
        fs::remove_file(&path).on_file(Exit::Project, "remove", &path)?;
    }
    // This fails, as it should, at the first folder that holds anything.
    let mut parents = path.ancestors().skip(1).take_while(|parent| parent.starts_with(folder));
    let _ = parents.try_for_each(fs::remove_dir);
    Ok(())
}

/// Writes the crates for our own use, into a folder below `parent` that is named for their content.
pub fn unpack(parent: &Path) -> Result<std::path::PathBuf> {
    let content: String = sources::SOURCES.iter().map(|(_, text)| *text).collect();
    let folder = parent.join(format!("macros-{}", digest::of(content)));
    for (name, text) in sources::SOURCES {
        // A workspace around the target directory would otherwise claim them, and a lock file
        // could not tell them from an edited copy.
        let text = match name.ends_with("Cargo.toml") {
            true => text.replace("\"0.1.0\"", "\"0.1.0+built-in\"") + "\n[workspace]\n",
            false => (*text).to_owned(),
        };
        write(&folder.join(name), &text)?;
    }
    Ok(folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    const OLD: &[(&str, &str)] = &[("a/lib.rs", "old\n"), ("b/gone.rs", "abc")];
    const NEW: &[(&str, &str)] = &[("a/lib.rs", "new\n")];

    #[test]
    fn an_unedited_copy_is_updated_whatever_its_line_ends() {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("copy");
        assert_eq!(update_to(&folder, OLD).unwrap(), Change::Created);
        assert_eq!(update_to(&folder, OLD).unwrap(), Change::None);
        fs::write(folder.join("a/lib.rs"), "old\r\n").unwrap();
        fs::write(folder.join("a/notes.txt"), "mine").unwrap();
        assert_eq!(update_to(&folder, NEW).unwrap(), Change::Updated);
        assert_eq!(fs::read_to_string(folder.join("a/lib.rs")).unwrap(), "new\n");
        assert!(!folder.join("b").exists());

        assert_eq!(remove(&folder).unwrap(), Change::Removed);
        assert!(!folder.join("a/lib.rs").exists() && folder.join("a/notes.txt").exists());
    }

    #[test]
    fn an_edited_copy_is_neither_overwritten_nor_removed() {
        let home = tempfile::tempdir().unwrap();
        update_to(home.path(), OLD).unwrap();
        fs::write(home.path().join("b/gone.rs"), "edited").unwrap();
        let edited = || Change::Edited("b/gone.rs".into());
        assert_eq!(update_to(home.path(), OLD).unwrap(), edited());
        assert!(update_to(home.path(), NEW).unwrap_err().message.contains("gone.rs was edited"));
        assert_eq!(remove(home.path()).unwrap(), edited());
        assert_eq!(fs::read_to_string(home.path().join("a/lib.rs")).unwrap(), "old\n");
    }

    #[test]
    fn version_1_of_the_list_is_read_and_cannot_name_files_outside() {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("copy");
        for (name, stays) in [("../outside.rs", true), ("inside.rs", false)] {
            let list = format!("version = 1\n\n[files]\n\"{name}\" = \"ba7816bf8f01cfea\"\n");
            write(&folder.join(CHECKSUMS), &list).unwrap();
            write(&folder.join(name), "abc").unwrap();
            update_to(&folder, NEW).unwrap();
            assert_eq!(folder.join(name).exists(), stays);
        }
    }

    #[cfg(unix)]
    #[test]
    fn nothing_is_removed_through_a_link() {
        let home = tempfile::tempdir().unwrap();
        let (real, link) = (home.path().join("real"), home.path().join("link"));
        update_to(&real, OLD).unwrap();
        std::os::unix::fs::symlink(&real, &link).unwrap();
        assert!(matches!(remove(&link).unwrap(), Change::Edited(_)));
        assert!(real.join("a/lib.rs").exists());
    }

    #[test]
    fn every_source_file_is_carried() {
        fn count(folder: &Path) -> usize {
            let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
            paths.map(|path| if path.is_dir() { count(&path) } else { 1 }).sum()
        }
        // All but the list itself.
        let files = count(&Path::new(env!("CARGO_MANIFEST_DIR")).join("macros")) - 1;
        assert_eq!(sources::SOURCES.len(), files);
    }
}
