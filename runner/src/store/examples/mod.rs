//! Example inputs and their expected answers, in files that the player may edit.

pub mod case;
mod edits;
mod folder;
mod guesses;
mod ledger;
mod names;
pub mod own;
mod sheet;

pub use edits::Addition;
pub use folder::Example;
pub use guesses::Offer;
pub use names::{answers_to, label_of};
pub use sheet::{Expected, Facts, param, text_at, variable_of};

use super::Store;
use super::root::Root;
use crate::failure::Result;
use crate::puzzle::{Day, Part};
use edits::Edits;
use folder::Folder;
use guesses::Guesses;
use ledger::Ledgers;
use std::path::{Path, PathBuf};

/// Whether this file of an `examples` folder has something of the puzzle's page in it.
pub fn is_from_page(path: &Path) -> bool {
    let facts = sheet::Sheet::beside(path).and_then(|sheet| sheet.facts()).unwrap_or_default();
    let has_guess = Part::BOTH.into_iter().any(|part| facts.guess(part).is_some());
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("txt") => facts.is_from_page,
        Some("toml") => facts.is_from_page || has_guess,
        _ => ledger::is_ledger(path),
    }
}

/// One year's examples.
#[derive(Clone)]
pub struct ExampleFiles {
    root: Root,
    folder: Folder,
    ledgers: Ledgers,
}

impl ExampleFiles {
    pub fn of(store: &Store) -> Self {
        let (root, path) = (store.root.clone(), store.folder.join("examples"));
        let ledgers = Ledgers::new(path.clone(), root.clone(), store.texts.clone());
        Self { root, folder: Folder::new(path), ledgers }
    }

    /// Where the example without a label is, or would be.
    pub fn path(&self, day: Day) -> PathBuf {
        self.folder.path(day, names::PLAIN_LABEL)
    }

    /// `dayN.txt`, then the labelled ones.
    pub fn paths(&self, day: Day) -> Vec<PathBuf> {
        self.folder.paths(day)
    }

    pub fn all(&self, day: Day) -> Result<Vec<Example>> {
        self.folder.all(day)
    }

    /// The examples with this label; without a label, `dayN.txt` or the day's only one.
    pub fn labelled(&self, day: Day, label: Option<&str>) -> Result<Vec<PathBuf>> {
        self.folder.labelled(day, label)
    }

    /// Files that look meant to count, and do not: texts of no day, and this day's answers
    /// without a text.
    pub fn strays(&self, day: Day) -> Vec<PathBuf> {
        self.folder.strays(day)
    }

    /// Whether `example remove` took the example that had this `path` and `text`.
    pub fn is_removed(&self, path: &Path, text: &[u8]) -> bool {
        self.ledgers.is_removed(path, text)
    }

    /// Adds to the example with this text, unless a label asks for another. Returns its path, and
    /// whether it is new.
    pub fn add(&self, day: Day, addition: &Addition) -> Result<(PathBuf, bool)> {
        self.edits(day)?.add(addition, &self.root)
    }

    /// Removes it for good. With a `part`, only that answer goes, and the part no longer runs on it.
    pub fn remove(&self, day: Day, example: &Path, part: Option<Part>) -> Result<()> {
        let edits = self.edits(day)?;
        part.map_or_else(|| edits.remove(example), |part| edits.skip_part(example, part))
    }

    /// Holds the day's lock until it is dropped.
    pub fn guesses(&self, day: Day) -> Result<Guesses<'_>> {
        Guesses::open(&self.folder, &self.ledgers, day)
    }

    fn edits(&self, day: Day) -> Result<Edits<'_>> {
        Edits::open(&self.folder, &self.ledgers, day)
    }
}
