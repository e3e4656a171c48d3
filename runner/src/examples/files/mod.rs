//! Example inputs and their expected answers, in files that the player may edit.

mod edits;
mod guesses;
mod ledger;
mod sheet;

pub use edits::Addition;
pub use guesses::Offer;
pub use sheet::{Expected, Facts, param, variable_of};

use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use crate::puzzle::Day;
use crate::store::Store;
use crate::store::puzzle_text::PuzzleTexts;
use crate::store::root::Root;
use crate::text;
use sheet::Sheet;
use std::path::{Path, PathBuf};

/// What `dayN.txt` is called where a label is needed.
const PLAIN_LABEL: &str = "default";

#[derive(Clone, Debug)]
pub struct Example {
    /// Of its text.
    pub path: PathBuf,
    pub facts: Facts,
}

impl Example {
    fn read(path: PathBuf) -> Result<Self> {
        let facts = Sheet::beside(&path)?.facts()?;
        Ok(Self { path, facts })
    }
}

/// The label of the example whose text is at `path`.
pub fn label_of(path: &Path) -> String {
    let label = day_and_label(path).map(|(_, label)| label).filter(|label| !label.is_empty());
    label.unwrap_or_else(|| PLAIN_LABEL.to_owned())
}

/// The file's own name also serves, to tell `day1.txt` from `day01.txt`.
pub fn answers_to(path: &Path, label: &str) -> bool {
    label_of(path) == label || path.file_stem().is_some_and(|stem| stem == label)
}

/// An example's text as it is compared: line ends and blank lines around it do not count.
pub fn text_at(path: &Path) -> Result<String> {
    let bytes = std::fs::read(path).on_file(Exit::Input, "read", path)?;
    Ok(text::repair_lossily(bytes).trim_matches('\n').to_owned())
}

/// One year's `examples` folder.
#[derive(Clone)]
pub struct ExampleFiles {
    root: Root,
    folder: PathBuf,
    texts: PuzzleTexts,
}

impl ExampleFiles {
    pub fn of(store: &Store) -> Self {
        let (root, texts) = (store.root.clone(), store.texts.clone());
        Self { root, folder: store.folder.join("examples"), texts }
    }

    pub fn path(&self, day: Day) -> PathBuf {
        self.labelled_path(day, PLAIN_LABEL)
    }

    fn labelled_path(&self, day: Day, label: &str) -> PathBuf {
        let suffix = if label == PLAIN_LABEL { String::new() } else { format!("-{label}") };
        self.folder.join(format!("day{day}{suffix}.txt"))
    }

    /// `dayN.txt`, then the labelled ones.
    pub fn paths(&self, day: Day) -> Vec<PathBuf> {
        let mut found: Vec<_> = (self.with_extension("txt").into_iter())
            .filter_map(|path| Some((day_and_label(&path).filter(|it| it.0 == day)?.1, path)))
            .collect();
        found.sort();
        found.into_iter().map(|(_, path)| path).collect()
    }

    pub fn all(&self, day: Day) -> Result<Vec<Example>> {
        self.paths(day).into_iter().map(Example::read).collect()
    }

    /// Files that look meant to count, and do not: texts of no day, and this day's answers
    /// without a text.
    pub fn strays(&self, day: Day) -> Vec<PathBuf> {
        let mut strays = self.with_extension("txt");
        strays.retain(|path| day_and_label(path).is_none());
        let has_own_answer = |path: &Path| Sheet::beside(path).is_ok_and(|it| it.is_players());
        strays.extend(self.with_extension("toml").into_iter().filter(|path| {
            day_and_label(path).is_some_and(|(own, _)| own == day)
                && !path.with_extension("txt").exists()
                && has_own_answer(path)
        }));
        strays.sort();
        strays
    }

    fn with_extension(&self, extension: &str) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(&self.folder).into_iter().flatten().flatten();
        entries
            .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|own| own == extension))
            .collect()
    }

    fn with_text(&self, day: Day, text: &str) -> Option<PathBuf> {
        let is_same = |path: &PathBuf| text_at(path).is_ok_and(|it| it == text.trim_matches('\n'));
        self.paths(day).into_iter().find(is_same)
    }

    /// `dayN.txt`, or else the first of `dayN-b.txt`, `dayN-c.txt` and so on that is free.
    fn free_path(&self, day: Day) -> PathBuf {
        let taken: Vec<_> = self.paths(day).iter().map(|path| label_of(path)).collect();
        let letters = ('b'..='z').map(String::from).chain((27_u32..).map(|n| n.to_string()));
        std::iter::once(PLAIN_LABEL.to_owned())
            .chain(letters)
            .filter(|label| !taken.contains(label))
            .map(|label| self.labelled_path(day, &label))
            .find(|path| !path.exists() && !path.with_extension("toml").exists())
            .unwrap_or_default()
    }

    fn lock(&self, day: Day) -> Result<files::Lock> {
        let path = self.path(day);
        files::lock_for(&path).on_file(Exit::Input, "lock", &path)
    }
}

/// Reads `day1`, `day01`, `day1-label`, `day1_label` and `day1b`.
fn day_and_label(path: &Path) -> Option<(Day, String)> {
    let stem = path.file_stem()?.to_string_lossy();
    let rest = stem.get(..3).filter(|it| it.eq_ignore_ascii_case("day")).map(|_| &stem[3..])?;
    let label = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let day = rest[..rest.len() - label.len()].parse().ok()?;
    Some((day, label.strip_prefix(['-', '_']).unwrap_or(label).to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Year;
    use crate::testing::{day, folder_with};

    #[test]
    fn a_day_has_its_own_examples_however_they_are_spelled() {
        let names = [
            "day1-b.txt",
            "day1.txt",
            "day01-a.txt",
            "day01-a.toml",
            "day1_2.txt",
            "day10.txt",
            "day11-a.txt",
            "one.txt",
            "day1-gone.toml",
        ];
        let paths = names.map(|name| format!("input/2022/examples/{name}"));
        let folder = folder_with(&paths.each_ref().map(|path| (path.as_str(), "part1 = 1")));
        let files = ExampleFiles::of(&crate::store::Store::new(folder.path(), Year(2022)));
        let labels: Vec<_> = files.paths(day(1)).iter().map(|it| label_of(it)).collect();
        assert_eq!(labels, ["default", "2", "a", "b"]);
        let strays = files.strays(day(1));
        let strays: Vec<_> = strays.iter().map(|path| path.file_name().unwrap()).collect();
        assert_eq!(strays, ["day1-gone.toml", "one.txt"]);
        assert!(files.free_path(day(1)).ends_with("day1-c.txt"));
    }
}
