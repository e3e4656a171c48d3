//! `answers.toml`: what is known about the answers, for each day and each input.

use super::Store;
use super::record::Record;
use crate::os::files;
use crate::puzzle::Day;
use crate::puzzle::document::table_at;
use crate::puzzle::failure::{Exit, Failure, OnFile, Result};
use crate::puzzle::text;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, TableLike, value};

const VERSION: i64 = 1;

/// The whole file: by `dayN`, then by the input's key.
#[derive(Default)]
pub struct Answers(BTreeMap<String, BTreeMap<String, Record>>);

impl Answers {
    pub fn of(&self, day: Day, input_key: &str) -> Record {
        let record = self.0.get(&format!("day{day}")).and_then(|inputs| inputs.get(input_key));
        record.cloned().unwrap_or_default()
    }

    fn parse(text: &str, path: &Path) -> Result<Self> {
        let mut table: toml::Table = text.parse().map_err(|error| damaged(path, error))?;
        match table.remove("version").and_then(|version| version.as_integer()) {
            Some(VERSION) => table.try_into().map(Self).map_err(|error| damaged(path, error)),
            Some(newer) if newer > VERSION => Err(Exit::Input.because(
                format!("{} is from a newer version of this tool (format {newer}), and was left as it is", path.display()),
                "update cargo-aoc",
            )),
            _ => Err(damaged(path, format!("it lacks the line `version = {VERSION}`"))),
        }
    }
}

fn damaged(path: &Path, cause: impl std::fmt::Display) -> Failure {
    let message = format!(
        "{} is damaged, and was left as it is: {}",
        path.display(),
        cause.to_string().trim_end()
    );
    Exit::Input.because(message, "mend it, or move it away to start a new one")
}

impl Store {
    pub fn answers_path(&self) -> PathBuf {
        self.folder().join("answers.toml")
    }

    fn answers_text(&self) -> Result<String> {
        let path = self.answers_path();
        match files::read_if_present(&path).on_file(Exit::Input, "read", &path)?.map(text::repair) {
            None => Ok(format!("version = {VERSION}\n")),
            Some(Ok(repaired)) => Ok(repaired.text),
            Some(Err(bad)) => Err(damaged(&path, format!("line {} is not UTF-8", bad.line))),
        }
    }

    pub fn answers(&self) -> Result<Answers> {
        Answers::parse(&self.answers_text()?, &self.answers_path())
    }

    /// Changes one record, and leaves the rest of the file, comments too, as it is.
    pub fn update_answers(
        &self,
        day: Day,
        input_key: &str,
        change: impl FnOnce(&mut Record),
    ) -> Result<Record> {
        let path = self.answers_path();
        let _lock = files::lock_for(&path).on_file(Exit::Input, "lock", &path)?;
        let text = self.answers_text()?;
        let old = Answers::parse(&text, &path)?.of(day, input_key);
        let mut record = old.clone();
        change(&mut record);
        if record != old {
            let mut document: DocumentMut = text.parse().map_err(|error| damaged(&path, error))?;
            let as_table =
                |record| toml::Table::try_from(record).map_err(|error| damaged(&path, error));
            let place = [&format!("day{day}"), input_key];
            write_changes(document.as_table_mut(), &place, &as_table(&old)?, &as_table(&record)?);
            files::replace(&path, document.to_string()).on_file(Exit::Input, "write", &path)?;
        }
        Ok(record)
    }

    /// Keeps two submissions from passing the same checks at once.
    pub fn lock_submissions(&self, day: Day) -> Result<files::Lock> {
        let path = self.answers_path().join(day.to_string());
        files::lock_for(&path).on_file(Exit::Input, "lock", &path)
    }
}

/// Writes the values that differ between `old` and `new` into the table at `place`.
fn write_changes(root: &mut dyn TableLike, place: &[&str], old: &toml::Table, new: &toml::Table) {
    let Some(table) = table_at(root, place) else { return };
    for (key, changed) in new.iter().filter(|&(key, value)| old.get(key) != Some(value)) {
        if let (Some(toml::Value::Table(old)), toml::Value::Table(new)) = (old.get(key), changed) {
            write_changes(table, &[key], old, new);
        } else if let Ok(changed) = changed.to_string().parse::<toml_edit::Value>() {
            table.insert(key, value(changed));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::outcome::{Answer, Mark};
    use crate::puzzle::{Part, Year};
    use crate::testing::{day, folder_with, seeded};
    use proptest::prelude::*;

    /// Every field of format 1. Later versions must go on reading this.
    const FORMAT_1: &str = "version = 1\n\n# mine\n[day2.abc]\nlocked_until = 1670000000\n\n\
        [day2.abc.part1]\nsolved = true\nright = \"15\"\n\n\
        [day2.abc.part2]\nrecorded = \"12\"\nwrong = [\"x\"]\ntoo_high = [\"90\", \"20\"]\ntoo_low = [\"-5\"]\n";

    #[test]
    fn format_1_gives_its_marks() {
        let record = Answers::parse(FORMAT_1, Path::new("")).unwrap().of(day(2), "abc");
        let answer = |text: &str| Answer::new(text.into());
        assert_eq!(record.first_unsolved(), Some(Part::Two));
        assert_eq!(record.locked_until().unwrap().as_second(), 1_670_000_000);
        assert_eq!(record.part(Part::One).mark(&answer("15")), Mark::Right);
        assert_eq!(record.part(Part::Two).mark(&answer("12")), Mark::Right);
        assert_eq!(record.part(Part::Two).mark(&answer("13")), Mark::Wrong("expected 12".into()));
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
            let record = store.update_answers(day(2), &key, |record| record.part_mut(Part::Two).wrong.push(answer)).unwrap();
            prop_assert_eq!(store.answers().unwrap().of(day(2), &key), record);
            prop_assert!(store.answers_text().unwrap().starts_with(&FORMAT_1[..FORMAT_1.find("wrong").unwrap()]));
        }
    }
}
