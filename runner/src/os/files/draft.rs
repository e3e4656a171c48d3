//! A file that is written under another name, and then takes its place in one step.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;
use tempfile::NamedTempFile;

#[derive(Clone, Copy, PartialEq)]
pub enum Readers {
    /// Those who may read any new file in that folder.
    Usual,
    OwnerAlone,
}

/// Removed when it is dropped, unless it has taken its place.
pub struct Draft(NamedTempFile);

impl Draft {
    /// It lies in the folder of `path`, since only a rename within one disk is atomic.
    pub fn beside(path: &Path, content: &[u8], readers: Readers) -> io::Result<Self> {
        let folder = super::folder_of(path);
        fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new().make_in(folder, |path| create(path, readers))?;
        file.as_file_mut().write_all(content)?;
        Ok(Self(file))
    }

    pub fn set_permissions(&self, permissions: fs::Permissions) -> io::Result<()> {
        super::unless_unsupported(self.0.as_file().set_permissions(permissions))
    }

    /// Waits for the disk. macOS has no way to do that on some network drives.
    pub fn synced(self) -> io::Result<Self> {
        super::unless_unsupported(self.0.as_file().sync_all())?;
        Ok(self)
    }

    /// On Windows, `tempfile`'s own `persist` fails whenever anyone has `path` open.
    pub fn replace(self, path: &Path) -> io::Result<()> {
        let mut draft = self.0.into_temp_path();
        rename(&draft, path)?;
        draft.disable_cleanup(true);
        Ok(())
    }

    /// Returns `false`, and changes nothing, if `path` exists.
    pub fn add(self, path: &Path) -> io::Result<bool> {
        match self.0.persist_noclobber(path) {
            Ok(_) => Ok(true),
            Err(_) if path.symlink_metadata().is_ok() => Ok(false),
            Err(refusal) if refusal.error.kind() == ErrorKind::AlreadyExists => Ok(false),
            // Some shared folders cannot look and rename in one step, and on Windows `tempfile`
            // cannot rename a long path.
            Err(refusal) => Self(refusal.file).replace(path).map(|()| true),
        }
    }
}

#[cfg(unix)]
fn create(path: &Path, readers: Readers) -> io::Result<File> {
    use std::os::unix::fs::OpenOptionsExt;
    let mode = if readers == Readers::OwnerAlone { 0o600 } else { 0o666 };
    File::options().write(true).create_new(true).mode(mode).open(path)
}

#[cfg(windows)]
fn create(path: &Path, readers: Readers) -> io::Result<File> {
    let file = File::create_new(path)?;
    // A file inherits its folder's access list, and outside the profile that admits every user.
    if readers == Readers::OwnerAlone
        && let (Ok(domain), Ok(user)) = (std::env::var("USERDOMAIN"), std::env::var("USERNAME"))
    {
        let mut icacls = crate::os::process::command("icacls.exe");
        icacls.arg(path).args(["/inheritance:r", "/grant:r", &format!(r"{domain}\{user}:F")]);
        // It fails on a disk without access lists, where nothing better can be done.
        let _ = icacls.output();
    }
    Ok(file)
}

/// As [`fs::rename`]. On Windows a virus scanner, an indexer or an editor can hold either file for
/// a moment, so there this keeps trying for two seconds.
fn rename(from: &Path, to: &Path) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    for pause in (0..11).map(|doublings| Duration::from_millis(1 << doublings)) {
        match fs::rename(from, to) {
            Err(error)
                if cfg!(windows)
                    && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION)) =>
            {
                std::thread::sleep(pause);
            }
            result => return result,
        }
    }
    fs::rename(from, to)
}
