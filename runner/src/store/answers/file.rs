//! The text of an `answers.toml`, which the player may have edited, together with what it says.

use super::{Answers, edit};
use crate::failure::{Exit, Failure, Result};
use crate::puzzle::Day;
use crate::store::record::{Clash, DayRecord};
use crate::text;
use std::collections::BTreeMap;
use std::fmt::Display;
use toml_edit::DocumentMut;

const VERSION: i64 = 1;

#[derive(Clone)]
pub struct AnswersFile {
    pub answers: Answers,
    /// What users are shown.
    name: String,
    document: DocumentMut,
    has_byte_order_mark: bool,
    line_end: &'static str,
}

impl AnswersFile {
    /// Without `bytes`, it is a new file.
    pub fn parse(bytes: Option<Vec<u8>>, name: &str) -> Result<Self> {
        let bytes = bytes.unwrap_or_else(|| format!("version = {VERSION}\n").into());
        let has_byte_order_mark = bytes.starts_with("\u{feff}".as_bytes());
        let line_end = if bytes.contains(&b'\r') { "\r\n" } else { "\n" };
        let text = text::repair(bytes)
            .map_err(|bad| damaged(name, format!("line {} is not UTF-8", bad.line)))?
            .text;
        Ok(Self {
            answers: read_answers(&text, name)?,
            document: text.parse().map_err(|error| damaged(name, error))?,
            name: name.to_owned(),
            has_byte_order_mark,
            line_end,
        })
    }

    pub fn text(&self) -> String {
        let mark = if self.has_byte_order_mark { "\u{feff}" } else { "" };
        format!("{mark}{}", self.document).replace('\n', self.line_end)
    }

    pub fn update(
        &mut self,
        day: Day,
        input_key: &str,
        change: impl FnOnce(&mut DayRecord),
    ) -> Result<DayRecord> {
        let old = self.answers.of(day, input_key);
        let mut record = old.clone();
        change(&mut record);
        if record != old {
            let as_table =
                |record| toml::Table::try_from(record).map_err(|error| damaged(&self.name, error));
            let (old, new) = (as_table(&old)?, as_table(&record)?);
            let in_use = (self.document.iter())
                .find(|(key, inputs)| day_of(key) == Some(day) && inputs.get(input_key).is_some());
            let day_key = in_use.map_or(format!("day{day}"), |(key, _)| key.to_owned());
            edit::write_changes(self.document.as_table_mut(), &[&day_key, input_key], &old, &new);
            self.answers.0.entry(day).or_default().insert(input_key.to_owned(), record.clone());
        }
        Ok(record)
    }

    /// For each day, a file with only that day's tables.
    pub fn by_day(&self) -> impl Iterator<Item = (Day, Self)> {
        self.answers.0.iter().map(|(&day, inputs)| {
            let mut piece = self.clone();
            piece.document.retain(|key, _| day_of(key).is_none_or(|own| own == day));
            piece.answers = Answers(BTreeMap::from([(day, inputs.clone())]));
            (day, piece)
        })
    }

    /// Adds what `other` knows; a day that is new here comes with its comments. In a clash,
    /// `other`'s answer is taken if `other_wins`.
    pub fn absorb(&mut self, other: &Self, other_wins: bool) -> Result<Vec<(Day, Clash)>> {
        if self.answers.0.is_empty() && !self.text().contains('#') {
            *self = Self { name: self.name.clone(), ..other.clone() };
        }
        let mut clashes = Vec::new();
        for (&day, inputs) in &other.answers.0 {
            if self.answers.0.get(&day).is_none_or(BTreeMap::is_empty) {
                let tables = other.document.iter().filter(|(key, _)| day_of(key) == Some(day));
                tables.for_each(|(key, item)| edit::append(&mut self.document, key, item.clone()));
                self.answers.0.insert(day, inputs.clone());
            }
            for (input_key, theirs) in inputs {
                self.update(day, input_key, |ours| {
                    clashes.extend(
                        ours.absorb(theirs, other_wins).into_iter().map(|clash| (day, clash)),
                    );
                })?;
            }
        }
        Ok(clashes)
    }
}

/// We write `day1`, and players also `day01`.
fn day_of(key: &str) -> Option<Day> {
    key.parse().ok()
}

fn read_answers(text: &str, name: &str) -> Result<Answers> {
    let mut table: toml::Table = text.parse().map_err(|error| damaged(name, error))?;
    match table.remove("version").and_then(|version| version.as_integer()) {
        Some(VERSION) => {}
        Some(newer) if newer > VERSION => {
            let message = format!(
                "{name} is from a newer version of this tool (format {newer}), and was left as it is"
            );
            return Err(Exit::Input.because(message, "update cargo-aoc"));
        }
        _ => return Err(damaged(name, format!("it lacks the line `version = {VERSION}`"))),
    }
    let tables: BTreeMap<String, BTreeMap<String, DayRecord>> =
        table.try_into().map_err(|error| damaged(name, error))?;
    let mut answers = Answers::default();
    for (key, inputs) in tables {
        // Skipped in silence, its answers would go unchecked.
        let day = day_of(&key).ok_or_else(|| damaged(name, format!("{key:?} is not a day")))?;
        let known = answers.0.entry(day).or_default();
        for (input_key, record) in inputs {
            let merged = known.entry(input_key).or_insert_with(|| record.clone());
            if let Some(Clash { part, .. }) = merged.absorb(&record, false).first() {
                let cause = format!("`{key}` and another table differ on day {day} part {part}");
                return Err(damaged(name, cause));
            }
        }
    }
    Ok(answers)
}

fn damaged(name: &str, cause: impl Display) -> Failure {
    let message =
        format!("{name} is damaged, and was left as it is: {}", cause.to_string().trim_end());
    Exit::Input.because(message, "mend it, or move it away to start a new one")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Part;
    use crate::testing::day;

    fn parse(tables: &str) -> Result<AnswersFile> {
        AnswersFile::parse(Some(format!("version = 1\n{tables}").into()), "answers.toml")
    }

    fn add_wrong(file: &mut AnswersFile) {
        file.update(day(1), "k", |record| record.part_mut(Part::One).wrong.push("new".into()))
            .unwrap();
    }

    #[test]
    fn a_list_grows_between_its_comments() {
        for (before, after) in [
            ("[\"a\"] # mine", "[\"a\", \"new\"] # mine"),
            ("[]", "[\"new\"]"),
            ("[\n  'a', # one\n]", "[\n  'a', # one\n  \"new\",\n]"),
            ("[ # all\n\t'a' # one\n]", "[ # all\n\t'a', # one\n\t\"new\"\n]"),
        ] {
            for (mark, line_end) in [("", "\n"), ("\u{feff}", "\r\n")] {
                let whole = |list| {
                    format!("{mark}version = 1\n[day1.k.part1]\n# above\nwrong = {list}\n")
                        .replace('\n', line_end)
                };
                let mut file = AnswersFile::parse(Some(whole(before).into()), "").unwrap();
                add_wrong(&mut file);
                assert_eq!(file.text(), whole(after));
            }
        }
    }

    #[test]
    fn a_replaced_value_keeps_its_comments() {
        let mut file = parse("[day1.k.part1]\n# above\nright = '1' # beside\n").unwrap();
        file.update(day(1), "k", |record| record.part_mut(Part::One).right = Some("2".into()))
            .unwrap();
        assert!(file.text().ends_with("# above\nright = \"2\" # beside\n"));
    }

    #[test]
    fn a_day_is_read_in_any_spelling_or_named() {
        let mut file =
            parse("[day01.k.part1]\nwrong = ['a']\n[day1.k.part2]\nright = '2'\n").unwrap();
        add_wrong(&mut file);
        assert!(file.text().contains("[day01.k.part1]\nwrong = ['a', \"new\"]\n"));
        let record = file.answers.of(day(1), "k");
        assert_eq!((record.part(Part::One).wrong.len(), record.stars()), (2, 1));

        let complaint = |tables| parse(tables).err().unwrap().message;
        assert!(complaint("[dya1.k.part1]").contains("\"dya1\" is not a day"));
        assert!(
            complaint("day1.k.part1.right = '1'\nday01.k.part1.right = '2'").contains("differ")
        );
    }

    #[test]
    fn a_file_that_is_split_by_day_joins_to_the_same_text() {
        let whole = parse(
            "# mine\n\n[day2.k]\nlocked_until = 5\n\n[day2.k.part1]\nright = '1' # at last\n\n\
             # hard\n[day10.j.part1]\nwrong = ['2']\n\n[day11.j.part2]\nsolved = true\n",
        )
        .unwrap();
        let mut joined = AnswersFile::parse(None, "").unwrap();
        for (_, piece) in whole.by_day() {
            let piece = AnswersFile::parse(Some(piece.text().into()), "").unwrap();
            assert_eq!(
                (piece.by_day().count(), joined.absorb(&piece, false).unwrap()),
                (1, vec![])
            );
        }
        assert_eq!(joined.text(), whole.text());
    }

    #[test]
    fn both_sides_are_merged_and_a_clash_is_told() {
        let theirs = parse("[day1.k.part1]\nright = '2'\nwrong = ['a', 'b']\n").unwrap();
        for (other_wins, right) in [(false, "1"), (true, "2")] {
            let mut ours = parse("[day1.k.part1]\nright = '1'\nwrong = ['c', 'a']\n").unwrap();
            let clash = Clash { part: Part::One, ours: "1".into(), theirs: "2".into() };
            assert_eq!(ours.absorb(&theirs, other_wins).unwrap(), [(day(1), clash)]);
            let record = read_answers(&ours.text(), "").unwrap().of(day(1), "k");
            assert_eq!(record.part(Part::One).right.as_deref(), Some(right));
            assert_eq!(record.part(Part::One).wrong, ["c", "a", "b"]);
        }
    }
}
