//! The `Rules` variant: the game as one would explain it, in one pass and constant space.

use super::guide;
use crate::error::Result;
use aoc_runner_derive::aoc;

/// What a player shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Rock,
    Paper,
    Scissors,
}

/// How a round ends for you.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Loss,
    Draw,
    Win,
}

/// The total score when the second column is your shape.
#[aoc(day2, part1, Rules)]
pub fn part1(input: &str) -> Result<u64> {
    let mut total = 0;
    guide::read(input, |theirs, yours| {
        total += u64::from(score(Shape::from_column(theirs), Shape::from_column(yours)));
    })?;
    Ok(total)
}

/// The total score when the second column is the outcome.
#[aoc(day2, part2, Rules)]
pub fn part2(input: &str) -> Result<u64> {
    let mut total = 0;
    guide::read(input, |theirs, wanted| {
        let theirs = Shape::from_column(theirs);
        total += u64::from(score(theirs, reply(theirs, Outcome::from_column(wanted))));
    })?;
    Ok(total)
}

/// What a round is worth to you.
pub(super) const fn score(theirs: Shape, yours: Shape) -> u8 {
    let for_shape = match yours {
        Shape::Rock => 1,
        Shape::Paper => 2,
        Shape::Scissors => 3,
    };
    let for_outcome = match outcome(theirs, yours) {
        Outcome::Loss => 0,
        Outcome::Draw => 3,
        Outcome::Win => 6,
    };
    for_shape + for_outcome
}

/// The shape that ends the round as `wanted`.
pub(super) const fn reply(theirs: Shape, wanted: Outcome) -> Shape {
    match wanted {
        Outcome::Loss => theirs.victim(),
        Outcome::Draw => theirs,
        // The three shapes form a circle, so two steps forward are one step back.
        Outcome::Win => theirs.victim().victim(),
    }
}

const fn outcome(theirs: Shape, yours: Shape) -> Outcome {
    if yours.beats(theirs) {
        Outcome::Win
    } else if theirs.beats(yours) {
        Outcome::Loss
    } else {
        Outcome::Draw
    }
}

impl Shape {
    /// A, B, C and X, Y, Z are columns 0, 1, 2.
    pub(super) const fn from_column(column: u8) -> Self {
        match column {
            0 => Self::Rock,
            1 => Self::Paper,
            _ => Self::Scissors,
        }
    }

    /// The shape that this one beats.
    const fn victim(self) -> Self {
        match self {
            Self::Rock => Self::Scissors,
            Self::Paper => Self::Rock,
            Self::Scissors => Self::Paper,
        }
    }

    const fn beats(self, other: Self) -> bool {
        // `==` on an enum is not available in a `const fn`.
        self.victim() as u8 == other as u8
    }
}

impl Outcome {
    /// X, Y, Z are columns 0, 1, 2.
    pub(super) const fn from_column(column: u8) -> Self {
        match column {
            0 => Self::Loss,
            1 => Self::Draw,
            _ => Self::Win,
        }
    }
}
