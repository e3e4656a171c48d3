//! How a program's output names an answer, such as `Part {part}: {answer}`.

use super::line::{self, Line};
use crate::puzzle::oddity::is_placeholder;
use crate::puzzle::{Day, Part};
use regex_lite::Regex;
use serde::Deserialize;
use std::ops::Range;

const ANSWER: &str = "{answer}";
/// In bytes. No line that is read is longer.
const LONGEST: usize = 1000;

/// The `answer` of `aoc.toml`. A pattern may stand anywhere in a line, unless `^` or `$` ties it to
/// an end. `*` is any text, and a line feed goes on in the next line.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Written")]
pub enum AnswerPattern {
    Shared(String),
    /// An empty one matches nothing.
    ByPart([String; 2]),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`answer` is one pattern, or a list with one for each part")]
enum Written {
    One(String),
    List(Vec<String>),
}

impl TryFrom<Written> for AnswerPattern {
    type Error = &'static str;

    fn try_from(written: Written) -> Result<Self, Self::Error> {
        let checked = |text: &String| match text.matches(ANSWER).count() {
            1 if text.len() <= LONGEST => Ok(text.trim().to_owned()),
            1 => Err("`answer` is longer than any line that is read"),
            _ => Err("`answer` needs {answer} once, as in \"Part {part}: {answer}\""),
        };
        let optional =
            |text: &String| if text.is_empty() { Ok(String::new()) } else { checked(text) };
        match written {
            Written::One(text) => checked(&text).map(Self::Shared),
            Written::List(list) => match &list[..] {
                [one] => Ok(Self::ByPart([checked(one)?, String::new()])),
                [one, two] => Ok(Self::ByPart([optional(one)?, optional(two)?])),
                _ => Err("a list in `answer` has one pattern for each part"),
            },
        }
    }
}

impl AnswerPattern {
    pub fn has_day(&self) -> bool {
        Part::BOTH.iter().any(|&part| self.of(part).contains("{day"))
    }

    pub fn of(&self, part: Part) -> &str {
        match self {
            Self::Shared(pattern) => pattern,
            Self::ByPart(patterns) => &patterns[part as usize - 1],
        }
    }
}

/// A value, with the index of its line and its place in that.
#[derive(Clone, Debug, PartialEq, serde::Serialize, Deserialize)]
pub struct Match {
    pub line: usize,
    pub range: Range<usize>,
}

/// `pattern` for one part of one day.
pub fn filled(pattern: &str, day: Day, part: Part) -> Vec<String> {
    let padded = format!("{:02}", day.number());
    let pattern = pattern.replace("{day}", &day.to_string()).replace("{day:02}", &padded);
    let mut all = Vec::from(part.spellings().map(|spelling| pattern.replace("{part}", spelling)));
    all.dedup();
    all
}

/// The matches of `pattern`, which has no placeholder but `{answer}`, in order.
pub fn find(pattern: &str, lines: &[String]) -> Vec<Match> {
    let Some(regex) = regex_of(pattern).filter(|_| pattern.contains(ANSWER)) else {
        return Vec::new();
    };
    // The regex is slow, and most lines lack the pattern's longest word.
    let literal = pattern.replace(ANSWER, " ").to_ascii_lowercase();
    let word = literal.split(|c: char| !c.is_ascii_alphanumeric()).max_by_key(|word| word.len());
    let lines_before = pattern.split(ANSWER).next().unwrap_or_default().matches('\n').count();
    let matched = |(first, window): (usize, &[String])| {
        let text = Some(window.join("\n"))
            .filter(|text| text.to_ascii_lowercase().contains(word.unwrap_or("")))?;
        let found = regex.captures(&text)?.get(1)?;
        let value = unwrapped(found.as_str())?;
        let line_start = text[..found.start()].rfind('\n').map_or(0, |at| at + 1);
        let start = found.start() - line_start + value.start;
        Some(Match { line: first + lines_before, range: start..start + value.len() })
    };
    lines.windows(pattern.lines().count()).enumerate().filter_map(matched).collect()
}

fn regex_of(pattern: &str) -> Option<Regex> {
    const APART: &str = "[^[:alnum:]\\n]";
    let is_word = |c: char| c.is_ascii_alphanumeric();
    let (mut regex, mut rest) = match pattern.strip_prefix('^') {
        Some(rest) => ("(?im)^".to_owned(), rest),
        None if pattern.starts_with(is_word) => (format!("(?im)(?:^|{APART})"), pattern),
        None => ("(?im)".to_owned(), pattern),
    };
    while let Some(next) = rest.chars().next() {
        let after = rest.strip_prefix(ANSWER).unwrap_or(&rest[next.len_utf8()..]);
        match next {
            _ if rest.starts_with(ANSWER) => regex += r"(\S+)",
            '*' if after.starts_with(is_word) => regex += &format!("(?:.*?{APART})??"),
            '*' => regex += ".*?",
            ' ' if after.starts_with(' ') => {}
            ' ' => regex += r"[ \t]+",
            '$' if after.is_empty() => regex += "$",
            _ if after.is_empty() && is_word(next) => regex += &format!("{next}(?:$|{APART})"),
            _ => regex += &regex_lite::escape(next.encode_utf8(&mut [0; 4])),
        }
        rest = after;
    }
    Regex::new(&regex).ok()
}

/// Where the value is in a word such as `Some(7),`, if it has one.
fn unwrapped(word: &str) -> Option<Range<usize>> {
    let inner = word.trim_start_matches("Ok(").trim_start_matches("Some(").trim_start_matches('"');
    let value = inner.trim_end_matches([')', '"', ',', '.', '!', ';']);
    let is_value = value.contains(char::is_alphanumeric) && !value.contains(['(', '[', '{']);
    let start = word.len() - inner.len();
    (is_value && !is_placeholder(value)).then_some(start..start + value.len())
}

/// The pattern of the line `text` with the answer at `value`. Other numbers and times become `*`.
pub fn of_line(text: &str, value: &Range<usize>) -> String {
    let line = Line::read(text);
    let is_label = |at: usize| line.labels.iter().any(|label| label.range.contains(&at));
    let numbers = line::words(text).into_iter().filter(|word| {
        !is_label(word.end - 1) && text[word.clone()].starts_with(|c: char| !c.is_alphabetic())
    });
    let values = line.values.iter().map(|value| value.range.clone());
    let changing: Vec<_> = numbers.chain(values).chain(line.changing.iter().cloned()).collect();
    let mut pattern = "^".to_owned();
    for (at, sign) in text.char_indices() {
        if value.contains(&at) {
            pattern.extend((at == value.start).then_some(ANSWER));
        } else if "*{}".contains(sign) || changing.iter().any(|range| range.contains(&at)) {
            pattern.extend((!pattern.ends_with('*')).then_some('*'));
        } else {
            pattern.push(sign);
        }
    }
    pattern + "$"
}
