//! What is known about one input's answers, and what follows from it for a new one.

use crate::puzzle::Part;
use crate::puzzle::outcome::{Answer, Mark};
use crate::text::plain_answer;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::time::Duration;

/// What is known for one input.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DayRecord {
    /// When the site takes answers again, in seconds since 1970.
    locked_until: Option<i64>,
    part1: Known,
    part2: Known,
}

/// What is known about one part.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Known {
    /// The site has given the star. The year's last has no answer to go with it.
    pub solved: bool,
    /// The answer that the site accepted.
    pub right: Option<String>,
    /// What `check --record` kept. The site has not seen it.
    pub recorded: Option<String>,
    pub wrong: Vec<String>,
    pub too_high: Vec<String>,
    pub too_low: Vec<String>,
}

impl Known {
    pub fn is_solved(&self) -> bool {
        self.solved || self.right.is_some()
    }

    /// What the site's verdicts say of `answer`.
    pub fn verdict_on(&self, answer: &Answer) -> Mark {
        if let Some(right) = &self.right {
            return Mark::against(answer, right);
        }
        let beyond = |bounds: &[String], side| {
            let is_reached = |bound: &&String| {
                answer.is(bound)
                    || compare(answer.value(), bound).is_some_and(|order| order != side)
            };
            bounds.iter().rev().find(is_reached).cloned()
        };
        if let Some(bound) = beyond(&self.too_high, Ordering::Less) {
            Mark::Wrong(format!("the site said that {bound} is too high"))
        } else if let Some(bound) = beyond(&self.too_low, Ordering::Greater) {
            Mark::Wrong(format!("the site said that {bound} is too low"))
        } else if self.wrong.iter().any(|wrong| answer.is(wrong)) {
            Mark::Wrong("the site has already judged it wrong".to_owned())
        } else {
            Mark::Unknown
        }
    }

    /// As [`Self::verdict_on`], and then by the recorded answer. A part with a known answer fails
    /// if it gives none.
    pub fn mark(&self, answer: Option<&Answer>) -> Mark {
        let is_possible = |recorded: &&String| {
            self.verdict_on(&Answer::new((*recorded).clone())) == Mark::Unknown
        };
        let verdict = match (answer, &self.right) {
            (Some(answer), _) => self.verdict_on(answer),
            (None, Some(right)) => Mark::Wrong(format!("expected {right}")),
            (None, None) => Mark::Unknown,
        };
        match self.recorded.as_ref().filter(is_possible).filter(|_| verdict == Mark::Unknown) {
            Some(recorded) if answer.is_some_and(|answer| answer.is(recorded)) => Mark::Unchanged,
            Some(recorded) => Mark::Changed(format!("expected {recorded}, as recorded")),
            None => verdict,
        }
    }

    /// Adds what `other` knows. Where each has another answer, `other`'s is taken if `other_wins`.
    fn absorb(&mut self, other: &Self, other_wins: bool) -> Vec<(String, String)> {
        self.solved |= other.solved;
        for (ours, theirs) in [
            (&mut self.wrong, &other.wrong),
            (&mut self.too_high, &other.too_high),
            (&mut self.too_low, &other.too_low),
        ] {
            let added: Vec<_> =
                theirs.iter().filter(|answer| !ours.contains(answer)).cloned().collect();
            ours.extend(added);
        }
        let mut clashes = Vec::new();
        for (ours, theirs) in
            [(&mut self.right, &other.right), (&mut self.recorded, &other.recorded)]
        {
            clashes
                .extend(ours.clone().zip(theirs.clone()).filter(|(ours, theirs)| ours != theirs));
            if theirs.is_some() && (other_wins || ours.is_none()) {
                ours.clone_from(theirs);
            }
        }
        clashes
    }
}

/// The order of two answers that are numbers. Floats would blur whole numbers of many digits.
fn compare(left: &str, right: &str) -> Option<Ordering> {
    let (left, right) = (plain_answer(left), plain_answer(right));
    let decimal =
        |text: &str| text.parse::<f64>().ok().filter(|_| !text.contains(char::is_alphabetic));
    match (left.parse::<i128>(), right.parse::<i128>()) {
        (Ok(left), Ok(right)) => Some(left.cmp(&right)),
        _ => decimal(&left)?.partial_cmp(&decimal(&right)?),
    }
}

/// Two records give one part different answers.
#[derive(Debug, PartialEq)]
pub struct Clash {
    pub part: Part,
    pub ours: String,
    pub theirs: String,
}

impl DayRecord {
    pub fn part(&self, part: Part) -> &Known {
        if part == Part::One { &self.part1 } else { &self.part2 }
    }

    pub fn part_mut(&mut self, part: Part) -> &mut Known {
        if part == Part::One { &mut self.part1 } else { &mut self.part2 }
    }

    pub fn first_unsolved(&self) -> Option<Part> {
        Part::BOTH.into_iter().find(|&part| !self.part(part).is_solved())
    }

    pub fn stars(&self) -> usize {
        Part::BOTH.into_iter().filter(|&part| self.part(part).is_solved()).count()
    }

    /// Adds the answers that `other` knows. In a clash, `other`'s is taken if `other_wins`. Its
    /// lock-out is left behind, as that went by another clock.
    pub fn absorb(&mut self, other: &Self, other_wins: bool) -> Vec<Clash> {
        let in_part = |part| {
            let clashes = self.part_mut(part).absorb(other.part(part), other_wins);
            clashes.into_iter().map(move |(ours, theirs)| Clash { part, ours, theirs })
        };
        Part::BOTH.into_iter().flat_map(in_part).collect()
    }

    pub fn unlock(&mut self) {
        self.locked_until = None;
    }

    pub fn locked_until(&self) -> Option<Timestamp> {
        Timestamp::from_second(self.locked_until?).ok()
    }

    pub fn lock_for(&mut self, wait: Duration, now: Timestamp) {
        // The next whole second, so that the wait is never cut short.
        self.locked_until = Some((now.as_second() + 1).saturating_add_unsigned(wait.as_secs()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verdict_overrules_a_recorded_answer() {
        let known =
            Known { recorded: Some("12".into()), too_low: vec!["12".into()], ..Known::default() };
        assert_eq!(known.mark(Some(&Answer::new("13".into()))), Mark::Unknown);
        assert_eq!(known.mark(None), Mark::Unknown);
    }

    #[test]
    fn no_answer_fails_where_one_is_known() {
        let right = Known { right: Some("20".into()), ..Known::default() };
        assert_eq!(right.mark(None), Mark::Wrong("expected 20".into()));
        let recorded = Known { recorded: Some("20".into()), ..Known::default() };
        assert!(matches!(recorded.mark(None), Mark::Changed(_)));
        assert_eq!(Known { solved: true, ..Known::default() }.mark(None), Mark::Unknown);
    }

    #[test]
    fn a_bound_holds_however_a_number_is_spelled() {
        let known = Known { too_high: vec!["100".into()], ..Known::default() };
        let is_possible = |text: &str| known.verdict_on(&Answer::new(text.into())) == Mark::Unknown;
        for text in ["200.0", "100.5", "+100", "\x1b[1m101\x1b[0m", &"9".repeat(50)] {
            assert!(!is_possible(text), "{text}");
        }
        assert!(["99.0", "1e9", "inf", "200,1"].into_iter().all(is_possible));
    }
}
