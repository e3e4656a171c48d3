//! Locks between processes. A lock file holds no data, since on Windows a lock bars reading.

use crate::digest;
use crate::os::{folders, path};
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

/// Held until it is dropped, or the process dies.
pub struct Lock(File);

impl Drop for Lock {
    /// Closing is not enough: Windows then takes its time, and on Unix a child that is just being
    /// started has a copy of the descriptor.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

/// Waits for the lock that the file at `path` stands for. Like cargo, this goes on without one on
/// a disk that has no locks.
pub fn lock(path: &Path) -> io::Result<Lock> {
    fs::create_dir_all(super::folder_of(path))?;
    let file = open(path)?;
    super::unless_unsupported(file.lock())?;
    Ok(Lock(file))
}

/// As [`lock`], but `None` if the lock is taken.
pub fn try_lock(path: &Path) -> io::Result<Option<Lock>> {
    fs::create_dir_all(super::folder_of(path))?;
    let file = open(path)?;
    match file.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => return Ok(None),
        Err(TryLockError::Error(error)) => super::unless_unsupported(Err(error))?,
    }
    Ok(Some(Lock(file)))
}

/// Whether it is certain that nobody holds the lock, which it never is on a disk without locks.
pub fn is_unlocked(path: &Path) -> bool {
    open(path).map(Lock).is_ok_and(|lock| lock.0.try_lock().is_ok())
}

/// Waits for the right to change a user's file, without leaving a lock file beside it.
pub fn lock_for(file: &Path) -> io::Result<Lock> {
    lock(&folders::cache().join("locks").join(key(file)))
}

/// The same for every spelling of the path, also on a disk that ignores case.
fn key(file: &Path) -> String {
    digest::of(path::shown(&path::real_so_far(file)).to_lowercase().as_bytes())
}

/// Windows will not lock a file that is open only for appending, nor truncate a locked one.
fn open(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::folder_with;

    #[test]
    fn a_lock_has_one_holder_at_a_time() {
        let folder = folder_with(&[]);
        let path = folder.path().join("new/lock");
        let held = lock(&path).unwrap();
        assert!(try_lock(&path).unwrap().is_none() && !is_unlocked(&path));
        drop(held);
        assert!(is_unlocked(&path));
        assert!(try_lock(&path).unwrap().is_some());
    }

    #[test]
    fn every_spelling_of_a_file_has_one_lock() {
        let folder = folder_with(&[("input/a", "")]);
        let key_of = |name: &str| key(&folder.path().join(name));
        assert_eq!(key_of("input/answers.toml"), key_of("input/../Input/answers.toml"));
        assert_ne!(key_of("input/answers.toml"), key_of("answers.toml"));
    }
}
