//! The `Modular` variant. Number rock, paper and scissors 0, 1 and 2: each beats the one before
//! it modulo 3, so the difference of two shapes is the outcome.

use super::guide;
use crate::error::Result;
use aoc_runner_derive::{aoc, aoc_generator};

/// The guide's two columns, as numbers from 0 to 2.
pub struct Columns {
    first: Vec<u8>,
    second: Vec<u8>,
}

/// Reads the columns.
#[aoc_generator(day2, part1, Modular)]
#[aoc_generator(day2, part2, Modular)]
pub fn parse(input: &str) -> Result<Columns> {
    let mut first = Vec::with_capacity(guide::most_rounds(input));
    let mut second = Vec::with_capacity(guide::most_rounds(input));
    guide::read(input, |theirs, column| {
        first.push(theirs);
        second.push(column);
    })?;
    Ok(Columns { first, second })
}

/// The total score when the second column is your shape.
#[aoc(day2, part1, Modular)]
pub fn part1(columns: &Columns) -> u64 {
    columns.sum(|them, me| 1 + me + outcome_score(them, me))
}

/// The total score when the second column is the outcome.
#[aoc(day2, part2, Modular)]
pub fn part2(columns: &Columns) -> u64 {
    columns.sum(|them, wanted| 1 + reply(them, wanted) + 3 * wanted)
}

/// `3 * ((1 + me - them) mod 3)`, with 3 added to stay above zero.
fn outcome_score(them: u8, me: u8) -> u8 {
    3 * ((3 + 1 + me - them) % 3)
}

/// `(them + wanted - 1) mod 3`, with 3 added to stay above zero.
fn reply(them: u8, wanted: u8) -> u8 {
    (3 + them + wanted - 1) % 3
}

impl Columns {
    fn sum(&self, score: impl Fn(u8, u8) -> u8) -> u64 {
        let rounds = self.first.iter().zip(&self.second);
        rounds.map(|(&first, &second)| u64::from(score(first, second))).sum()
    }
}
