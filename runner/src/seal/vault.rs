//! One package's private files and their sealed copies, which have the same names.

use super::age::{Plain, Unopened};
use super::key::Key;
use super::tree::Tree;
use crate::digest;
use crate::failure::{Exit, Failure, Kind, OnFile, Result};
use crate::os::{files, folders};
use crate::store::private::Private;
use crate::store::{backup, sealed as names};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub struct Vault {
    pub input: Tree,
    pub sealed: Tree,
}

/// What each sealed file holds, by name.
pub type Opened = BTreeMap<String, Result<Plain>>;

/// For each name, the version that both sides had when they last agreed on this machine.
pub type History = BTreeMap<String, String>;

impl Vault {
    /// `elsewhere` has the files that do not lie in `input/` under their sealed names.
    pub fn new(package_root: &Path, elsewhere: BTreeMap<String, PathBuf>) -> Self {
        Self {
            input: Tree::new(package_root, "input", "", elsewhere),
            sealed: Tree::new(package_root, names::FOLDER, ".age", BTreeMap::new()),
        }
    }

    /// Also removes what an interrupted `seal` has left.
    pub(super) fn lock(&self) -> Result<files::Lock> {
        let root = self.sealed.root();
        let lock = files::lock_for(root).on_file(Exit::Input, "lock", root)?;
        self.sealed.clear_drafts(|draft| draft.is_empty() || draft.starts_with(b"age-"))?;
        Ok(lock)
    }

    /// Fails as a whole if `key` is not the one that these files were sealed with.
    pub(super) fn open(&self, key: &Key) -> Result<Opened> {
        let mut has_met_other_key = false;
        let mut open = |name: &str| {
            let sealed = self.sealed.read(name)?.unwrap_or_default();
            key.open(name, &sealed).map_err(|cause| {
                has_met_other_key |= cause == Unopened::WrongKey;
                self.unopened(name, cause)
            })
        };
        let opened: Opened =
            self.sealed.names()?.into_iter().map(|name| (name.clone(), open(&name))).collect();
        if has_met_other_key && opened.values().all(Result::is_err) {
            return Err(Exit::Input.because(
                format!("the key from {} is the wrong key for sealed/; nothing was changed", key.source),
                "use the AOC_KEY of the machine that sealed it; if that is lost, remove sealed/ and seal anew",
            ).of_kind(Kind::NoKey));
        }
        Ok(opened)
    }

    fn unopened(&self, name: &str, cause: Unopened) -> Failure {
        let cause = match cause {
            Unopened::WrongKey => "was sealed with another key, or is damaged",
            Unopened::Damaged => "is damaged",
            Unopened::OtherName => "was sealed under another name, or by another program",
        };
        Exit::Input.because(
            format!("{} {cause}", self.sealed.shown(name)),
            "restore it from git, or run `cargo aoc seal --force` where input/ has the file",
        )
    }

    /// Writes the plain file, out of git's sight.
    pub(super) fn restore(&self, name: &str, content: &[u8]) -> Result<()> {
        let kind = if names::is_input(name) { Private::Input } else { Private::Puzzle };
        kind.write(&self.input.path(name)?, content)
    }

    /// Keeps `content` beside the plain file, and returns how that copy is shown.
    pub(super) fn keep_copy(&self, name: &str, content: &[u8]) -> Result<String> {
        Ok(self.input.shown_path(&backup::keep(&self.input.path(name)?, content)?))
    }

    fn history_path(&self) -> PathBuf {
        let name = digest::of(self.sealed.root().as_os_str().as_encoded_bytes());
        folders::cache().join(format!("sealed-{name}.json"))
    }

    /// If the history is lost, sealing an edit needs `--force`.
    pub(super) fn history(&self) -> History {
        files::recall(&self.history_path()).unwrap_or_default()
    }

    pub(super) fn save_history(&self, history: &History) -> Result<()> {
        let path = self.history_path();
        files::remember(&path, history).on_file(Exit::Input, "write", &path)
    }
}
