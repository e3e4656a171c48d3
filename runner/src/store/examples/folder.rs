//! One year's `examples` folder, in which each example is a text with a sheet beside it.

use super::names::{PLAIN_LABEL, answers_to, day_and_label, file_name, label_of};
use super::sheet::{Facts, Sheet, text_at};
use crate::failure::{Exit, OnFile, Result, join};
use crate::os::files;
use crate::puzzle::Day;
use crate::store::private::Private;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct Example {
    /// Of its text.
    pub path: PathBuf,
    pub facts: Facts,
}

#[derive(Clone)]
pub(super) struct Folder(PathBuf);

impl Folder {
    pub fn new(path: PathBuf) -> Self {
        Self(path)
    }

    pub fn path(&self, day: Day, label: &str) -> PathBuf {
        self.0.join(file_name(day, label))
    }

    /// `dayN.txt`, then the labelled ones.
    pub fn paths(&self, day: Day) -> Vec<PathBuf> {
        let mut found: Vec<_> = (self.with_extension("txt").into_iter())
            .filter_map(|path| Some((day_and_label(&path).filter(|name| name.0 == day)?.1, path)))
            .collect();
        found.sort();
        found.into_iter().map(|(_, path)| path).collect()
    }

    pub fn all(&self, day: Day) -> Result<Vec<Example>> {
        let read = |path: PathBuf| Ok(Example { facts: Sheet::beside(&path)?.facts()?, path });
        self.paths(day).into_iter().map(read).collect()
    }

    pub fn labelled(&self, day: Day, label: Option<&str>) -> Result<Vec<PathBuf>> {
        let all = self.paths(day);
        let mut found = all.clone();
        found.retain(|path| {
            answers_to(path, label.unwrap_or(PLAIN_LABEL)) || (label, all.len()) == (None, 1)
        });
        let labels =
            || format!("name one of: {}", join(all.iter().map(|path| label_of(path)), ", "));
        let (message, hint) = match label {
            _ if !found.is_empty() => return Ok(found),
            _ if all.is_empty() => {
                ("no example".into(), format!("see `cargo aoc example -d {day}`"))
            }
            Some(label) => (format!("no example labelled `{label}`"), labels()),
            None => ("several examples".into(), labels()),
        };
        Err(Exit::Usage.because(format!("day {day} has {message}"), hint))
    }

    pub fn strays(&self, day: Day) -> Vec<PathBuf> {
        let mut strays = self.with_extension("txt");
        strays.retain(|path| day_and_label(path).is_none());
        let has_own_answer =
            |path: &Path| Sheet::beside(path).is_ok_and(|sheet| sheet.has_own_answers());
        strays.extend(self.with_extension("toml").into_iter().filter(|path| {
            day_and_label(path).is_some_and(|(own, _)| own == day)
                && !path.with_extension("txt").exists()
                && has_own_answer(path)
        }));
        strays.sort();
        strays
    }

    fn with_extension(&self, extension: &str) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(&self.0).into_iter().flatten().flatten();
        entries
            .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|own| own == extension))
            .collect()
    }

    pub fn with_text(&self, day: Day, text: &str) -> Option<PathBuf> {
        let is_same =
            |path: &PathBuf| text_at(path).is_ok_and(|saved| saved == text.trim_matches('\n'));
        self.paths(day).into_iter().find(is_same)
    }

    /// Adds an example as `dayN.txt`, or else as the first of `dayN-b.txt`, `dayN-c.txt` and so on
    /// that is free. A sheet alone takes a name too, unless it is the very one that `fill` makes:
    /// then it was left by an attempt that was cut short.
    pub fn add(&self, day: Day, text: &str, fill: impl Fn(&mut Sheet)) -> Result<PathBuf> {
        let taken: Vec<_> = self.paths(day).iter().map(|path| label_of(path)).collect();
        let letters = ('b'..='z').map(String::from).chain((27_u32..).map(|n| n.to_string()));
        let sheet_for = |label: String| {
            let mut sheet = Sheet::blank(&self.path(day, &label), text);
            fill(&mut sheet);
            sheet
        };
        let sheet = std::iter::once(PLAIN_LABEL.to_owned())
            .chain(letters)
            .filter(|label| !taken.contains(label) && !self.path(day, label).exists())
            .map(sheet_for)
            .find(|sheet| !sheet.path.exists() || sheet.is_saved())
            .expect("the labels never run out");
        create(&sheet, text)
    }

    pub fn lock(&self, day: Day) -> Result<files::Lock> {
        let path = self.path(day, PLAIN_LABEL);
        files::lock_for(&path).on_file(Exit::Input, "lock", &path)
    }
}

/// Writes a new example, and returns its path. The text goes last, since it is what makes an
/// example: without its sheet, it would pass for one that the player wrote.
pub(super) fn create(sheet: &Sheet, text: &str) -> Result<PathBuf> {
    let path = sheet.path.with_extension("txt");
    if path.symlink_metadata().is_ok() {
        return Err(io::Error::from(ErrorKind::AlreadyExists)).on_file(Exit::Input, "write", &path);
    }
    sheet.save()?;
    Private::Puzzle.write(&path, text)?;
    Ok(path)
}

/// Deletes the text and the sheet. A link goes, and what it leads to stays.
pub(super) fn delete(example: &Path) -> Result<()> {
    for path in [example.to_owned(), example.with_extension("toml")] {
        match std::fs::remove_file(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            outcome => outcome.on_file(Exit::Input, "remove", &path)?,
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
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
            "day1-c.toml",
        ];
        let temporary = folder_with(&names.map(|name| (name, "part1 = 1")));
        let folder = Folder::new(temporary.path().to_owned());
        let labels: Vec<_> = folder.paths(day(1)).iter().map(|path| label_of(path)).collect();
        assert_eq!(labels, ["default", "2", "a", "b"]);
        let strays = folder.strays(day(1));
        let strays: Vec<_> = strays.iter().map(|path| path.file_name().unwrap()).collect();
        assert_eq!(strays, ["day1-c.toml", "one.txt"]);
        assert!(folder.add(day(1), "x", Sheet::set_from_page).unwrap().ends_with("day1-d.txt"));
    }

    #[test]
    fn no_text_is_written_without_its_sheet() {
        let temporary = folder_with(&[("day1.toml/in-the-way", "")]);
        let text = temporary.path().join("day1.txt");
        assert!(create(&Sheet::blank(&text, "x"), "x").is_err() && !text.exists());
    }
}
