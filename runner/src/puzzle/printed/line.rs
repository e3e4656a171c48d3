//! The value in one line of a program's output.

use super::label::Naming;
use crate::puzzle::{Day, Part};
use std::ops::Range;

/// In bytes. A longer line is a dump of some structure.
const LONGEST: usize = 400;
const UNITS: &str =
    "ns µs μs us ms s sec secs seconds millis micros nanos milliseconds microseconds";
const TIMING_WORDS: &str = "took time elapsed duration runtime timing";
/// What says that a line is about something else than the real input's answer.
const EXAMPLE_WORDS: &str = "example sample test debug expected";
/// What stands in an answer's place, and is none.
const NON_ANSWERS: &str = "none null nan todo tbd unsolved unimplemented unknown skipped done \
    finished running start started starting ok err error failed true false solution answer result";

#[derive(Debug, PartialEq)]
pub enum Reading {
    /// A heading, or a time.
    Nothing,
    /// It may have an answer, but not plainly.
    Unclear,
    Value(Form, String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// `42`
    Bare,
    /// `Total: 42`
    Labelled,
    /// `there are 42 trees`
    Prose,
}

impl Reading {
    pub fn has_form_of(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Value(own, _), Self::Value(other, _)) if own == other)
    }
}

fn is_among(list: &str, word: &str) -> bool {
    let word = word.trim_matches(|c: char| !c.is_alphanumeric());
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// What the line says of each part that it names.
pub fn by_part(line: &str, naming: Naming) -> Vec<(Part, Reading)> {
    let labels = naming.labels(line);
    let reading = |(index, (part, label)): (usize, &(Part, Range<usize>))| {
        let before = if index == 0 { &line[..label.start] } else { "" };
        let end = labels.get(index + 1).map_or(line.len(), |next| next.1.start);
        // The label stands as a word, so that what follows it is labelled.
        (*part, read(&format!("{before} label {}", &line[label.end..end])))
    };
    labels.iter().enumerate().map(reading).collect()
}

/// Whether all that it has is a time.
pub fn is_timing(line: &str) -> bool {
    let mut unlabelled = line.to_owned();
    for naming in Naming::ALL {
        let labels = naming.labels(&unlabelled).into_iter().rev();
        labels.for_each(|(_, label)| unlabelled.replace_range(label, " "));
    }
    let (words, has_time) = without_times(&unlabelled);
    has_time && !words.iter().any(|word| has_digit(word))
}

/// Whether all that it says is `Day 7`.
pub fn is_heading(line: &str, day: Day) -> bool {
    let text = line.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    text.strip_prefix("day").is_some_and(|it| it.trim().parse() == Ok(day.number()))
}

fn has_digit(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit())
}

/// The line's words without times and the day's number, and whether it had a time.
pub fn without_times(line: &str) -> (Vec<String>, bool) {
    let mut spaced = line.replace("=>", " : ").replace("->", " : ").replace([':', '='], " : ");
    for wrapper in ["Some(", "Ok("] {
        spaced = spaced.replace(wrapper, "(");
    }
    let all: Vec<_> = spaced.split_whitespace().collect();
    let (mut words, mut has_time, mut expects_time) = (Vec::new(), false, false);
    let mut all = all.iter().peekable();
    while let Some(&word) = all.next() {
        let core = word.trim_matches(|c: char| !c.is_alphanumeric());
        let unit = core.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let is_number = unit.len() < core.len();
        let is_bare_number = is_number && unit.is_empty();
        let lower = core.to_ascii_lowercase();
        if is_bare_number && all.next_if(|next| is_among(UNITS, next)).is_some()
            || (is_number && (expects_time || is_among(UNITS, unit)))
        {
            (has_time, expects_time) = (true, false);
        } else if is_among(TIMING_WORDS, word) || (expects_time && word == ":") {
            expects_time = true;
        } else if lower == "day" {
            all.next_if(|next| next.trim_end_matches([',', '.']).parse::<u8>().is_ok());
        } else if lower
            .strip_prefix("day")
            .is_none_or(|it| it.trim_matches('_').parse::<u8>().is_err())
        {
            expects_time = false;
            words.push(word.to_owned());
        }
    }
    (words, has_time)
}

pub fn read(line: &str) -> Reading {
    if line.len() > LONGEST {
        return Reading::Unclear;
    }
    let (mut words, has_time) = without_times(line);
    words.retain(|word| word == ":" || word.contains(char::is_alphanumeric));
    // What led up to a time, as in `CMZ in 3 ms`.
    while has_time
        && words.last().is_some_and(|it| it == ":" || is_among("in execution run total", it))
    {
        words.pop();
    }
    let numbers: Vec<_> = words.iter().filter(|word| has_digit(word)).collect();
    let last_colon = words.iter().rposition(|word| word == ":");
    let tail = &words[last_colon.map_or(0, |at| at + 1)..];
    // In `CMZ, moves: 45`, the label is of something else.
    let has_one_clause = !words[..last_colon.unwrap_or(0)]
        .iter()
        .skip_while(|it| *it != ":")
        .any(|it| it.ends_with([',', ';']));
    let form = if last_colon.is_some() { Form::Labelled } else { Form::Bare };
    let (form, word) = match (tail, &numbers[..]) {
        ([word], []) if word == "label" => return Reading::Nothing,
        ([word], []) => (form, word),
        ([word], [number]) if word == *number && has_one_clause => (form, word),
        // As in `After 80 days: 5934`.
        ([word], _) if has_digit(word) && words.iter().filter(|it| *it == ":").count() == 1 => {
            (form, word)
        }
        (_, []) => return Reading::Nothing,
        (_, [number])
            if tail.contains(number) && has_one_clause && is_plain_prose(tail, number) =>
        {
            (Form::Prose, *number)
        }
        _ => return Reading::Unclear,
    };
    let value = word
        .trim_start_matches(['(', '"', '\''])
        .trim_end_matches([')', '"', '\'', ',', '.', '!', ';']);
    let is_plain = value.chars().all(|c| c.is_ascii_alphanumeric() || ",-".contains(c));
    if words.iter().any(|word| is_among(EXAMPLE_WORDS, word)) || !is_plain || line.ends_with("...")
    {
        Reading::Unclear
    } else if is_among(NON_ANSWERS, value) {
        Reading::Nothing
    } else {
        Reading::Value(form, value.to_owned())
    }
}

/// A number in brackets is a remark, and one beside a word in capitals may not be the answer,
/// unless the line ends by saying that it `is`.
fn is_plain_prose(words: &[String], number: &str) -> bool {
    let is_shouted = |word: &String| word.len() > 2 && word.chars().all(|c| c.is_ascii_uppercase());
    let is_whole = number.trim_end_matches([',', '.', '!']).parse::<i128>().is_ok();
    let is_stated = matches!(words, [.., verb, last] if verb == "is" && last == number);
    is_whole
        && (is_stated || !words.iter().any(|word| word.starts_with(['(', '[']) || is_shouted(word)))
}
