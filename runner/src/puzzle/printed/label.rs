//! Where a line names a part.

use crate::puzzle::Part;
use std::ops::Range;

/// What else players number their parts with.
const OTHER_WORDS: [&str; 7] =
    ["task", "star", "answer", "solution", "result", "puzzle", "problem"];

#[derive(Clone, Copy)]
pub enum Naming {
    /// `Part 1`, `part_one`, `PartB` or `P2`
    Part,
    /// `Star 1` or `day7_1`, which could number something else
    Other,
}

impl Naming {
    /// The plainest first.
    pub const ALL: [Self; 2] = [Self::Part, Self::Other];

    /// In order.
    pub fn labels(self, line: &str) -> Vec<(Part, Range<usize>)> {
        let lower = line.to_ascii_lowercase();
        let starts = lower.char_indices().map(|it| it.0);
        let label = |start: usize| {
            let rest = self.number_in(&lower[start..])?;
            let word = rest.split(|c: char| !c.is_alphanumeric()).next()?;
            let is_spelled_out = lower[start..].starts_with("part");
            let part =
                Part::spelled(word).filter(|_| is_spelled_out || word.parse::<u8>().is_ok())?;
            Some((part, start..lower.len() - rest.len() + word.len()))
        };
        starts.filter(|&at| !lower[..at].ends_with(char::is_alphabetic)).filter_map(label).collect()
    }

    /// Whether it counts beyond the parts in `line`, as in `solution 3`.
    pub fn counts_further(self, line: &str) -> bool {
        matches!(self, Self::Other)
            && self.labels(&line.replace(['0', '3'], "1")).len() > self.labels(line).len()
    }

    /// `text` from the part's number on, if it starts as a label does.
    fn number_in(self, text: &str) -> Option<&str> {
        let after = |word| Some(text.strip_prefix(word)?.trim_start_matches([' ', '_', '-', '#']));
        match self {
            Self::Part => after("part").or(text.strip_prefix('p')),
            Self::Other => OTHER_WORDS.into_iter().find_map(after).or_else(|| {
                after("day")?.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix('_')
            }),
        }
    }
}
