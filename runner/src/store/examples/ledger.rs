//! What has been taken from a day's page, so that nothing is offered twice. It holds no text.

use super::names::day_and_label;
use crate::failure::{Exit, Result};
use crate::os::files;
use crate::puzzle::{Day, Part};
use crate::store::private::Private;
use crate::store::puzzle_text::PuzzleTexts;
use crate::store::root::Root;
use crate::{digest, text};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Ledger {
    version: u32,
    /// How many parts were saved before this ledger existed. Their missing examples count as
    /// removed by the player.
    pub inherited: usize,
    /// How many parts have been guessed at with the real input at hand.
    pub studied: usize,
    /// Digests of texts, each with the part that it was offered for.
    offered: BTreeSet<(String, Part)>,
    /// Digests of the texts that `example remove` took.
    removed: BTreeSet<String>,
}

impl Ledger {
    pub fn offer(&mut self, text: &str, part: Part) {
        self.offered.insert((key(text), part));
    }

    pub fn has_offered(&self, text: &str, part: Part) -> bool {
        self.offered.contains(&(key(text), part))
    }

    /// We took the guess back ourselves, so its absence says nothing about the player's wishes.
    pub fn withdraw(&mut self, text: &str, part: Part) {
        self.offered.remove(&(key(text), part));
    }

    /// Whether an example with this text has been there. If none is now, the player chose so.
    pub fn has_had(&self, text: &str) -> bool {
        let key = key(text);
        self.removed.contains(&key) || self.offered.iter().any(|(old, _)| *old == key)
    }

    /// Returns whether the ledger changed.
    pub fn set_removed(&mut self, text: &str, is_removed: bool) -> bool {
        if is_removed { self.removed.insert(key(text)) } else { self.removed.remove(&key(text)) }
    }
}

fn key(text: &str) -> String {
    digest::of(text.trim_matches('\n'))
}

pub(super) fn is_ledger(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(".day") && name.ends_with(".json")
}

/// The ledgers of one year's days.
#[derive(Clone)]
pub(super) struct Ledgers {
    folder: PathBuf,
    root: Root,
    texts: PuzzleTexts,
}

impl Ledgers {
    pub fn new(folder: PathBuf, root: Root, texts: PuzzleTexts) -> Self {
        Self { folder, root, texts }
    }

    pub fn is_removed(&self, path: &Path, text: &[u8]) -> bool {
        let day = day_and_label(path).filter(|_| path.parent() == Some(&self.folder));
        let ledger = day.and_then(|(day, _)| self.read(day).ok());
        ledger.is_some_and(|ledger| {
            ledger.removed.contains(&key(&text::repair_lossily(text.to_vec())))
        })
    }

    fn path(&self, day: Day) -> PathBuf {
        self.folder.join(format!(".day{day}.json"))
    }

    /// A damaged ledger counts as missing, so the parts that are saved get no new guesses.
    pub fn read(&self, day: Day) -> Result<Ledger> {
        let path = self.path(day);
        match files::recall::<Ledger>(&path) {
            Some(ledger) if ledger.version == VERSION => Ok(ledger),
            Some(ledger) if ledger.version > VERSION => Err(Exit::Input.because(
                format!("{} was written by a later release", self.root.name_of(&path)),
                "update Sleigh",
            )),
            _ => {
                let inherited = self.texts.read(day)?.map_or(0, |text| text.parts());
                Ok(Ledger { version: VERSION, inherited, ..Ledger::default() })
            }
        }
    }

    pub fn save(&self, day: Day, ledger: &Ledger) -> Result<()> {
        let json = serde_json::to_vec(ledger).expect("a ledger is plain data");
        Private::Puzzle.write(&self.path(day), json)
    }
}
