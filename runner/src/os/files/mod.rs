//! Atomic writes and locks. A file is whole or absent, whenever the process dies.

mod draft;
mod lock;

pub use lock::{Lock, is_unlocked, lock, lock_for, try_lock};

use super::path;
use draft::{Draft, Readers};
use serde::de::DeserializeOwned;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// Matches the name that a file has while it is being written, as a rule for git.
pub const DRAFT_PATTERN: &str = ".tmp??????";

/// Writes `path` in one step. A file that is there keeps its permissions, and a link its place.
pub fn replace(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    let path = path::real(path).unwrap_or_else(|_| path.to_owned());
    let draft = Draft::beside(&path, content.as_ref(), Readers::Usual)?;
    if let Ok(old) = fs::metadata(&path) {
        draft.set_permissions(old.permissions())?;
    }
    draft.synced()?.replace(&path)
}

/// As [`replace`], for a file that only its owner may read. The draft lies in a folder that has git
/// ignore it, in case we are killed. The caller holds the file's lock.
pub fn replace_secret(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    let (path, folder) = (path::real_so_far(path), secret_draft_folder(path));
    clear_secret_draft(&path)?;
    fs::create_dir_all(&folder)?;
    let written = fs::write(folder.join(".gitignore"), "*\n").and_then(|()| {
        let draft = Draft::beside(&folder.join("draft"), content.as_ref(), Readers::OwnerAlone)?;
        draft.synced()?.replace(&path)
    });
    written.and(clear_secret_draft(&path))
}

fn secret_draft_folder(path: &Path) -> PathBuf {
    let mut name = path::real_so_far(path).into_os_string();
    name.push(".sleigh-draft");
    name.into()
}

/// Removes what an interrupted [`replace_secret`] has left, the rule for git last.
fn clear_secret_draft(path: &Path) -> io::Result<()> {
    let folder = secret_draft_folder(path);
    if !folder.symlink_metadata().is_ok_and(|found| found.is_dir()) {
        return Ok(());
    }
    clear_drafts(&folder, |_| true)?;
    // It may not have been written yet, and any other trouble shows in the next step.
    let _ = fs::remove_file(folder.join(".gitignore"));
    fs::remove_dir(folder)
}

/// Removes the drafts in `folder` whose content shows that they are ours. Nobody may be writing one.
pub fn clear_drafts(folder: &Path, is_ours: impl Fn(&[u8]) -> bool) -> io::Result<()> {
    for entry in folder.read_dir()? {
        let entry = entry?;
        let has_name = entry
            .file_name()
            .to_str()
            .is_some_and(|name| name.len() == 10 && name.starts_with(".tmp"));
        if has_name
            && entry.file_type()?.is_file()
            && fs::read(entry.path()).is_ok_and(|draft| is_ours(&draft))
        {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

/// What `path` is, if there is something other than an ordinary file.
pub fn oddity(path: &Path) -> Option<&'static str> {
    match fs::metadata(path).map(|metadata| metadata.file_type()) {
        Err(_) => path.is_symlink().then_some("a link that leads nowhere"),
        Ok(kind) if kind.is_dir() => Some("a folder"),
        #[cfg(unix)]
        Ok(kind) if std::os::unix::fs::FileTypeExt::is_fifo(&kind) => Some("a named pipe"),
        Ok(kind) => (!kind.is_file()).then_some("a device or a socket"),
    }
}

/// Writes `path` in one step unless it exists, and returns whether it did.
pub fn create(path: &Path, content: impl AsRef<[u8]>) -> io::Result<bool> {
    Draft::beside(path, content.as_ref(), Readers::Usual)?.synced()?.add(path)
}

/// Writes a file that we can make again, and returns whether it changed. An unchanged file keeps
/// its time, or cargo would rebuild; and nothing waits for the disk.
pub fn refresh(path: &Path, content: impl AsRef<[u8]>) -> io::Result<bool> {
    let is_current = fs::read(path).is_ok_and(|old| old == content.as_ref());
    if !is_current {
        Draft::beside(path, content.as_ref(), Readers::Usual)?.replace(path)?;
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

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}

/// Ignores the error that says a file system lacks the feature.
fn unless_unsupported(result: io::Result<()>) -> io::Result<()> {
    #[cfg(unix)]
    let codes = {
        use rustix::io::Errno;
        [Errno::NOTSUP, Errno::NOTTY, Errno::NOLCK].map(Errno::raw_os_error)
    };
    // ERROR_INVALID_FUNCTION, which WSL's disks give, and ERROR_NOT_SUPPORTED.
    #[cfg(windows)]
    let codes = [1, 50];
    result.or_else(|error| match error.raw_os_error() {
        Some(code) if codes.contains(&code) => Ok(()),
        _ if error.kind() == ErrorKind::Unsupported => Ok(()),
        _ => Err(error),
    })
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

    #[test]
    fn a_file_that_someone_is_reading_is_replaced() {
        let folder = folder_with(&[("a", "old")]);
        let path = folder.path().join("a");
        let reader = fs::File::open(&path).unwrap();
        std::thread::scope(|scope| {
            let writer = scope.spawn(|| replace(&path, "new"));
            std::thread::sleep(std::time::Duration::from_millis(50));
            assert_eq!(io::read_to_string(reader).unwrap(), "old");
            writer.join().unwrap().unwrap();
        });
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    }

    #[test]
    fn paths_may_be_longer_than_260_characters() {
        let folder = folder_with(&[]);
        let path = folder.path().join("a-folder-with-a-long-name/".repeat(12)).join("a");
        assert!(create(&path, "first").unwrap() && !create(&path, "second").unwrap());
        assert!(refresh(&path, "third").unwrap());
        replace_secret(&path, "last").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "last");
        assert_eq!(fs::read_dir(folder_of(&path)).unwrap().count(), 1);
    }

    #[test]
    fn only_a_missing_feature_is_passed_over() {
        assert!(unless_unsupported(Err(ErrorKind::Unsupported.into())).is_ok());
        assert!(unless_unsupported(Err(ErrorKind::StorageFull.into())).is_err());
    }

    #[cfg(unix)]
    #[test]
    fn a_link_keeps_its_place_and_a_file_its_permissions_unless_it_is_secret() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = folder_with(&[("real", "old")]);
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        let state = || {
            let mode = fs::metadata(&real).unwrap().permissions().mode();
            (fs::read_to_string(&real).unwrap(), mode & 0o777)
        };
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&real, &link).unwrap();
        replace(&link, "new").unwrap();
        assert_eq!(state(), ("new".into(), 0o640));
        replace_secret(&link, "secret").unwrap();
        assert_eq!(state(), ("secret".into(), 0o600));
    }
}
