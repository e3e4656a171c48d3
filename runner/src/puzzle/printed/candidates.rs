//! The values that could be a part's answer, and the place of the one that turns out to be it.

use super::pattern::{self, AnswerPattern, Match};
use serde::{Deserialize, Serialize};

/// As many as one key can choose from.
const MOST_SHOWN: usize = 9;

/// An answer in a program's output, and the line that it stood in.
#[derive(Clone, Debug, PartialEq)]
pub struct Printed {
    pub answer: String,
    pub line: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Candidates {
    /// The likeliest first.
    pub(super) ranked: Vec<Match>,
    pub(super) lines: Vec<String>,
}

/// Where an answer stands in an output.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pattern: String,
    /// How many lines matched the pattern, and how many of them followed the answer's.
    matches: usize,
    later: usize,
}

impl Candidates {
    /// The likeliest values, each once.
    pub fn shown(&self) -> Vec<Printed> {
        let mut shown: Vec<Printed> = Vec::new();
        for candidate in self.ranked.iter().map(|found| printed(&self.lines, found)) {
            if shown.len() < MOST_SHOWN
                && shown.iter().all(|other| other.answer != candidate.answer)
            {
                shown.push(candidate);
            }
        }
        shown
    }

    /// The likeliest candidate that is the answer, and every place where that value stands.
    pub fn find(&self, is_answer: impl Fn(&Printed) -> bool) -> Option<(Printed, Vec<Place>)> {
        let mut all =
            self.ranked.iter().filter(|found| is_answer(&printed(&self.lines, found))).peekable();
        let first = printed(&self.lines, all.peek()?);
        Some((first, all.take(MOST_SHOWN).filter_map(|found| self.place_of(found)).collect()))
    }

    /// Leaves out a value that is another part's answer.
    pub fn remove(&mut self, taken: &Printed) {
        self.ranked.retain(|found| printed(&self.lines, found) != *taken);
    }

    fn place_of(&self, found: &Match) -> Option<Place> {
        let pattern = pattern::of_line(&self.lines[found.line], &found.range);
        let all = pattern::find(&pattern, &self.lines);
        let later = all.iter().rev().position(|other| other == found)?;
        Some(Place { pattern, matches: all.len(), later })
    }

    /// The value that stands in all of the `places`. Another input may add lines like the answer's.
    /// If an edit does, there is no telling which is meant, so that needs `is_same_code`.
    pub fn at(&self, places: &[Place], is_same_code: bool) -> Option<Printed> {
        let value_at = |place: &Place| {
            let all = pattern::find(&place.pattern, &self.lines);
            let holds = is_same_code || all.len() == place.matches;
            Some(printed(&self.lines, all.iter().rev().nth(place.later).filter(|_| holds)?))
        };
        super::the_only(places.iter().filter_map(value_at).collect())
    }
}

impl Place {
    /// The setting for the places of both parts, as far as one can name them.
    pub fn setting(places: [Option<&Self>; 2]) -> Option<AnswerPattern> {
        let patterns = match places {
            [Some(one), Some(two)]
                if one.pattern == two.pattern && (one.later, two.later) == (1, 0) =>
            {
                [one.pattern.clone(), two.pattern.clone()]
            }
            _ => places.map(|place| {
                place
                    .filter(|place| place.later == 0)
                    .map(|place| place.pattern.clone())
                    .unwrap_or_default()
            }),
        };
        patterns
            .iter()
            .any(|pattern| !pattern.is_empty())
            .then_some(AnswerPattern::ByPart(patterns))
    }
}

pub(super) fn printed(lines: &[String], found: &Match) -> Printed {
    let line = &lines[found.line];
    Printed { answer: line[found.range.clone()].to_owned(), line: line.clone() }
}
