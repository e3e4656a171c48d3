//! Monkey Math. The monkeys are put in an order where each comes after those it listens to, so that
//! one pass finds every number, however deep the tree.
//!
//! In part 2 that pass leaves the few jobs that depend on the human, which form an equation.
//! Division rounds toward zero, so several numbers may solve it. One for which every division is
//! exact comes first.

mod chain;
mod equation;
mod line;
mod operator;
mod riddle;

pub use riddle::Riddle;

use crate::error::{Error, Result};
use aoc_runner_derive::{aoc, aoc_generator};
use equation::{Equation, Term};
use operator::Operator;
use riddle::Job;

/// Reads the jobs and orders them.
#[aoc_generator(day21)]
pub fn parse(input: &str) -> Result<Riddle> {
    Riddle::parse(input)
}

/// The number that `root` yells.
#[aoc(day21, part1)]
pub fn part1(riddle: &Riddle) -> Result<i64> {
    let mut numbers = vec![0; riddle.jobs.len()];
    for &monkey in &riddle.order {
        numbers[monkey] = match riddle.jobs[monkey] {
            Job::Yell(number) => number,
            Job::Combine(operator, [left, right]) => {
                work(monkey, operator, numbers[left], numbers[right])?
            }
        };
    }
    Ok(numbers[riddle.root])
}

/// The number for `humn` that makes `root`'s two numbers equal.
#[aoc(day21, part2)]
pub fn part2(riddle: &Riddle) -> Result<i64> {
    let mut equation = Equation::default();
    let mut terms = vec![Term::Known(0); riddle.jobs.len()];
    for &monkey in &riddle.order {
        terms[monkey] = match riddle.jobs[monkey] {
            _ if Some(monkey) == riddle.human => Term::HUMAN,
            Job::Yell(number) => Term::Known(number),
            Job::Combine(operator, operands) => {
                let operator = if monkey == riddle.root { Operator::Subtract } else { operator };
                match operands.map(|operand| terms[operand]) {
                    [Term::Known(left), Term::Known(right)] => {
                        Term::Known(work(monkey, operator, left, right)?)
                    }
                    operands => equation.push(operator, operands),
                }
            }
        };
    }
    equation.solve().map_err(|message| Error::on_line(riddle.root + 1, message))
}

#[inline]
fn work(monkey: usize, operator: Operator, left: i64, right: i64) -> Result<i64> {
    operator.apply(left, right).ok_or_else(|| {
        let fault = if right == 0 { "divides by zero" } else { "needs more than 64 bits" };
        Error::on_line(monkey + 1, &format!("this job {fault}"))
    })
}
