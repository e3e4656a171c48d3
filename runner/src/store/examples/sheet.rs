//! The `.toml` file beside an example: its answers, its parameters and the parts that it skips.
//!
//! A guess is marked by a comment that holds a digest of the answer and the example's text. An
//! edit to either leaves the mark matching nothing, and so makes the answer the player's own.

use crate::failure::{Exit, Failure, OnFile, Result};
use crate::os::files;
use crate::os::path::shown;
use crate::puzzle::Part;
use crate::store::private::Private;
use crate::{digest, text, toml_table};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use toml_edit::{Array, DocumentMut, Item, Value};

const MARK: &str = "# Guess ";
const SOURCE: (&str, &str) = ("source", "page");

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Facts {
    pub answers: BTreeMap<Part, Expected>,
    pub params: BTreeMap<String, String>,
    /// The parts that must not run on it, if the file says.
    pub skip: Option<Vec<Part>>,
    pub is_from_page: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Expected {
    pub answer: String,
    /// For a guess, the sentence that it came from.
    pub guessed_from: Option<String>,
}

impl Facts {
    pub fn skips(&self, part: Part) -> bool {
        self.skip.as_ref().is_some_and(|parts| parts.contains(&part))
    }

    pub fn guess(&self, part: Part) -> Option<&Expected> {
        self.answers.get(&part).filter(|expected| expected.guessed_from.is_some())
    }
}

/// The environment variable that carries a parameter, or `None` if `key` cannot name one.
pub fn variable_of(key: &str) -> Option<String> {
    let is_name = key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
    let is_part = Part::BOTH.iter().any(|part| part.key() == key);
    (is_name && !is_part && !key.is_empty())
        .then(|| format!("AOC_PARAM_{}", key.to_ascii_uppercase().replace('-', "_")))
}

/// Reads `KEY=VALUE`.
pub fn param(text: &str) -> Result<(String, String), &'static str> {
    let pair = text
        .split_once('=')
        .filter(|(key, value)| variable_of(key).is_some() && !value.contains('\0'));
    pair.map(|(key, value)| (key.to_owned(), value.to_owned()))
        .ok_or("write KEY=VALUE, such as steps=10, with letters, digits, - and _ in the key")
}

/// An example's text as it is compared: line ends and blank lines around it do not count.
pub fn text_at(path: &Path) -> Result<String> {
    std::fs::read(path).map(as_compared).on_file(Exit::Input, "read", path)
}

fn as_compared(bytes: Vec<u8>) -> String {
    text::repair_lossily(bytes).trim_matches('\n').to_owned()
}

pub(super) struct Sheet {
    pub path: PathBuf,
    /// The example's text, while that is not in its file yet.
    unsaved_text: Option<String>,
    document: DocumentMut,
    has_crlf: bool,
}

impl Sheet {
    /// An empty one if the example has no such file.
    pub fn beside(example: &Path) -> Result<Self> {
        let path = example.with_extension("toml");
        let bytes = files::read_if_present(&path).on_file(Exit::Input, "read", &path)?;
        let bytes = bytes.unwrap_or_default();
        let has_crlf = bytes.contains(&b'\r');
        let document =
            text::repair_lossily(bytes).parse().map_err(|error| malformed(&path, error))?;
        Ok(Self { path, unsaved_text: None, document, has_crlf })
    }

    /// For an example that is about to be written with this `text`.
    pub fn blank(example: &Path, text: &str) -> Self {
        let (path, unsaved_text) = (example.with_extension("toml"), Some(as_compared(text.into())));
        Self { path, unsaved_text, document: DocumentMut::new(), has_crlf: false }
    }

    /// A key that is misspelled is an error, or the answer would go unchecked without a word.
    pub fn facts(&self) -> Result<Facts> {
        let mut facts = Facts::default();
        for (key, item) in self.document.iter() {
            let refuse = |what: &str| malformed(&self.path, format!("`{key}` {what}"));
            match key {
                "params" => facts.params = self.params(item)?,
                "skip" => {
                    let wanted = || refuse("is not a list of parts, such as [\"part2\"]");
                    facts.skip = Some(parts(item).ok_or_else(wanted)?);
                }
                _ if (key, item.as_str()) == (SOURCE.0, Some(SOURCE.1)) => {
                    facts.is_from_page = true
                }
                _ => {
                    let part = Part::BOTH.into_iter().find(|part| part.key() == key);
                    let entry = part.zip(item.as_value().and_then(answer));
                    let (part, answer) =
                        entry.ok_or_else(|| refuse("is not a part with its answer"))?;
                    let guessed_from = self.guessed_from(part, &answer);
                    facts.answers.insert(part, Expected { answer, guessed_from });
                }
            }
        }
        Ok(facts)
    }

    fn params(&self, item: &Item) -> Result<BTreeMap<String, String>> {
        let refuse = |cause: String| {
            let hint = "write the answers first, then [params], then lines such as: steps = 10";
            Failure { hint: hint.to_owned(), ..malformed(&self.path, cause) }
        };
        let table = item.as_table_like().ok_or_else(|| refuse("`params` is not a table".into()))?;
        let mut params = BTreeMap::<String, String>::new();
        for (key, item) in table.iter() {
            let variable = variable_of(key);
            if variable.is_none() || params.keys().any(|other| variable_of(other) == variable) {
                return Err(refuse(format!("`{key}` cannot name a parameter here")));
            }
            let value = item.as_value().and_then(|value| match value {
                Value::Float(number) => Some(number.value().to_string()),
                Value::Boolean(flag) => Some(flag.value().to_string()),
                _ => answer(value).filter(|text| !text.contains('\0')),
            });
            let wanted = || refuse(format!("`{key}` is not a number, a text or a boolean"));
            params.insert(key.to_owned(), value.ok_or_else(wanted)?);
        }
        Ok(params)
    }

    /// Whether it has answers, and nothing shows that they came from the page.
    pub fn has_own_answers(&self) -> bool {
        Part::BOTH.iter().any(|part| self.document.contains_key(part.key()))
            && !self.document.contains_key(SOURCE.0)
    }

    /// Whether it says no more than where the example came from.
    pub fn has_only_source(&self) -> bool {
        self.document.to_string().trim() == format!("{} = \"{}\"", SOURCE.0, SOURCE.1)
    }

    fn mark(&self, part: Part, answer: &str) -> Option<String> {
        let in_file = || text_at(&self.path.with_extension("txt")).ok();
        let text = self.unsaved_text.clone().or_else(in_file)?;
        Some(format!("{MARK}{}", &digest::of(format!("{part}\n{answer}\n{text}"))[..6]))
    }

    fn guessed_from(&self, part: Part, answer: &str) -> Option<String> {
        let content = Some(self.document.to_string()).filter(|text| text.contains(MARK))?;
        let mark = self.mark(part, answer)?;
        let rest = content.lines().find_map(|line| line.trim_start().strip_prefix(&mark))?;
        Some(text::one_line(rest.split_once(": ").map_or("", |(_, sentence)| sentence)))
    }

    /// Sets the answer, as a guess if it comes with a sentence.
    pub fn set_answer(&mut self, part: Part, answer: &str, guessed_from: Option<&str>) {
        self.unmark(part);
        set(&mut self.document[part.key()], answer.into());
        let mark = self.mark(part, answer).zip(guessed_from);
        if let (Some((mark, sentence)), Some(mut key)) = (mark, self.document.key_mut(part.key())) {
            let comment = format!("{mark}, from the page: {}\n", text::one_line(sentence));
            key.leaf_decor_mut().set_prefix(comment);
        }
    }

    /// Makes the answer the player's own.
    pub fn unmark(&mut self, part: Part) {
        let answer = self.document.get(part.key()).and_then(Item::as_value).and_then(answer);
        let Some(mark) = answer.and_then(|answer| self.mark(part, &answer)) else { return };
        let content = self.document.to_string();
        let lines =
            content.split_inclusive('\n').filter(|line| !line.trim_start().starts_with(&mark));
        if let Ok(document) = lines.collect::<String>().parse() {
            self.document = document;
        }
    }

    /// The player's comments above it stay.
    pub fn remove_answer(&mut self, part: Part) {
        self.unmark(part);
        let Some((key, _)) = self.document.remove_entry(part.key()) else { return };
        let above =
            key.leaf_decor().prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default();
        let rest = format!("{}{above}", self.document.trailing().as_str().unwrap_or_default());
        self.document.set_trailing(rest);
    }

    pub fn set_from_page(&mut self) {
        set(&mut self.document[SOURCE.0], SOURCE.1.into());
    }

    pub fn set_skip(&mut self, parts: &[Part]) {
        let keys: Array = parts.iter().map(|part| part.key()).collect();
        set(&mut self.document["skip"], keys.into());
    }

    /// It replaces one that differs only in spelling.
    pub fn set_param(&mut self, key: &str, value: &str) {
        let Some(table) = toml_table::table_at(self.document.as_table_mut(), &["params"]) else {
            return;
        };
        let old = table.iter().map(|(old, _)| old).find(|old| variable_of(old) == variable_of(key));
        let key = old.unwrap_or(key).to_owned();
        let number = value.parse::<i64>().ok().filter(|number| number.to_string() == value);
        set(table.entry(&key).or_insert(Item::None), number.map_or(value.into(), Value::from));
    }

    fn content(&self) -> String {
        let content = self.document.to_string();
        if self.has_crlf { content.replace('\n', "\r\n") } else { content }
    }

    pub fn is_saved(&self) -> bool {
        std::fs::read_to_string(&self.path).is_ok_and(|saved| saved == self.content())
    }

    pub fn save(&self) -> Result<()> {
        Private::Puzzle.write(&self.path, self.content())
    }
}

/// Keeps the comment after the old value.
fn set(item: &mut Item, mut value: Value) {
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}

fn answer(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned).or(value.as_integer().map(|number| number.to_string()))
}

fn parts(item: &Item) -> Option<Vec<Part>> {
    item.as_array()?.iter().map(|value| answer(value)?.parse().ok()).collect()
}

fn malformed(path: &Path, cause: impl std::fmt::Display) -> Failure {
    let message = format!("cannot read {}: {}", shown(path), cause.to_string().trim_end());
    Exit::Input.because(message, "write one line for each known answer, such as: part1 = \"15\"")
}

#[cfg(test)]
mod tests;
