//! The changes that the player asks for.

use super::folder::{self, Folder};
use super::ledger::Ledgers;
use super::names::answers_to;
use super::sheet::{Facts, Sheet, text_at};
use crate::failure::{Exit, Result};
use crate::os::files;
use crate::puzzle::{Day, Part};
use crate::store::root::Root;
use std::path::{Path, PathBuf};

pub struct Addition {
    pub part: Part,
    pub text: String,
    pub is_from_page: bool,
    pub answer: Option<String>,
    pub params: Vec<(String, String)>,
    pub label: Option<String>,
}

impl Addition {
    /// Writes it into `sheet`, which has said `facts` so far.
    fn enter(&self, sheet: &mut Sheet, facts: &Facts, is_new: bool) {
        let Self { part, answer, .. } = self;
        if is_new && self.is_from_page {
            sheet.set_from_page();
        }
        if let Some(answer) = answer {
            sheet.set_answer(*part, answer, None);
        }
        // Without an answer, only `skip` can say that it is for this part.
        if facts.skips(*part) || (answer.is_none() && !facts.answers.contains_key(part)) {
            let is_skipped = |other: &Part| other != part && (is_new || !is_wanted(facts, *other));
            sheet.set_skip(&Vec::from_iter(Part::BOTH.into_iter().filter(is_skipped)));
        }
        for (key, value) in &self.params {
            sheet.set_param(key, value);
        }
    }
}

/// Whether `part` is meant to run on an example that is being added to for the other part.
fn is_wanted(facts: &Facts, part: Part) -> bool {
    let is_for_both = facts.skip.is_some() || (facts.answers.is_empty() && !facts.is_from_page);
    !facts.skips(part) && (facts.answers.contains_key(&part) || is_for_both)
}

/// One day's examples, under their lock.
pub(super) struct Edits<'a> {
    folder: &'a Folder,
    ledgers: &'a Ledgers,
    day: Day,
    _lock: files::Lock,
}

impl<'a> Edits<'a> {
    pub fn open(folder: &'a Folder, ledgers: &'a Ledgers, day: Day) -> Result<Self> {
        Ok(Self { folder, ledgers, day, _lock: folder.lock(day)? })
    }

    pub fn add(&self, addition: &Addition, root: &Root) -> Result<(PathBuf, bool)> {
        let text = &addition.text;
        let (path, is_new) = match self.place_for(addition, root)? {
            Some(path) => {
                let (mut sheet, is_new) = (Sheet::beside(&path)?, !path.exists());
                let facts = sheet.facts()?;
                addition.enter(&mut sheet, &facts, is_new);
                if is_new { folder::create(&sheet, text).map(drop) } else { sheet.save() }?;
                (path, is_new)
            }
            None => {
                let fill = |sheet: &mut Sheet| addition.enter(sheet, &Facts::default(), true);
                (self.folder.add(self.day, text, fill)?, true)
            }
        };
        let mut ledger = self.ledgers.read(self.day)?;
        if ledger.set_removed(text, false) {
            self.ledgers.save(self.day, &ledger)?;
        }
        Ok((path, is_new))
    }

    /// `None` if any free name will do.
    fn place_for(&self, addition: &Addition, root: &Root) -> Result<Option<PathBuf>> {
        let (Addition { label, text, .. }, day) = (addition, self.day);
        let Some(label) = label else { return Ok(self.folder.with_text(day, text)) };
        let path = self.folder.paths(day).into_iter().find(|path| answers_to(path, label));
        let path = path.unwrap_or(self.folder.path(day, label));
        if path.exists() && text_at(&path)? != text.trim_matches('\n') {
            let message = format!("{} has another text", root.name_of(&path));
            let remove = format!("cargo aoc example remove -d {day} {label}");
            return Err(Exit::Usage.because(message, format!("pick another label, or `{remove}`")));
        }
        Ok(Some(path))
    }

    pub fn remove(&self, example: &Path) -> Result<()> {
        let mut ledger = self.ledgers.read(self.day)?;
        if let Ok(text) = text_at(example) {
            ledger.set_removed(&text, true);
        }
        self.ledgers.save(self.day, &ledger)?;
        folder::delete(example)
    }

    pub fn skip_part(&self, example: &Path, part: Part) -> Result<()> {
        let mut sheet = Sheet::beside(example)?;
        let facts = sheet.facts()?;
        sheet.remove_answer(part);
        let is_skipped = |other: &Part| *other == part || facts.skips(*other);
        sheet.set_skip(&Vec::from_iter(Part::BOTH.into_iter().filter(is_skipped)));
        sheet.save()
    }
}
