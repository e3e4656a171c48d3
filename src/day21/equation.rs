//! Solves for the human's number.
//!
//! In a tree the jobs that depend on it form a chain, which is undone from the top. If rounding
//! defeats that, whole ranges of numbers are traced down the chain instead, which misses no
//! solution. Where one job depends on the human twice, only a linear equation is solved.

use super::Operator;
use super::chain::{Link, trace};

#[derive(Clone, Copy)]
pub enum Term {
    Known(i64),
    /// The result of the step with this number, counted from 1.
    Unknown(u32),
}

/// The step that stands for the human's number itself.
pub const HUMAN: u32 = 0;

/// Steps in the order of evaluation. The last must give zero.
#[derive(Default)]
pub struct Equation {
    steps: Vec<(Operator, [Term; 2])>,
}

impl Equation {
    /// Adds a step and returns its number.
    pub fn push(&mut self, operator: Operator, operands: [Term; 2]) -> u32 {
        self.steps.push((operator, operands));
        self.steps.len() as u32
    }

    /// The error is a message about `root`.
    pub fn solve(&self) -> Result<i64, &'static str> {
        if self.steps.is_empty() {
            return Err("root does not depend on a monkey named humn");
        }
        let holds = |&human: &i64| self.evaluate(human, |known| known, Operator::apply) == Some(0);
        let Some(chain) = self.steps.iter().rev().map(Link::new).collect::<Option<Vec<_>>>() else {
            // Rounding in the jobs can leave the line's zero just beside the solution.
            let near =
                |zero: i64| [0, -1, 1].map(|by| zero.saturating_add(by)).into_iter().find(holds);
            let fault = "humn is used twice, and not in a linear equation with a whole solution";
            return self.on_a_line().and_then(near).ok_or(fault);
        };
        let exact = chain.iter().try_fold(0, |result, link| link.undo(result));
        exact.filter(holds).or_else(|| trace(&chain)).ok_or("no number makes the two sides equal")
    }

    /// Where the equation holds if it is linear. Its slope gives a first guess, and exact
    /// arithmetic then removes what floating point got wrong.
    fn on_a_line(&self) -> Option<i64> {
        const FAR: f64 = 1e15;
        let roughly = |human| self.evaluate(human, |known| known as f64, Operator::apply_roughly);
        let slope = (roughly(FAR)? - roughly(-FAR)?) / (2.0 * FAR);
        let correction = |miss: f64| if miss == 0.0 { 0 } else { (miss / slope).round() as i64 };
        let guess = correction(-roughly(0.0)?);
        guess.checked_sub(correction(self.evaluate(guess, |known| known, Operator::apply)? as f64))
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
                Term::Unknown(step) => results[step as usize],
            });
            results.push(combine(operator, left, right)?);
        }
        results.pop()
    }
}
