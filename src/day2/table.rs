//! The `Table` variant: a generator decodes the rounds, and the parts look their scores up.

use super::guide;
use super::rules::{Outcome, Shape};
use super::scores::Scores;
use crate::error::Result;
use aoc_runner_derive::{aoc, aoc_generator};

/// Reads each round as their shape and yours.
#[aoc_generator(day2, part1, Table)]
#[aoc_generator(day2, part2, Table)]
pub fn parse(input: &str) -> Result<Vec<(Shape, Shape)>> {
    let mut rounds = Vec::with_capacity(guide::most_rounds(input));
    guide::read(input, |theirs, yours| {
        rounds.push((Shape::from_column(theirs), Shape::from_column(yours)));
    })?;
    Ok(rounds)
}

/// The total score when the second column is your shape.
#[aoc(day2, part1, Table)]
pub fn part1(rounds: &[(Shape, Shape)]) -> u64 {
    rounds.iter().map(|&(theirs, yours)| score_round(theirs, yours)).sum()
}

/// The total score when the second column, decoded as a shape, turns out to be the outcome.
#[aoc(day2, part2, Table)]
pub fn part2(rounds: &[(Shape, Shape)]) -> u64 {
    let as_outcome = |shape| Outcome::from_column(shape as u8);
    rounds.iter().map(|&(theirs, second)| score_strategy(theirs, as_outcome(second))).sum()
}

/// Your score for showing `yours` against `theirs`.
///
/// ```
/// use aoc_2022::day2::{rules::Shape, table::score_round};
///
/// assert_eq!(score_round(Shape::Rock, Shape::Paper), 8);
/// ```
pub fn score_round(theirs: Shape, yours: Shape) -> u64 {
    Scores::BY_SHAPE.get(theirs as u8, yours as u8)
}

/// Your score for answering `theirs` so that the round ends as `wanted`.
pub fn score_strategy(theirs: Shape, wanted: Outcome) -> u64 {
    Scores::BY_OUTCOME.get(theirs as u8, wanted as u8)
}
