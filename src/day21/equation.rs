//! Solves for the human's number.
//!
//! In a tree the jobs that depend on it form a chain, which is undone from the top. If rounding
//! defeats that, whole ranges of numbers are traced down the chain instead, which misses no
//! solution. Where one job depends on the human twice, only a linear equation is solved.

use super::Operator;
use super::chain::{Link, trace};
use super::line::Line;

#[derive(Clone, Copy)]
pub enum Term {
    Known(i64),
    /// The result of the step with this number, counted from 1.
    Unknown(usize),
}

impl Term {
    pub const HUMAN: Self = Self::Unknown(0);
}

/// Steps in the order of evaluation. The last must give zero.
#[derive(Default)]
pub struct Equation {
    steps: Vec<(Operator, [Term; 2])>,
}

impl Equation {
    /// Adds a step and returns its result.
    pub fn push(&mut self, operator: Operator, operands: [Term; 2]) -> Term {
        self.steps.push((operator, operands));
        Term::Unknown(self.steps.len())
    }

    /// The error is a message about `root`.
    pub fn solve(&self) -> Result<i64, &'static str> {
        if self.steps.is_empty() {
            return Err("root does not depend on a monkey named humn");
        }
        let holds = |&human: &i64| self.evaluate(human, |known| known, Operator::apply) == Some(0);
        let Some(chain) = self.steps.iter().rev().map(Link::new).collect::<Option<Vec<_>>>() else {
            let line = self.evaluate(Line::HUMAN, Line::constant, Line::combine);
            let message =
                "humn is used more than once, and not in a linear equation with a whole solution";
            return line.and_then(Line::zero).filter(holds).ok_or(message);
        };
        let exact = chain.iter().try_fold(0, |result, link| link.undo(result));
        exact.filter(holds).or_else(|| trace(&chain)).ok_or("no number makes the two sides equal")
    }

    fn evaluate<T: Copy>(
        &self,
        human: T,
        constant: impl Fn(i64) -> T,
        combine: impl Fn(Operator, T, T) -> Option<T>,
    ) -> Option<T> {
        let mut results = vec![human];
        for &(operator, operands) in &self.steps {
            let [left, right] = operands.map(|term| match term {
                Term::Known(number) => constant(number),
                Term::Unknown(step) => results[step],
            });
            results.push(combine(operator, left, right)?);
        }
        results.pop()
    }
}
