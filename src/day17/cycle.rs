//! Proves that a run of rocks will repeat forever.
//!
//! The rocks of a run feel nothing below the lowest row that stopped one of them. If the tower's
//! top is the same down to that depth before and after the run, the same falls follow again.
//!
//! With some jets that never happens, because rocks drop down a shaft whose bottom rises more
//! slowly than the top. Then the top and the bottom must each repeat, and the walls between them,
//! where no rock stops, grow by a stretch of their own pattern. That changes no fall if the stretch
//! uses up whole laps of the jets, and the shaft is already several stretches deep: a push never
//! swaps two rocks' order across the chamber, so from stretch to stretch a rock can only drift one
//! way, and soon passes through each just as through the last.

use super::tower::{ROCK_HEIGHT, Tower};

/// A rock drifts at most six columns. One more stretch shows it steady, and one is for its height.
const STRETCHES_TO_SETTLE: usize = 6 + 1 + 1;

/// Whether the run that led from `before` to `after`, which have the same phase, goes on forever.
/// `stops` are the rows that stopped its rocks.
pub fn repeats(before: &Tower, after: &Tower, stops: &mut [usize]) -> bool {
    let (old, new) = (before.rows(), after.rows());
    let lowest = stops.iter().copied().fold(before.height, usize::min);
    if new.ends_with(&old[lowest..]) {
        return true;
    }

    stops.sort();
    let gaps = stops.windows(2).map(|pair| pair[0] + 1 + ROCK_HEIGHT..pair[1].min(old.len()));
    let Some(shaft) = gaps.max_by_key(|gap| gap.len()) else {
        return false;
    };
    let growth = new.len() - old.len();
    let mut stretches = (0..=growth)
        .step_by(before.jets.len())
        .take_while(|stretch| STRETCHES_TO_SETTLE * stretch + growth + ROCK_HEIGHT <= shaft.len());
    stretches.any(|stretch| {
        new.ends_with(&old[shaft.start..])
            && new[lowest + growth - stretch..].starts_with(&old[lowest..shaft.end])
    })
}
