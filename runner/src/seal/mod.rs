//! `sealed/`: for each file under `input/` an encrypted one, which may be committed.

mod age;
mod key;
mod tree;

pub use key::Key;

use crate::digest;
use crate::failure::{Exit, Failure, Kind, OnFile, Result};
use crate::os::{files, folders};
use crate::puzzle::{Day, Year};
use crate::store::Store;
use crate::store::answers;
use age::Unopened;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use tree::Tree;

/// One package's private files and their sealed copies, which have the same names.
pub struct Vault {
    pub input: Tree,
    pub sealed: Tree,
}

/// What each sealed file holds, by name.
pub type Opened = BTreeMap<String, Result<Vec<u8>>>;

/// For each name, a digest of the content that both sides had when they last agreed here. It tells
/// which side has changed since.
pub type History = BTreeMap<String, String>;

impl Vault {
    pub fn of(package_root: &Path) -> Self {
        Self {
            input: Tree::new(package_root, "input", ""),
            sealed: Tree::new(package_root, "sealed", ".age"),
        }
    }

    pub fn lock(&self) -> Result<files::Lock> {
        files::lock_for(self.sealed.root()).on_file(Exit::Input, "lock", self.sealed.root())
    }

    /// Fails as a whole if `key` is not the one that these files were sealed with.
    pub fn open(&self, key: &Key) -> Result<Opened> {
        let mut has_met_other_key = false;
        let mut open = |name: &str| {
            let sealed = self.sealed.read(name)?.unwrap_or_default();
            key.open(&sealed).map_err(|cause| {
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
        };
        Exit::Input.because(
            format!("{} {cause}", self.sealed.shown(name)),
            "restore it from git, or run `cargo aoc seal --force` where input/ has the file",
        )
    }

    fn history_path(&self) -> PathBuf {
        let name = digest::of(self.sealed.root().as_os_str().as_encoded_bytes());
        folders::cache().join(format!("sealed-{name}.json"))
    }

    /// Without one, a file that differs is merely kept until `--force`.
    pub fn history(&self) -> History {
        files::recall(&self.history_path()).unwrap_or_default()
    }

    pub fn keep_history(&self, history: &History) -> Result<()> {
        let path = self.history_path();
        files::remember(&path, history).on_file(Exit::Input, "write", &path)
    }
}

/// The year that `name` lies in, and the rest of the name.
pub fn year_of(name: &str) -> Option<(Year, &str)> {
    let (year, rest) = name.split_once('/')?;
    Some((year.parse().ok()?, rest))
}

/// `answers.toml` is sealed day by day, so that two machines that solve different days do not
/// change the same file.
pub fn answers_name(year: Year, day: Day) -> String {
    format!("{year}/answers.day{day}.toml")
}

/// The year and the day of a name from [`answers_name`], or only the year for a whole file.
pub fn answers_of(name: &str) -> Option<(Year, Option<Day>)> {
    let (year, rest) = year_of(name)?;
    let day = || Day::named(rest.strip_prefix("answers.")?.strip_suffix(".toml")?);
    Some((year, if rest == answers::FILE_NAME { None } else { Some(day()?) }))
}

pub fn has_input(store: &Store, day: Day) -> bool {
    let path = Vault::of(&store.root.0).sealed.path(&format!("{}/day{day}.txt", store.year));
    path.is_ok_and(|path| path.exists())
}
