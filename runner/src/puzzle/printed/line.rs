//! The values in one line of a program's output.

use super::label::{self, Label, NOUNS};
use crate::puzzle::oddity::is_placeholder;
use crate::puzzle::{Day, Year};
use std::ops::Range;

const SHORT_UNITS: &str =
    "ns µs μs us ms millis micros nanos milliseconds microseconds nanoseconds";
/// A whole number of these may well be the answer.
const SECONDS: &str = "s sec secs seconds";
const TIMING_WORDS: &str = "took time elapsed duration runtime";
/// What says that a line is about something else than the real input's answer.
const EXAMPLE_WORDS: &str = "example sample test debug expected";
/// What leads to a value as a colon does, or wraps it.
const LINKS: &str = "is are was some ok";
const SEPARATORS: [char; 3] = [':', '=', '>'];

/// How a line presents a value, the faintest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// The 80 in `After 80 days: 5934`, or a value for an example.
    Aside,
    /// `tried 3 ways`
    Mentioned,
    /// It follows a colon, and has rivals in its line.
    Stated,
    /// It is what the line says, as in `Sum: 42`.
    Only,
    /// No word stands before it but a label, and nouns such as `answer`.
    Direct,
}

pub struct Value {
    pub range: Range<usize>,
    pub form: Form,
    pub label: Option<Label>,
}

#[derive(Default)]
pub struct Line {
    pub values: Vec<Value>,
    pub labels: Vec<Label>,
    /// The day that it names.
    pub day: Option<Day>,
    /// What changes from run to run: times, and the place that `dbg!` prints.
    pub changing: Vec<Range<usize>>,
    pub has_time: bool,
    /// Its words, in lower case, that are none of the above.
    pub prose: Vec<String>,
}

pub fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

fn has_digit(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit())
}

/// Words and numbers, such as `-7`, `1.5ms` or `4,6,3`.
pub fn words(text: &str) -> Vec<Range<usize>> {
    let (mut words, mut at) = (Vec::new(), 0);
    while let Some(skipped) = text[at..].find(char::is_alphanumeric) {
        let start = at + skipped;
        let rest = &text[start..];
        let chunk = rest.split(char::is_whitespace).next().unwrap_or_default();
        // The answer of 2022's last day is written in these signs.
        let word = if chunk.chars().all(|c| "012=-".contains(c)) {
            chunk
        } else {
            let word = chunk.split(|c: char| !c.is_alphanumeric() && !"_.,-".contains(c)).next();
            word.unwrap_or_default().trim_end_matches(|c: char| !c.is_alphanumeric())
        };
        let gap = &text[at..start];
        let has_sign =
            gap.ends_with('-') && !gap.ends_with("--") && word.starts_with(char::is_numeric);
        at = start + word.len();
        words.push(start - usize::from(has_sign)..at);
    }
    words
}

impl Line {
    pub fn read(text: &str) -> Self {
        let mut line = Self::default();
        // What has been understood is blanked out, so that its numbers are no values.
        let mut rest = text.to_owned();
        let blank = |rest: &mut String, range: &Range<usize>| {
            rest.replace_range(range.clone(), &" ".repeat(range.len()));
        };
        if let Some(end) = text.find("] ").filter(|&end| text[..end].contains(".rs:")) {
            line.changing.push(0..end + 1);
            blank(&mut rest, &(0..end + 1));
        }
        line.labels = label::labels(&rest);
        let day = label::word_starts(&rest).find_map(|start| {
            let (day, after) = Day::starting(&rest[start..])?;
            Some((day, start..rest.len() - after.len()))
        });
        line.day = day.as_ref().map(|(day, _)| *day);
        day.iter().for_each(|(_, range)| blank(&mut rest, range));
        line.labels.iter().for_each(|label| blank(&mut rest, &label.range));
        let is_in_path = |word: &Range<usize>| {
            let mut after =
                text[word.end..].strip_prefix(['/', '\\']).into_iter().flat_map(str::chars);
            after.next().is_some_and(char::is_alphabetic)
                && text[..word.start].ends_with(['/', '\\'])
        };
        // As in `Advent of Code 2021, day 3`.
        let is_year = |word: &Range<usize>| {
            day.as_ref().is_some_and(|(_, day)| word.end <= day.start)
                && !text[..word.start].contains(SEPARATORS)
                && text[word.clone()].parse::<u32>().is_ok_and(Year::is_likely)
        };
        let others = words(&rest).into_iter().filter(|word| is_year(word) || is_in_path(word));
        others.for_each(|word| blank(&mut rest, &word));
        for time in times(&rest) {
            blank(&mut rest, &time);
            line.changing.push(time);
            line.has_time = true;
        }

        let labels = line.labels.clone();
        let first = labels.first().map_or(rest.len(), |label| label.range.start);
        line.read_clause(&rest, 0..first, None);
        let lead = line.values.len();
        for (index, label) in labels.iter().enumerate() {
            let end = labels.get(index + 1).map_or(rest.len(), |next| next.range.start);
            line.read_clause(&rest, label.range.end..end, Some(label));
        }
        // A number before the label may be the answer only if none follows.
        let form = if line.values.len() > lead { Form::Aside } else { Form::Mentioned };
        for value in line.values[..lead].iter_mut().filter(|_| !labels.is_empty()) {
            (value.form, value.label) = (form, labels.first().cloned());
        }
        if line.prose.iter().any(|word| is_among(EXAMPLE_WORDS, word)) || text.ends_with("...") {
            line.values.iter_mut().for_each(|value| value.form = Form::Aside);
        }
        line
    }

    /// Reads what follows one label.
    fn read_clause(&mut self, text: &str, range: Range<usize>, label: Option<&Label>) {
        let clause = &text[range.clone()];
        let words = words(clause);
        let first = self.values.len();
        let (mut is_direct, mut is_linked, mut is_timing) = (true, true, false);
        for (index, at) in words.iter().enumerate() {
            let (word, before, after) =
                (&clause[at.clone()], &clause[..at.start], &clause[at.end..]);
            let gap = &before[index.checked_sub(1).map_or(0, |last| words[last].end)..];
            let is_separated = gap.contains(SEPARATORS);
            is_linked |= is_separated;
            let is_key = after.trim_start().starts_with([':', '=']);
            let ends_phrase =
                index + 1 == words.len() || after.trim_start().starts_with(['(', ',']);
            let is_value = if has_digit(word) {
                !is_key || !word.contains(char::is_alphabetic)
            } else if word.contains(char::is_lowercase) {
                // As in `Part 1 solved`.
                let continues_label = index == 0 && label.is_some() && !is_separated;
                is_linked && !is_key && ends_phrase && !continues_label && is_code(word)
            } else {
                is_linked && !is_key && (ends_phrase || self.has_time) && is_code(word)
            };
            if !is_value {
                let word = word.to_lowercase();
                let is_noun = NOUNS.contains(&word.as_str());
                is_linked = is_among(LINKS, &word) || (is_noun && is_direct);
                is_direct &= is_linked;
                is_timing = is_among(TIMING_WORDS, &word);
                self.prose.push(word);
                continue;
            }
            // In `CMZ, moves: 45` and in `unsolved (0 tries)`, it is about something else.
            let remark = before.replace("Some(", "").replace("Ok(", "");
            let is_remark = remark.matches(['(', '[']).count() > remark.matches([')', ']']).count()
                || (index > 0 && remark.contains([',', ';']));
            // A word in lower case is one among many, unless a colon sets it off.
            let is_clear = !word.contains(['.', '_'])
                && !after.starts_with('%')
                && (has_digit(word) || is_separated || !word.contains(char::is_lowercase));
            let form = match is_linked {
                _ if is_timing => Form::Aside,
                false => Form::Mentioned,
                true if is_remark || !is_clear => Form::Stated,
                true if is_direct => Form::Direct,
                true => Form::Only,
            };
            let range = range.start + at.start..range.start + at.end;
            self.values.push(Value { range, form, label: label.cloned() });
            (is_direct, is_linked) = (false, false);
        }

        let Some((last, earlier)) = self.values[first..].split_last_mut() else { return };
        let (lead, trail) =
            (&text[range.start..last.range.start], &text[last.range.end..range.end]);
        let is_summary = last.form >= Form::Only
            && lead.trim_end().ends_with(':')
            && lead.matches(SEPARATORS).count() == 1
            && !trail.contains(char::is_alphanumeric);
        if is_summary {
            earlier.iter_mut().for_each(|value| value.form = Form::Aside);
        } else if !earlier.is_empty() {
            self.values[first..]
                .iter_mut()
                .for_each(|value| value.form = value.form.min(Form::Stated));
        }
    }

    /// Whether it is one value and no word.
    pub fn is_bare(&self) -> bool {
        let is_one = matches!(&self.values[..], [value] if value.form == Form::Direct);
        is_one && self.labels.is_empty() && self.prose.iter().all(|word| is_among("some ok", word))
    }
}

/// Whether a word without digits could be an answer, such as `CMZ` or `ka,co,ta`.
fn is_code(word: &str) -> bool {
    let is_in_one_case = !word.contains(char::is_lowercase) || !word.contains(char::is_uppercase);
    word.len() > 1
        && word.is_ascii()
        && is_in_one_case
        && !is_placeholder(word)
        && !is_among(LINKS, word)
        && !is_among(TIMING_WORDS, word)
}

/// Each number with a unit of time.
fn times(text: &str) -> Vec<Range<usize>> {
    let words = words(text);
    let is_timing = words.iter().any(|at| is_among(TIMING_WORDS, &text[at.clone()]));
    let time = |(index, at): (usize, &Range<usize>)| {
        let word = &text[at.clone()];
        let unit = word.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        if unit.len() == word.len() {
            return None;
        }
        if !unit.is_empty() {
            return (is_among(SHORT_UNITS, unit) || is_among(SECONDS, unit)).then(|| at.clone());
        }
        let next = words.get(index + 1)?;
        let unit = &text[next.clone()];
        let is_seconds = is_among(SECONDS, unit) && (is_timing || word.contains('.'));
        (is_among(SHORT_UNITS, unit) || is_seconds).then_some(at.start..next.end)
    };
    words.iter().enumerate().filter_map(time).collect()
}
