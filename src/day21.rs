//! Monkey Math. The monkeys are put in an order where each comes after those it listens to, so that
//! one pass finds every number, however deep the tree.
//!
//! In part 2 that pass leaves the few jobs that depend on the human, which form an equation.
//! Division rounds toward zero, so several numbers may solve it. One for which every division is
//! exact comes first.

mod chain;
mod equation;
mod operator;
mod riddle;

pub use riddle::Riddle;

use crate::error::Result;
use aoc_runner_derive::{aoc, aoc_generator};
use equation::{Equation, Term};
use operator::Operator;
use riddle::Monkey;

/// Reads the jobs and orders them.
#[aoc_generator(day21)]
pub fn parse(input: &str) -> Result<Riddle> {
    Riddle::parse(input)
}

/// The number that `root` yells.
#[aoc(day21, part1)]
pub fn part1(riddle: &Riddle) -> Result<i64> {
    let mut numbers = riddle.numbers.clone();
    for at in riddle.order.iter().map(|&at| at as usize) {
        numbers[at] = work(&riddle.monkeys[at], riddle.monkeys[at].operator, &numbers)?;
    }
    Ok(numbers[riddle.root])
}

/// The number for `humn` that makes `root`'s two numbers equal.
#[aoc(day21, part2)]
pub fn part2(riddle: &Riddle) -> Result<i64> {
    let mut equation = Equation::default();
    let mut numbers = riddle.numbers.clone();
    // For the monkeys that depend on the human, the step of the equation that gives their number.
    let mut steps = vec![None; numbers.len()];
    riddle.human.into_iter().for_each(|human| steps[human] = Some(equation::HUMAN));
    for at in riddle.order.iter().map(|&at| at as usize).filter(|&at| Some(at) != riddle.human) {
        let monkey = &riddle.monkeys[at];
        let operator = if at == riddle.root { Operator::Subtract } else { monkey.operator };
        let [left, right] = monkey.operands.map(|operand| operand as usize);
        if steps[left].is_none() && steps[right].is_none() {
            numbers[at] = work(monkey, operator, &numbers)?;
        } else {
            let term = |at: usize| steps[at].map_or(Term::Known(numbers[at]), Term::Unknown);
            steps[at] = Some(equation.push(operator, [term(left), term(right)]));
        }
    }
    equation.solve().map_err(|message| riddle.monkeys[riddle.root].fault(message))
}

#[inline(always)]
fn work(monkey: &Monkey, operator: Operator, numbers: &[i64]) -> Result<i64> {
    let [left, right] = monkey.operands.map(|operand| numbers[operand as usize]);
    let fault =
        if right == 0 { "this job divides by zero" } else { "this job needs more than 64 bits" };
    operator.apply(left, right).ok_or_else(|| monkey.fault(fault))
}
