//! Example inputs and their expected answers, in files that the player may edit.

use super::Store;
use crate::os::files;
use crate::puzzle::failure::{Exit, Failure, OnFile, Result};
use crate::puzzle::text;
use crate::puzzle::{Day, Part};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use toml_edit::DocumentMut;

pub struct Example {
    pub path: PathBuf,
    pub expected: BTreeMap<Part, String>,
}

const GUESS_NOTICE: &str =
    "# Guessed from the puzzle's page. Correct or remove what is wrong: your edits are kept.\n";

impl Store {
    pub fn example_path(&self, day: Day) -> PathBuf {
        self.folder().join("examples").join(format!("day{day}.txt"))
    }

    /// `dayN.txt`, then each `dayN-label.txt`.
    pub fn example_paths(&self, day: Day) -> Vec<PathBuf> {
        let (plain, labelled) = (self.example_path(day), format!("day{day}-"));
        let entries =
            std::fs::read_dir(self.folder().join("examples")).into_iter().flatten().flatten();
        let mut paths: Vec<_> = entries
            .filter(|entry| entry.file_name().to_string_lossy().starts_with(&labelled))
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|extension| extension == "txt"))
            .collect();
        paths.sort();
        plain.exists().then_some(plain).into_iter().chain(paths).collect()
    }

    pub fn examples(&self, day: Day) -> Result<Vec<Example>> {
        let example = |path: PathBuf| {
            let answers = path.with_extension("toml");
            let expected =
                read(&answers)?.map(|document| expected(&document, &answers)).transpose()?;
            Ok(Example { path, expected: expected.unwrap_or_default() })
        };
        self.example_paths(day).into_iter().map(example).collect()
    }

    /// Keeps an example guessed from the page, and returns the files that it wrote.
    ///
    /// What the player has stays. An answer is added to their file only for a part that `is_new`,
    /// so that one they removed stays removed.
    pub fn keep_guess(
        &self,
        day: Day,
        input: &str,
        answers: &BTreeMap<Part, String>,
        is_new: impl Fn(Part) -> bool,
    ) -> Result<Vec<PathBuf>> {
        let path = self.example_path(day);
        let answers_path = path.with_extension("toml");
        let _lock = files::lock_for(&path).on_file(Exit::Input, "lock", &path)?;
        let mut written = Vec::new();
        if files::create(&path, input).on_file(Exit::Input, "write", &path)? {
            written.push(path.clone());
        }
        let old = read(&answers_path)?;
        if old.is_none() && !std::fs::read(&path).is_ok_and(|theirs| theirs == input.as_bytes()) {
            // The page's answers are not those of an example that the player wrote.
            return Ok(written);
        }
        let is_missing = |&(&part, _): &(&Part, &String)| {
            old.as_ref().is_none_or(|old| is_new(part) && !old.contains_key(part.key()))
        };
        let mut additions = DocumentMut::new();
        additions
            .extend(answers.iter().filter(is_missing).map(|(part, answer)| (part.key(), answer)));
        if old.is_none() || !additions.is_empty() {
            let kept = old.map_or(GUESS_NOTICE.to_owned(), |old| old.to_string());
            let content = format!("{}\n{additions}", kept.trim_end());
            files::replace(&answers_path, content).on_file(Exit::Input, "write", &answers_path)?;
            written.push(answers_path);
        }
        Ok(written)
    }
}

fn read(path: &Path) -> Result<Option<DocumentMut>> {
    let bytes = files::read_if_present(path).on_file(Exit::Input, "read", path)?;
    let parse = |bytes| text::repair_lossily(bytes).parse().map_err(|error| malformed(path, error));
    bytes.map(parse).transpose()
}

/// A key that is misspelled is an error, or the answer would go unchecked without a word.
fn expected(document: &DocumentMut, path: &Path) -> Result<BTreeMap<Part, String>> {
    let entry = |(key, item): (&str, &toml_edit::Item)| {
        let part = Part::BOTH.into_iter().find(|part| part.key() == key);
        let answer = item.as_str().map(str::to_owned).or(item.as_integer().map(|n| n.to_string()));
        part.zip(answer)
            .ok_or_else(|| malformed(path, format!("`{key}` is not a part with its answer")))
    };
    document.iter().map(entry).collect()
}

fn malformed(path: &Path, cause: impl std::fmt::Display) -> Failure {
    let message = format!("cannot read {}: {}", path.display(), cause.to_string().trim_end());
    Exit::Input.because(message, "write one line for each known answer, such as: part1 = \"15\"")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Year;
    use crate::testing::{day, folder_with, seeded};
    use proptest::prelude::*;

    #[test]
    fn a_day_has_only_its_own_examples() {
        let names =
            ["day1-b.txt", "day1.txt", "day1-a.txt", "day1-a.toml", "day10.txt", "day11-a.txt"];
        let paths = names.map(|name| format!("input/2022/examples/{name}"));
        let folder = folder_with(&paths.each_ref().map(|path| (path.as_str(), "")));
        let found = Store::new(folder.path(), Year(2022)).example_paths(day(1));
        let found: Vec<_> = found.iter().map(|path| path.file_name().unwrap()).collect();
        assert_eq!(found, ["day1.txt", "day1-a.txt", "day1-b.txt"]);
    }

    #[test]
    fn answers_may_be_numbers_but_keys_must_be_parts() {
        let expected = |text: &str| expected(&text.parse().unwrap(), Path::new("a.toml"));
        assert_eq!(expected("part2 = 12").unwrap(), BTreeMap::from([(Part::Two, "12".into())]));
        assert!(expected("part_1 = \"15\"").unwrap_err().message.contains("`part_1`"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 24, ..seeded() })]

        #[test]
        fn any_answer_is_read_back(first in "[\"'\\\\\n#=a\\[\\]]{0,8}", second in ".{0,8}") {
            let folder = folder_with(&[]);
            let store = Store::new(folder.path(), Year(2022));
            let mut answers = BTreeMap::from([(Part::One, first)]);
            store.keep_guess(day(1), "x", &answers, |_| true).unwrap();
            answers.insert(Part::Two, second);
            store.keep_guess(day(1), "x", &answers, |part| part == Part::Two).unwrap();
            prop_assert_eq!(&store.examples(day(1)).unwrap()[0].expected, &answers);
        }
    }
}
