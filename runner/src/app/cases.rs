//! Which inputs a day is run on, and what its answers are held against.

use super::context::Context;
use super::fetch::{self, Real};
use crate::app::solving::Settings;
use crate::exec::Conditions;
use crate::puzzle::failure::{Exit, Result, join};
use crate::puzzle::outcome::{Answer, Mark};
use crate::puzzle::{Day, Part};
use crate::store::Store;
use crate::store::answers::Answers;
use crate::store::input::Input;
use crate::store::record::Record;
use std::collections::BTreeMap;

pub struct Case {
    pub input: Input,
    expected: Expected,
}

enum Expected {
    Example {
        answers: BTreeMap<Part, String>,
        /// The parts that it is run for.
        parts: Vec<Part>,
    },
    Known(Box<Record>),
}

impl Case {
    pub fn is_example(&self) -> bool {
        matches!(self.expected, Expected::Example { .. })
    }

    /// What a solver is run under.
    pub fn conditions(&self) -> Conditions {
        let flag = self.is_example().then(|| ("AOC_EXAMPLE".to_owned(), "1".to_owned()));
        Conditions { environment: Vec::from_iter(flag), ..Conditions::default() }
    }

    pub fn covers(&self, part: Part) -> bool {
        match &self.expected {
            Expected::Example { parts, .. } => parts.contains(&part),
            Expected::Known(_) => true,
        }
    }

    pub fn mark(&self, part: Part, answer: &Answer) -> Mark {
        match &self.expected {
            Expected::Example { answers, .. } => {
                answers.get(&part).map_or(Mark::Unknown, |it| Mark::against(answer, it))
            }
            Expected::Known(record) => record.part(part).mark(answer),
        }
    }
}

/// What a command runs each day on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Policy {
    /// The real input, or for want of one the examples.
    InputOrExamples,
    /// The examples, and then the real input if there is one.
    ExamplesThenInput,
    /// The examples that have an expected answer, and then the real input if there is one.
    Checks,
}

pub struct Cases<'a> {
    pub context: &'a Context,
    pub store: &'a Store,
    pub solve: &'a Settings,
    pub answers: Answers,
}

impl Cases<'_> {
    pub fn of(&self, day: Day, policy: Policy) -> Result<Vec<Case>> {
        if let Some(path) = &self.solve.input {
            let input =
                self.context.reader(self.solve.raw)?.given(path, &path.display().to_string())?;
            return Ok(vec![self.real(day, input)]);
        }
        let examples = || self.examples(day, policy);
        if self.solve.example {
            return Some(examples()?).filter(|cases| !cases.is_empty() || policy == Policy::Checks).ok_or_else(|| {
                let path = self.store.name_of(&self.store.example_path(day));
                let hint = format!("`cargo aoc read -d {day}` takes one from the puzzle, or write one to {path}");
                Exit::Input.because(format!("day {day} has no example"), hint)
            });
        }
        match fetch::input(self.context, self.store, day, self.solve.raw)? {
            Real::Ready(input) if policy == Policy::InputOrExamples => {
                Ok(vec![self.real(day, input)])
            }
            Real::Ready(input) => {
                Ok(examples()?.into_iter().chain([self.real(day, input)]).collect())
            }
            Real::Unavailable(failure) => {
                let examples = examples()?;
                if examples.is_empty() {
                    return Err(failure);
                }
                if !self.context.account.has_explained_absence.replace(true) {
                    self.context.listener.note(&format!(
                        "{}, so examples stand in for what is missing",
                        failure.message
                    ));
                    self.context.listener.note(&format!("for your own input, {}", failure.hint));
                }
                Ok(examples)
            }
        }
    }

    pub fn real(&self, day: Day, input: Input) -> Case {
        mention_repairs(self.context, &input);
        Case { expected: Expected::Known(Box::new(self.answers.of(day, &input.key))), input }
    }

    /// An example that is meant for one part can hang the other, so it runs for the parts that it
    /// has answers for. Unless it is a check, it also runs for those that no example has.
    pub fn examples(&self, day: Day, policy: Policy) -> Result<Vec<Case>> {
        let examples = self.store.examples(day)?;
        let is_open =
            |part: &Part| examples.iter().all(|example| !example.expected.contains_key(part));
        let mut cases = Vec::new();
        for example in &examples {
            let answers = example.expected.clone();
            let is_run = |part: &Part| {
                answers.contains_key(part)
                    || (policy != Policy::Checks && (answers.is_empty() || is_open(part)))
            };
            let parts: Vec<_> = Part::BOTH.into_iter().filter(is_run).collect();
            if !parts.is_empty() {
                let input = self
                    .context
                    .reader(self.solve.raw)?
                    .given(&example.path, &self.store.name_of(&example.path))?;
                mention_repairs(self.context, &input);
                cases.push(Case { input, expected: Expected::Example { answers, parts } });
            }
        }
        Ok(cases)
    }
}

fn mention_repairs(context: &Context, input: &Input) {
    if !input.repairs.is_empty() {
        context.listener.note(&format!(
            "{}: {} for this run; --raw turns that off",
            input.name,
            join(&input.repairs, " and ")
        ));
    }
}
