//! A folder for one process's temporary files.

use crate::os::files::{self, Lock};
use std::io;
use std::path::Path;
use std::time::Duration;
use tempfile::TempDir;

/// Removed when it is dropped, or by a later process if this one is killed.
pub struct Scratch {
    // Fields are dropped in order, and Windows may not remove the folder of an open file.
    _in_use: Lock,
    folder: TempDir,
}

/// A folder this young may not have been locked by its owner yet.
const GRACE: Duration = Duration::from_secs(10);

impl Scratch {
    pub fn new(parent: &Path) -> io::Result<Self> {
        std::fs::create_dir_all(parent)?;
        for entry in std::fs::read_dir(parent)?.flatten() {
            if is_abandoned(&entry.path()).unwrap_or(false) {
                // Another process may be sweeping too.
                let _ = std::fs::remove_dir_all(entry.path());
            }
        }
        let folder = tempfile::tempdir_in(parent)?;
        Ok(Self { _in_use: files::lock(&folder.path().join("lock"))?, folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

fn is_abandoned(folder: &Path) -> io::Result<bool> {
    let is_old = folder.metadata()?.modified()?.elapsed().is_ok_and(|age| age > GRACE);
    Ok(is_old && files::is_unlocked(&folder.join("lock")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn make_old(folder: &Path) {
        let mut options = std::fs::File::options();
        #[cfg(windows)]
        {
            const BACKUP_SEMANTICS: u32 = 0x0200_0000; // Lets a folder be opened.
            std::os::windows::fs::OpenOptionsExt::custom_flags(&mut options, BACKUP_SEMANTICS);
        }
        let folder = options.read(true).write(cfg!(windows)).open(folder).unwrap();
        folder.set_modified(std::time::SystemTime::now() - 2 * GRACE).unwrap();
    }

    #[test]
    fn only_abandoned_folders_are_swept() {
        let parent = crate::testing::folder_with(&[("killed/input", "")]);
        let busy = Scratch::new(parent.path()).unwrap();
        let killed = parent.path().join("killed");
        assert!(killed.exists(), "too young to tell");
        make_old(busy.path());
        make_old(&killed);
        Scratch::new(parent.path()).unwrap();
        assert_eq!((busy.path().exists(), killed.exists()), (true, false));
    }
}
