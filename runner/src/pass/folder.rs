//! Each pass has a folder, through which it and the watch talk.

use crate::os::process::WATCH_VARIABLE;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs, thread};

/// The files that are there while the pass has to keep off the terminal.
const PAUSED: &str = "paused";
const HIDDEN: &str = "hidden";

/// That of this process, if it is a pass.
pub(super) fn own() -> Option<&'static Path> {
    static FOLDER: LazyLock<Option<PathBuf>> =
        LazyLock::new(|| env::var_os(WATCH_VARIABLE).map(PathBuf::from));
    FOLDER.as_deref()
}

/// What becomes of what a pass prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Shown,
    /// It waits, while the watch needs the terminal.
    Paused,
    /// It is dropped, as a newer pass has the terminal.
    Hidden,
}

impl Visibility {
    /// A process that is no pass is always shown.
    pub fn of_this_process() -> Self {
        match own() {
            Some(folder) if folder.join(HIDDEN).exists() => Self::Hidden,
            Some(folder) if folder.join(PAUSED).exists() => Self::Paused,
            _ => Self::Shown,
        }
    }

    /// A failure only leaves two processes printing at once.
    pub(super) fn set(self, folder: &Path) {
        let _ = match self {
            Self::Shown => fs::remove_file(folder.join(PAUSED)),
            Self::Paused => fs::write(folder.join(PAUSED), ""),
            Self::Hidden => fs::write(folder.join(HIDDEN), ""),
        };
    }
}

/// Whether this process may print. It waits out a pause.
pub fn may_print() -> bool {
    loop {
        match Visibility::of_this_process() {
            Visibility::Paused => thread::sleep(Duration::from_millis(20)),
            visibility => return visibility == Visibility::Shown,
        }
    }
}
