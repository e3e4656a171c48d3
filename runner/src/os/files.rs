//! Atomic writes and locks. A file is whole or absent, whenever the process dies.

use crate::puzzle::digest;
use serde::de::DeserializeOwned;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Writes `path` in one step. A file that is there keeps its permissions, and a link its place.
pub fn replace(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let draft = draft(&path, content.as_ref(), 0o666)?;
    if let Ok(old) = fs::metadata(&path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

/// As [`replace`], for a file that only its owner may read.
pub fn replace_secret(path: &Path, content: &str) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let draft = draft(&path, content.as_bytes(), 0o600)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

/// Writes `path` in one step unless it exists, and returns whether it did.
pub fn create(path: &Path, content: impl AsRef<[u8]>) -> io::Result<bool> {
    let draft = draft(path, content.as_ref(), 0o666)?;
    draft.as_file().sync_all()?;
    match draft.persist_noclobber(path) {
        Ok(_) => Ok(true),
        Err(refusal) if refusal.error.kind() == ErrorKind::AlreadyExists => Ok(false),
        Err(refusal) => Err(refusal.error),
    }
}

/// Writes a file that we can make again, and returns whether it changed. An unchanged file keeps
/// its time, or cargo would rebuild; and nothing waits for the disk.
pub fn refresh(path: &Path, content: impl AsRef<[u8]>) -> io::Result<bool> {
    let is_current = fs::read(path).is_ok_and(|old| old == content.as_ref());
    if !is_current {
        draft(path, content.as_ref(), 0o666)?.persist(path)?;
    }
    Ok(!is_current)
}

/// As [`refresh`], for a value that [`recall`] reads back.
pub fn remember(path: &Path, value: &impl serde::Serialize) -> io::Result<()> {
    refresh(path, serde_json::to_vec(value)?).map(drop)
}

/// A value that we can make again, so that a damaged file counts as a missing one.
pub fn recall<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

/// A temporary file beside `path`, so that renaming it is atomic.
fn draft(path: &Path, content: &[u8], unix_mode: u32) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(unix_mode));
    #[cfg(not(unix))]
    let _ = unix_mode;
    let mut draft = builder.tempfile_in(folder)?;
    draft.as_file_mut().write_all(content)?;
    Ok(draft)
}

/// The file's bytes, or `None` if there is no such file.
pub fn read_if_present(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

/// The file's size and time, which change when it is written.
pub fn stamp(path: &Path) -> Option<String> {
    let metadata = fs::metadata(path).ok()?;
    let time = metadata.modified().ok()?.duration_since(std::time::UNIX_EPOCH).ok()?;
    Some(format!("{} {}", metadata.len(), time.as_nanos()))
}

/// Held until it is dropped, or the process dies.
pub struct Lock {
    _file: File,
}

/// Waits for the lock that the file at `path` stands for.
pub fn lock(path: &Path) -> io::Result<Lock> {
    fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))?;
    let file = File::options().create(true).append(true).open(path)?;
    file.lock()?;
    Ok(Lock { _file: file })
}

/// Waits for the right to change a user's file, without leaving a lock file beside it.
pub fn lock_for(path: &Path) -> io::Result<Lock> {
    lock(&cache_folder().join("locks").join(digest::of(path.as_os_str().as_encoded_bytes())))
}

/// Where this user's processes share what can be lost without harm.
pub fn cache_folder() -> PathBuf {
    let usual = directories::BaseDirs::new().map(|dirs| dirs.cache_dir().join("aoc-sleigh"));
    let usable = usual.filter(|folder| fs::create_dir_all(folder).is_ok());
    usable.unwrap_or_else(|| std::env::temp_dir().join("aoc-sleigh"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::folder_with;

    #[test]
    fn create_leaves_an_existing_file_and_no_draft() {
        let folder = folder_with(&[("a", "mine")]);
        assert!(!create(&folder.path().join("a"), "theirs").unwrap());
        assert_eq!(fs::read_to_string(folder.path().join("a")).unwrap(), "mine");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn replace_writes_through_a_link_and_keeps_permissions() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = folder_with(&[("real", "old")]);
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&real, &link).unwrap();
        replace(&link, "new").unwrap();
        assert_eq!(fs::read_to_string(&real).unwrap(), "new");
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
