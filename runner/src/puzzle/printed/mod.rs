//! Reads a part's answer from what a program printed. No answer is better than a wrong one.
//!
//! It is taken from the line that a pattern matches; or else from the one line that names the
//! part; or else, if there are just as many lines as parts, from each.

mod label;
mod line;
mod pattern;

pub use pattern::AnswerPattern;

use super::outcome::Printed;
use super::{Day, Part};
use crate::text;
use label::Naming;
use line::Reading;

/// What a program wrote, and which parts it was to answer.
pub struct Transcript<'a> {
    pub day: Day,
    pub parts: &'a [Part],
    pub out: &'a str,
    /// Only a pattern reads this.
    pub errors: &'a str,
    /// It ended well, so no line is missing.
    pub is_whole: bool,
}

impl Transcript<'_> {
    pub fn answer(&self, part: Part, pattern: Option<&AnswerPattern>) -> Option<Printed> {
        let lines = lines_of(self.out);
        let matched = pattern.map(|it| {
            let all = [&lines, &lines_of(self.errors)].map(|lines| it.find(lines, self.day, part));
            (it.has_part(), all.concat())
        });
        match matched.filter(|(_, found)| !found.is_empty()) {
            Some((true, found)) => the_only(found),
            Some((false, found)) => self.by_position(part, found),
            None => {
                let is_for_parts =
                    |naming: &Naming| !lines.iter().any(|it| naming.counts_further(it));
                let mut namings = Naming::ALL.into_iter().filter(is_for_parts);
                let named = namings.find_map(|it| by_name(part, &lines, it));
                named.unwrap_or_else(|| self.unnamed(part, &lines))
            }
        }
    }

    /// Lines of two forms are more likely a remark and an answer than two answers.
    fn unnamed(&self, part: Part, lines: &[String]) -> Option<Printed> {
        let said = lines
            .iter()
            .filter(|it| !line::is_timing(it) && !line::is_heading(it, self.day))
            .take(self.parts.len() + 1);
        // Here a line that names a part is a heading, whose number is no answer.
        let read = |it: &str| {
            if Naming::ALL.iter().all(|naming| naming.labels(it).is_empty()) {
                line::read(it)
            } else {
                Reading::Nothing
            }
        };
        let read: Vec<_> = said.map(|it| (it, read(it))).collect();
        let is_alike = read.windows(2).all(|pair| pair[0].1.has_form_of(&pair[1].1));
        let found: Option<_> = read.iter().map(|(line, reading)| printed(line, reading)).collect();
        self.by_position(part, found.filter(|_| is_alike)?)
    }

    fn by_position(&self, part: Part, found: Vec<Printed>) -> Option<Printed> {
        let index = self.parts.iter().position(|&it| it == part)?;
        (self.is_whole && found.len() == self.parts.len()).then(|| found[index].clone())
    }
}

/// `None` if no line with a value names any part.
fn by_name(part: Part, lines: &[String], naming: Naming) -> Option<Option<Printed>> {
    let named = lines
        .iter()
        .flat_map(|it| line::by_part(it, naming).into_iter().map(move |found| (it, found)));
    let named: Vec<_> = named.filter(|(_, found)| found.1 != Reading::Nothing).collect();
    let own = named.iter().filter(|(_, found)| found.0 == part);
    let own: Option<Vec<_>> = own.map(|(line, found)| printed(line, &found.1)).collect();
    (!named.is_empty()).then(|| the_only(own?))
}

fn printed(line: &str, reading: &Reading) -> Option<Printed> {
    let Reading::Value(_, answer) = reading else { return None };
    Some(Printed { answer: answer.clone(), line: line.to_owned() })
}

/// The same answer twice leaves no doubt.
fn the_only(mut found: Vec<Printed>) -> Option<Printed> {
    found.dedup_by(|a, b| a.answer == b.answer);
    found.pop().filter(|_| found.is_empty())
}

/// The lines that are not blank, as a terminal leaves them.
fn lines_of(output: &str) -> Vec<String> {
    let plain = text::without_colours(output);
    let last_drawn =
        plain.lines().filter_map(|line| line.split('\r').rfind(|it| !it.trim().is_empty()));
    last_drawn.map(|line| line.trim().to_owned()).collect()
}

/// The words of `output`, without the times that differ from run to run.
pub fn timeless(output: &str) -> Vec<String> {
    lines_of(output).iter().flat_map(|it| line::without_times(it).0).collect()
}

#[cfg(test)]
mod tests;
