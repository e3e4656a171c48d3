//! `answers.toml`: what is known about the answers, for each day and each input.

mod edit;
mod file;

pub use file::AnswersFile;

use super::record::DayRecord;
use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use crate::os::path::shown;
use crate::puzzle::{Day, Part};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub const FILE_NAME: &str = "answers.toml";

/// By day, then by the input's key.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answers(BTreeMap<Day, BTreeMap<String, DayRecord>>);

impl Answers {
    pub fn of(&self, day: Day, input_key: &str) -> DayRecord {
        self.0.get(&day).and_then(|inputs| inputs.get(input_key)).cloned().unwrap_or_default()
    }

    /// A digest of the day's right and recorded answers, however they are written down.
    pub fn version(&self, day: Day) -> String {
        let records = self.0.get(&day).into_iter().flatten();
        let answers = records.flat_map(|(key, record)| {
            let known = Part::BOTH.map(|part| record.part(part));
            let answers = known.map(|part| [&part.right, &part.recorded]);
            (answers != [[&None; 2]; 2]).then_some((key, answers))
        });
        crate::digest::of(serde_json::json!(answers.collect::<Vec<_>>()).to_string())
    }
}

/// One year's `answers.toml`.
#[derive(Clone)]
pub struct KnownAnswers {
    path: PathBuf,
}

impl KnownAnswers {
    pub(super) fn new(folder: &Path) -> Self {
        Self { path: folder.join(FILE_NAME) }
    }

    pub fn path(&self) -> PathBuf {
        self.path.clone()
    }

    pub fn file(&self) -> Result<AnswersFile> {
        let path = self.path();
        let bytes = files::read_if_present(&path).on_file(Exit::Input, "read", &path)?;
        AnswersFile::parse(bytes, &shown(&path))
    }

    pub fn read(&self) -> Result<Answers> {
        self.file().map(|file| file.answers)
    }

    /// Changes one record, and leaves the rest of the file, comments too, as it is.
    pub fn update(
        &self,
        day: Day,
        input_key: &str,
        change: impl FnOnce(&mut DayRecord),
    ) -> Result<DayRecord> {
        self.edit(|file| file.update(day, input_key, change))
    }

    /// Writes the file only if `edit` changes what it says.
    pub fn edit<T>(&self, edit: impl FnOnce(&mut AnswersFile) -> Result<T>) -> Result<T> {
        let path = self.path();
        let _lock = files::lock_for(&path).on_file(Exit::Input, "lock", &path)?;
        let mut file = self.file()?;
        let before = file.answers.clone();
        let result = edit(&mut file)?;
        if file.answers != before {
            super::private::Private::Puzzle.write(&path, file.text())?;
        }
        Ok(result)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Year;
    use crate::puzzle::outcome::{Answer, Mark};
    use crate::store::Store;
    use crate::testing::{day, folder_with, seeded};
    use proptest::prelude::*;

    /// Every field of format 1. Later versions must go on reading this.
    const FORMAT_1: &str = "version = 1\n\n# mine\n[day2.abc]\nlocked_until = 1670000000\n\n\
        [day2.abc.part1]\nsolved = true\nright = \"15\"\n\n\
        [day2.abc.part2]\nrecorded = \"12\"\nwrong = [\"x\"]\ntoo_high = [\"90\", \"20\"]\ntoo_low = [\"-5\"]\n";

    #[test]
    fn format_1_gives_its_marks() {
        let record =
            AnswersFile::parse(Some(FORMAT_1.into()), "").unwrap().answers.of(day(2), "abc");
        let answer = |text: &str| Answer::new(text.into());
        assert_eq!(record.first_unsolved(), Some(Part::Two));
        assert_eq!(record.locked_until().unwrap().as_second(), 1_670_000_000);
        assert_eq!(record.part(Part::One).mark(Some(&answer("15"))), Mark::Right);
        assert_eq!(record.part(Part::Two).mark(Some(&answer("12"))), Mark::Unchanged);
        assert_eq!(
            record.part(Part::Two).mark(Some(&answer("13"))),
            Mark::Changed("expected 12, as recorded".into())
        );
        for (text, is_possible) in [
            ("19", true),
            ("20", false),
            ("100", false),
            ("-4", true),
            ("-5", false),
            ("-60", false),
            ("x", false),
            ("y", true),
        ] {
            assert_eq!(
                record.part(Part::Two).verdict_on(&answer(text)) == Mark::Unknown,
                is_possible,
                "{text}"
            );
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 32, ..seeded() })]

        #[test]
        fn an_update_keeps_any_text_and_all_else(answer in "[\"'\\\\\n\r\t#=é\\[\\]\u{1b}]{0,8}", key in "abc|123") {
            let folder = folder_with(&[("input/2022/answers.toml", FORMAT_1)]);
            let store = Store::new(folder.path(), Year(2022));
            let record = store.answers.update(day(2), &key, |record| record.part_mut(Part::Two).wrong.push(answer)).unwrap();
            prop_assert_eq!(store.answers.read().unwrap().of(day(2), &key), record);
            prop_assert!(store.answers.file().unwrap().text().starts_with(&FORMAT_1[..FORMAT_1.find("wrong").unwrap()]));
        }
    }
}
