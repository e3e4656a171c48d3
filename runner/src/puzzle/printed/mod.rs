//! Reads a part's answer from what a program printed. No answer is better than a wrong one.
//!
//! A value is the answer if the player's pattern matches its line, or a label gives it to the part,
//! or the output is nothing but one bare value for each part. Any other value is a candidate.

mod candidates;
mod label;
mod line;
mod output;
mod pattern;
mod recording;

pub use candidates::{Candidates, Place, Printed};
pub use pattern::AnswerPattern;
pub use recording::Recording;

use super::{Day, Part};
use candidates::printed;
use output::Output;
use pattern::Match;
use recording::lines_of;

/// What a program wrote, and which parts it was to answer.
pub struct Transcript<'a> {
    pub day: Day,
    pub parts: &'a [Part],
    pub out: &'a str,
    pub errors: &'a str,
    /// It ended well, so no line is missing.
    pub is_whole: bool,
}

impl Transcript<'_> {
    /// One result for each of the parts.
    pub fn read(&self, pattern: Option<&AnswerPattern>) -> Vec<Result<Printed, Candidates>> {
        let mut lines = lines_of(self.out);
        let first_error = lines.len();
        lines.extend(lines_of(self.errors));
        // The message of a panic names no answer.
        let readable = if self.is_whole { &lines[..] } else { &lines[..first_error] };
        let output = Output::read(readable, first_error, self.day);
        let read = |(index, &part): (usize, &Part)| {
            let matches = pattern.map_or(Vec::new(), |pattern| self.matches(pattern, part, &lines));
            let answer = match pattern.filter(|_| !matches.is_empty()) {
                Some(pattern) => self.by_pattern(pattern, index, &matches, &lines),
                None => {
                    let bare = Some(output.bare()).filter(|bare| self.is_one_each(bare.len()));
                    let found = output.labelled(part).or_else(|| Some(bare?[index]));
                    found.map(|found| printed(&lines, found))
                }
            };
            answer.ok_or_else(|| {
                let mut ranked = output.candidates(part, self.parts.len() > 1);
                ranked.sort_by_key(|found| !matches.contains(found));
                let lines = if ranked.is_empty() { Vec::new() } else { lines.clone() };
                Candidates { ranked, lines }
            })
        };
        let mut results: Vec<_> = self.parts.iter().enumerate().map(read).collect();
        if let [Ok(taken), Err(candidates)] | [Err(candidates), Ok(taken)] = &mut results[..] {
            candidates.remove(taken);
        }
        results
    }

    fn matches(&self, pattern: &AnswerPattern, part: Part, lines: &[String]) -> Vec<Match> {
        let spellings = pattern::filled(pattern.of(part), self.day, part);
        spellings.iter().flat_map(|pattern| pattern::find(pattern, lines)).collect()
    }

    /// Which of the `matches` is the answer of the part at `index`.
    fn by_pattern(
        &self,
        pattern: &AnswerPattern,
        index: usize,
        matches: &[Match],
        lines: &[String],
    ) -> Option<Printed> {
        let own = pattern.of(self.parts[index]);
        let mut all: Vec<_> = matches.iter().map(|found| printed(lines, found)).collect();
        match pattern {
            _ if own.contains("{part}") => the_only(all),
            AnswerPattern::Shared(_) => self.is_one_each(all.len()).then(|| all.swap_remove(index)),
            AnswerPattern::ByPart(_) => {
                let sharing =
                    |parts: &[Part]| parts.iter().filter(|&&p| pattern.of(p) == own).count();
                let (sharers, later) = (sharing(self.parts), sharing(&self.parts[index + 1..]));
                let is_complete = all.len() >= sharers && (self.is_whole || all.len() == 1);
                all.into_iter().rev().nth(later).filter(|_| is_complete)
            }
        }
    }

    fn is_one_each(&self, values: usize) -> bool {
        self.is_whole && values == self.parts.len()
    }
}

/// The same answer twice leaves no doubt.
fn the_only(mut found: Vec<Printed>) -> Option<Printed> {
    found.dedup_by(|a, b| a.answer == b.answer);
    found.pop().filter(|_| found.is_empty())
}

/// The lines of `output`, without the times that differ from run to run.
pub fn timeless(output: &str) -> Vec<String> {
    let mut lines = lines_of(output);
    for text in &mut lines {
        line::Line::read(text).changing.into_iter().rev().for_each(|time| _ = text.drain(time));
    }
    lines
}

#[cfg(test)]
mod tests;
