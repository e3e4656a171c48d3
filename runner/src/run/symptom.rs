//! The failure that must stay while an input is cut down.

use crate::puzzle::SolverId;
use crate::puzzle::outcome::{Cause, Outcome, Run};

pub enum Symptom {
    Panic {
        solver: SolverId,
        mark: String,
    },
    /// Both give an answer, and not the same one. The quicker comes first.
    Disagreement([SolverId; 2]),
}

impl Symptom {
    /// Among the runs of one part's variants on one input.
    pub fn among(variants: &[Run]) -> Option<Self> {
        let panic = |run: &Run| {
            Some(Self::Panic { solver: run.solver.clone(), mark: panic_mark(&run.outcome)? })
        };
        variants.iter().find_map(panic).or_else(|| {
            let mut answered: Vec<_> = variants.iter().filter(|run| run.outcome.is_ok()).collect();
            answered.sort_by_key(|run| run.time());
            let quickest = answered.first()?;
            let other = answered.iter().find(|run| differ(&quickest.outcome, &run.outcome))?;
            Some(Self::Disagreement([quickest.solver.clone(), other.solver.clone()]))
        })
    }

    pub fn solvers(&self) -> &[SolverId] {
        match self {
            Self::Panic { solver, .. } => std::slice::from_ref(solver),
            Self::Disagreement(solvers) => solvers,
        }
    }

    /// What the solvers did, in words, if it is this failure. `run` runs one of them.
    pub fn shown_by<E>(
        &self,
        mut run: impl FnMut(&SolverId) -> Result<Outcome, E>,
    ) -> Result<Option<String>, E> {
        let first = run(&self.solvers()[0])?;
        Ok(match (self, &first) {
            (Self::Panic { mark, .. }, Err(failed)) => {
                (panic_mark(&first).as_ref() == Some(mark)).then(|| failed.message.clone())
            }
            (Self::Disagreement([one, other]), Ok(solved)) => {
                let second = run(other)?;
                second.as_ref().ok().filter(|_| differ(&first, &second)).map(|second| {
                    let (a, b) = (solved.answer.value(), second.answer.value());
                    format!("{} gives {a}, and {} gives {b}", one.variant(), other.variant())
                })
            }
            _ => None,
        })
    }
}

fn differ(one: &Outcome, other: &Outcome) -> bool {
    matches!((one, other), (Ok(one), Ok(other)) if !one.answer.is(other.answer.shown()))
}

/// What tells a panic from others: its stage and its place. One `unwrap` or one sum can fail in
/// several ways, so the standard library's words for those count too, up to the first value.
fn panic_mark(outcome: &Outcome) -> Option<String> {
    let message = &outcome.as_ref().err().filter(|failed| failed.cause == Cause::Panic)?.message;
    let (place, words) = message.split_once(": ").unwrap_or((message, ""));
    let is_standard = words.starts_with("called `") || words.starts_with("attempt to ");
    let is_value = |c: char| c.is_ascii_digit() || "\"'[;\n".contains(c);
    let kind = words.split(is_value).next().filter(|_| is_standard);
    Some(format!("{place} {}", kind.unwrap_or_default()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::outcome::{Answer, Mark, NoAnswer, Solved};
    use crate::puzzle::{Day, Part};
    use std::time::Duration;

    fn outcome(text: &str) -> Outcome {
        let (generator, runner) = (Duration::ZERO, Duration::ZERO);
        let failed = |cause, message| Err(NoAnswer::new(cause, message));
        match text {
            "slow" => failed(Cause::Timeout, "the solver timed out".into()),
            _ if text.contains(".rs") => failed(Cause::Panic, format!("it panicked at {text}")),
            _ => Ok(Solved { answer: Answer::new(text.into()), generator, runner }),
        }
    }

    /// Whether what the variants gave `now` is the failure that they had `first`, if they had one.
    fn stays(first: &[&str], now: &[&str]) -> Option<bool> {
        let run = |(index, text): (usize, &&str)| {
            let name = Some(index.to_string());
            let solver = SolverId { day: Day::FIRST, part: Part::One, name, both: false };
            let (input, outcome) = (String::new(), outcome(text));
            Run { solver, input, is_example: false, outcome, mark: Mark::Unknown }
        };
        let symptom = Symptom::among(&Vec::from_iter(first.iter().enumerate().map(run)))?;
        let again =
            |solver: &SolverId| solver.variant().parse().map(|index: usize| outcome(now[index]));
        Some(symptom.shown_by(again).unwrap().is_some())
    }

    #[test]
    fn a_disagreement_needs_two_answers_from_the_same_two_variants() {
        assert_eq!(stays(&["1", "1", "slow"], &[]), None);
        assert_eq!(stays(&["1", "1", "2"], &["5", "5", "6"]), Some(true));
        for now in [["5", "6", "5"], ["5", "5", "slow"], ["a.rs:1:1: no", "5", "6"]] {
            assert_eq!(stays(&["1", "1", "2"], &now), Some(false), "{now:?}");
        }
    }

    #[test]
    fn a_panic_keeps_its_place_and_kind_but_not_its_values() {
        let same = |first, now| stays(&["1", first], &["1", now]).unwrap();
        assert!(same("a.rs:1:2: the index is 7", "a.rs:1:2: the index is 3"));
        assert!(same("a.rs:1:2: bad line up", "a.rs:1:2: bad line u"));
        assert!(!same("a.rs:1:2: no", "a.rs:1:22: no") && !same("a.rs:1:2: no", "7"));
        assert!(same("a.rs:1:2: called `unwrap`: Bad(17)", "a.rs:1:2: called `unwrap`: Bad(1)"));
        assert!(!same("a.rs:1:2: called `unwrap`: Overflow", "a.rs:1:2: called `unwrap`: Empty"));
    }
}
