//! What is known about one input's answers, and what follows from it for a new one.

use crate::puzzle::Part;
use crate::puzzle::outcome::{Answer, Mark};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

/// What is known for one input.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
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
        let number = |text: &str| text.parse::<i128>().ok();
        let beyond = |bounds: &[String], side| {
            let compare = |bound: &str| Some(number(answer.value())?.cmp(&number(bound)?));
            let is_reached = |bound: &&String| {
                answer.is(bound) || compare(bound).is_some_and(|order| order != side)
            };
            bounds.iter().rev().find(is_reached).cloned()
        };
        if let Some(bound) = beyond(&self.too_high, std::cmp::Ordering::Less) {
            Mark::Wrong(format!("the site said that {bound} is too high"))
        } else if let Some(bound) = beyond(&self.too_low, std::cmp::Ordering::Greater) {
            Mark::Wrong(format!("the site said that {bound} is too low"))
        } else if self.wrong.iter().any(|wrong| answer.is(wrong)) {
            Mark::Wrong("the site has already judged it wrong".to_owned())
        } else {
            Mark::Unknown
        }
    }

    /// As [`Self::verdict_on`], and then by the recorded answer, unless the site has ruled that
    /// out.
    pub fn mark(&self, answer: &Answer) -> Mark {
        let is_possible = |recorded: &&String| {
            self.verdict_on(&Answer::new((*recorded).clone())) == Mark::Unknown
        };
        match (self.verdict_on(answer), self.recorded.as_ref().filter(is_possible)) {
            (Mark::Unknown, Some(recorded)) => Mark::against(answer, recorded),
            (mark, _) => mark,
        }
    }
}

impl Record {
    pub fn part(&self, part: Part) -> &Known {
        if part == Part::One { &self.part1 } else { &self.part2 }
    }

    pub fn part_mut(&mut self, part: Part) -> &mut Known {
        if part == Part::One { &mut self.part1 } else { &mut self.part2 }
    }

    pub fn first_unsolved(&self) -> Option<Part> {
        Part::BOTH.into_iter().find(|&part| !self.part(part).is_solved())
    }

    pub fn locked_until(&self) -> Option<Timestamp> {
        Timestamp::from_second(self.locked_until?).ok()
    }

    pub fn lock_for(&mut self, wait: std::time::Duration, now: Timestamp) {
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
        assert_eq!(known.mark(&Answer::new("13".into())), Mark::Unknown);
    }
}
