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
    /// `First part:` or `second answer:`
    Ordinal,
    /// `Star 1` or `day7_1`, which could number something else
    Other,
}

impl Naming {
    /// The plainest first.
    pub const ALL: [Self; 3] = [Self::Part, Self::Ordinal, Self::Other];

    /// In order.
    pub fn labels(self, line: &str) -> Vec<(Part, Range<usize>)> {
        let lower = line.to_ascii_lowercase();
        let starts = lower.char_indices().map(|it| it.0);
        let label = |start: usize| {
            let (part, rest) = self.label_at(&lower[start..])?;
            Some((part, start..lower.len() - rest.len()))
        };
        starts.filter(|&at| !lower[..at].ends_with(char::is_alphabetic)).filter_map(label).collect()
    }

    /// Whether it counts beyond the parts in `line`, as in `solution 3`.
    pub fn counts_further(self, line: &str) -> bool {
        matches!(self, Self::Other)
            && self.labels(&line.replace(['0', '3'], "1")).len() > self.labels(line).len()
    }

    /// The part that `text` starts by naming, and what follows.
    fn label_at(self, text: &str) -> Option<(Part, &str)> {
        let after = |word| Some(text.strip_prefix(word)?.trim_start_matches([' ', '_', '-', '#']));
        let rest = match self {
            Self::Part => after("part").or(text.strip_prefix('p')),
            Self::Ordinal => return ordinal_at(text),
            Self::Other => OTHER_WORDS.into_iter().find_map(after).or_else(|| {
                after("day")?.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix('_')
            }),
        }?;
        let word = rest.split(|c: char| !c.is_alphanumeric()).next()?;
        let part = match text.starts_with("part") {
            true => Part::spelled(word.strip_prefix('0').unwrap_or(word)),
            false => word.parse::<u8>().ok().and(Part::spelled(word)),
        };
        Some((part?, &rest[word.len()..]))
    }
}

/// The noun and the colon tell it from prose, such as "the first repeat is 7".
fn ordinal_at(text: &str) -> Option<(Part, &str)> {
    let mut ordinals = Part::BOTH.into_iter().zip(["first ", "second "]);
    let (part, noun) = ordinals.find_map(|(part, word)| Some((part, text.strip_prefix(word)?)))?;
    let rest =
        ["part", "output"].iter().chain(&OTHER_WORDS).find_map(|it| noun.strip_prefix(it))?;
    rest.trim_start().starts_with(':').then_some((part, rest))
}
