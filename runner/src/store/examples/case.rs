//! How an example is run, and what its answers count for.

use super::{Example, ExampleFiles, Expected, Facts, variable_of};
use crate::exec::Conditions;
use crate::puzzle::outcome::{Answer, Mark};
use crate::puzzle::{Day, Part};
use crate::text;
use std::time::Duration;

/// On a text that is no input at all, a sound solver can loop or grow without end.
const GUESS_TIME: Duration = Duration::from_secs(10);
const GUESS_MEMORY: u64 = 1 << 30;

pub struct ExampleCase {
    pub files: ExampleFiles,
    pub day: Day,
    pub example: Example,
    /// The parts that it is run for.
    pub parts: Vec<Part>,
}

impl ExampleCase {
    pub fn conditions(&self, part: Part) -> Conditions {
        conditions(&self.example.facts, part)
    }

    /// `answer` is `None` if the solver failed.
    fn mark(&self, part: Part, answer: Option<&Answer>) -> Mark {
        match (self.example.facts.answers.get(&part), answer) {
            (Some(expected), Some(answer)) if answer.is(&expected.answer) => Mark::Right,
            (Some(Expected { answer: guess, guessed_from: Some(sentence) }), _) => {
                Mark::Doubt(format!("the guess is {}, from \"{sentence}\"", text::one_line(guess)))
            }
            (Some(expected), Some(answer)) => Mark::against(answer, &expected.answer),
            _ => Mark::Unknown,
        }
    }

    pub fn judge(&self, part: Part, answer: Option<&Answer>) -> Mark {
        let mark = self.mark(part, answer);
        if let Some(guess) = self.example.facts.guess(part).filter(|_| mark == Mark::Right) {
            // Where the file cannot be written it stays a guess, which harms nothing.
            let guesses = self.files.guesses(self.day);
            _ = guesses
                .and_then(|guesses| guesses.confirm(&self.example.path, part, &guess.answer));
        }
        mark
    }
}

pub fn conditions(facts: &Facts, part: Part) -> Conditions {
    let params =
        facts.params.iter().filter_map(|(key, value)| Some((variable_of(key)?, value.clone())));
    let is_guess = facts.guess(part).is_some();
    Conditions {
        environment: [("AOC_EXAMPLE".into(), "1".into())].into_iter().chain(params).collect(),
        time_limit: is_guess.then_some(GUESS_TIME),
        memory_limit: is_guess.then_some(GUESS_MEMORY),
        is_real_input: false,
    }
}

/// An example that is meant for one part can hang the other, so it runs for the parts that it has
/// answers for. Unless this is a check, it also runs for those that its `skip` leaves. One that
/// the player wrote and has no `skip` also runs for a part that none of `all` has an answer for.
pub fn parts_to_run(example: &Example, all: &[Example], is_check: bool) -> Vec<Part> {
    let facts = &example.facts;
    let is_open = |part| all.iter().all(|other| !other.facts.answers.contains_key(&part));
    let is_tried = |part| {
        facts.skip.is_some() || (!facts.is_from_page && (facts.answers.is_empty() || is_open(part)))
    };
    let is_run = |&part: &Part| {
        !facts.skips(part) && (facts.answers.contains_key(&part) || (!is_check && is_tried(part)))
    };
    Part::BOTH.into_iter().filter(is_run).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_without_an_answer_runs_only_on_what_the_player_chose() {
        let parts = |is_from_page, skip, is_check| {
            let answers = [(Part::One, Expected { answer: "1".into(), guessed_from: None })].into();
            let facts = Facts { answers, is_from_page, skip, ..Facts::default() };
            let all = [Example { path: "day1.txt".into(), facts }];
            parts_to_run(&all[0], &all, is_check)
        };
        assert_eq!(parts(false, None, false), Part::BOTH);
        assert_eq!(parts(false, None, true), [Part::One]);
        assert_eq!(parts(true, None, false), [Part::One]);
        assert_eq!(parts(true, Some(vec![]), false), Part::BOTH);
        assert_eq!(parts(false, Some(vec![Part::One]), false), [Part::Two]);
    }
}
