//! Where a line names a part.

use crate::puzzle::{Day, Part};
use std::ops::Range;

/// What players call an answer, or number their parts with.
pub const NOUNS: [&str; 8] =
    ["answer", "solution", "result", "output", "star", "task", "puzzle", "problem"];

#[derive(Clone, Debug)]
pub struct Label {
    pub range: Range<usize>,
    /// `None` for a number that is no part, as in `p3`. Then `p1` is none either.
    pub part: Option<Part>,
    /// It says `part`. Another label, such as `p1` or `solution 1`, may number something else.
    pub is_plain: bool,
}

/// In order.
pub fn labels(line: &str) -> Vec<Label> {
    let lower = line.to_ascii_lowercase();
    let mut found: Vec<Label> = Vec::new();
    for start in word_starts(&lower) {
        if found.last().is_none_or(|last| last.range.end <= start)
            && let Some((part, is_plain, rest)) = label_at(&lower[start..])
        {
            found.push(Label { range: start..lower.len() - rest.len(), part, is_plain });
        }
    }
    found
}

pub fn word_starts(line: &str) -> impl Iterator<Item = usize> {
    let letters = line.char_indices().filter(|(_, c)| c.is_ascii_alphabetic()).map(|(at, _)| at);
    letters.filter(|&at| !line[..at].ends_with(char::is_alphabetic))
}

/// The part that `text` starts by naming, whether it does so plainly, and what follows.
fn label_at(text: &str) -> Option<(Option<Part>, bool, &str)> {
    let after = |word| Some(text.strip_prefix(word)?.trim_start_matches([' ', '_', '-', '#']));
    if let Some((word, rest)) = after("part").map(first_word) {
        return Some((Some(Part::spelled(word.trim_start_matches('0'))?), true, rest));
    }
    for (part, ordinal) in Part::BOTH.into_iter().zip(["first", "second"]) {
        if let Some((noun, rest)) = after(ordinal).map(first_word) {
            // The colon tells it from prose, such as "the first solution at depth 3".
            let is_label =
                (noun == "part" || NOUNS.contains(&noun)) && rest.trim().starts_with(':');
            return is_label.then_some((Some(part), true, rest));
        }
    }
    if let Some((_, rest)) = Day::starting(text) {
        let (word, rest) = first_word(rest.strip_prefix(['_', '.', '-', '/']).unwrap_or(rest));
        return Some((Some(Part::spelled(word)?), false, rest));
    }
    let (word, rest) = first_word(NOUNS.into_iter().find_map(after).or(text.strip_prefix('p'))?);
    // In `result 3`, the number is the value.
    let is_label = word.len() == 1 && word.parse::<u8>().is_ok() && !rest.is_empty();
    is_label.then(|| (Part::spelled(word), false, rest))
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len()))
}
