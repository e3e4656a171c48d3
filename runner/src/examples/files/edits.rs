//! The changes that the player asks for.

use super::ExampleFiles;
use super::sheet::{Facts, Sheet};
use super::{PLAIN_LABEL, answers_to, label_of, text_at};
use crate::failure::{Exit, OnFile, Result, join};
use crate::os::files;
use crate::puzzle::{Day, Part};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

pub struct Addition {
    pub part: Part,
    pub text: String,
    pub is_from_page: bool,
    pub answer: Option<String>,
    pub params: Vec<(String, String)>,
    pub label: Option<String>,
}

impl ExampleFiles {
    /// Adds to the example with this text, unless a label asks for another. Returns its path, and
    /// whether it is new.
    pub fn add(&self, day: Day, addition: &Addition) -> Result<(PathBuf, bool)> {
        let _lock = self.lock(day)?;
        let Addition { part, text, answer, .. } = addition;
        let path = self.place_for(day, addition)?;
        let mut sheet = Sheet::beside(&path)?;
        let facts = sheet.facts()?;
        let is_new = files::create(&path, text).on_file(Exit::Input, "write", &path)?;
        if is_new && addition.is_from_page {
            sheet.set_from_page();
        }
        if let Some(answer) = answer {
            sheet.set_answer(*part, answer, None);
        }
        // Without an answer, only `skip` can say that it is for this part.
        if facts.skips(*part) || (answer.is_none() && !facts.answers.contains_key(part)) {
            let is_skipped = |other: &Part| other != part && !is_wanted(&facts, *other, is_new);
            sheet.set_skip(&Vec::from_iter(Part::BOTH.into_iter().filter(is_skipped)));
        }
        for (key, value) in &addition.params {
            sheet.set_param(key, value);
        }
        sheet.save()?;
        let mut ledger = self.ledger(day)?;
        if ledger.set_removed(text, false) {
            self.save_ledger(day, &ledger)?;
        }
        Ok((path, is_new))
    }

    fn place_for(&self, day: Day, Addition { label, text, .. }: &Addition) -> Result<PathBuf> {
        let Some(label) = label else {
            return Ok(self.with_text(day, text).unwrap_or(self.free_path(day)));
        };
        let path = self.paths(day).into_iter().find(|path| answers_to(path, label));
        let path = path.unwrap_or(self.labelled_path(day, label));
        if path.exists() && text_at(&path)? != text.trim_matches('\n') {
            let message = format!("{} has another text", self.root.name_of(&path));
            let remove = format!("cargo aoc example remove -d {day} {label}");
            return Err(Exit::Usage.because(message, format!("pick another label, or `{remove}`")));
        }
        Ok(path)
    }

    /// The examples with this label; without a label, `dayN.txt` or the day's only one.
    pub fn labelled(&self, day: Day, label: Option<&str>) -> Result<Vec<PathBuf>> {
        let all = self.paths(day);
        let mut found = all.clone();
        found.retain(|path| {
            answers_to(path, label.unwrap_or(PLAIN_LABEL)) || (label, all.len()) == (None, 1)
        });
        let labels = || format!("name one of: {}", join(all.iter().map(|it| label_of(it)), ", "));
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

    /// Removes it for good.
    pub fn remove(&self, day: Day, example: &Path) -> Result<()> {
        let _lock = self.lock(day)?;
        let mut ledger = self.ledger(day)?;
        if let Ok(text) = text_at(example) {
            ledger.set_removed(&text, true);
        }
        self.save_ledger(day, &ledger)?;
        delete(example)
    }

    /// Removes its answer for `part`, which no longer runs on it.
    pub fn skip_part(&self, day: Day, example: &Path, part: Part) -> Result<()> {
        let _lock = self.lock(day)?;
        let mut sheet = Sheet::beside(example)?;
        let facts = sheet.facts()?;
        sheet.remove_answer(part);
        let is_skipped = |other: &Part| *other == part || facts.skips(*other);
        sheet.set_skip(&Vec::from_iter(Part::BOTH.into_iter().filter(is_skipped)));
        sheet.save()
    }
}

/// Whether `part` is meant to run on an example that is being added for the other part.
fn is_wanted(facts: &Facts, part: Part, is_new: bool) -> bool {
    let is_for_both = facts.skip.is_some() || (facts.answers.is_empty() && !facts.is_from_page);
    !facts.skips(part) && !is_new && (facts.answers.contains_key(&part) || is_for_both)
}

/// Deletes the text and the file of answers. A link goes, and what it leads to stays.
pub(super) fn delete(example: &Path) -> Result<()> {
    for path in [example.to_owned(), example.with_extension("toml")] {
        match std::fs::remove_file(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            outcome => outcome.on_file(Exit::Input, "remove", &path)?,
        }
    }
    Ok(())
}
