//! The nine scores of each part, worked out from the rules at compile time.

use super::rules::{Outcome, Shape, reply, score};

/// What the two columns are multiplied by to give a round's index. Two pairs have the same index
/// only if they differ by a multiple of (4, -3), so no pair out of range can pass for a round.
pub const WEIGHTS: [u8; 2] = [3, 4];

/// The entry for an index that no round has.
pub const NO_ROUND: u8 = u8::MAX;
/// A round scores at most 9, so the sum of this many fits in a byte and stays below [`NO_ROUND`].
pub const ROUNDS_PER_BYTE: usize = (NO_ROUND as usize - 1) / 9;

/// The score of each round, at its index. Sixteen entries fill a vector register.
pub struct Scores(pub [u8; 16]);

impl Scores {
    /// Part 1: the second column is your shape.
    pub const BY_SHAPE: Self = Self::derive(false);
    /// Part 2: the second column is the outcome.
    pub const BY_OUTCOME: Self = Self::derive(true);

    const fn derive(column_is_outcome: bool) -> Self {
        let mut scores = [NO_ROUND; 16];
        let mut round = 0;
        while round < 9 {
            let (theirs, column) = (Shape::from_column(round / 3), round % 3);
            let yours = if column_is_outcome {
                reply(theirs, Outcome::from_column(column))
            } else {
                Shape::from_column(column)
            };
            scores[index(round / 3, column)] = score(theirs, yours);
            round += 1;
        }
        Self(scores)
    }

    /// The score of the round whose columns, each 0, 1 or 2, are given.
    #[inline]
    pub fn get(&self, theirs: u8, column: u8) -> u64 {
        u64::from(self.0[index(theirs, column)])
    }
}

#[inline]
const fn index(theirs: u8, column: u8) -> usize {
    (WEIGHTS[0] * theirs + WEIGHTS[1] * column) as usize
}
