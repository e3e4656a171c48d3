//! Blizzard Basin. All the tiles where the expedition could be are tracked at once, a bit for each.
//! Every minute that set spreads by one step and loses the tiles under blizzards. The blizzards of
//! one direction move as a block, so their places are the first ones, read at an offset.
//!
//! The entrance and the exit are safe places to wait. So arriving early never hurts, and the three
//! trips of part 2 can be planned one after the other.

mod trip;
mod valley;

pub use valley::Valley;

use crate::cpu::BackEnd;
use crate::error::Result;
use aoc_runner_derive::{aoc, aoc_generator};

/// Reads the map.
#[aoc_generator(day24)]
pub fn parse(input: &str) -> Result<Valley> {
    Valley::parse(input)
}

/// The minutes to reach the exit.
#[aoc(day24, part1)]
pub fn part1(valley: &Valley) -> Result<usize> {
    travel(valley, 1)
}

/// The minutes to reach the exit, go back to the entrance, and reach the exit again.
#[aoc(day24, part2)]
pub fn part2(valley: &Valley) -> Result<usize> {
    travel(valley, 3)
}

/// The minute at which the last of the `trips` ends.
fn travel(valley: &Valley, trips: usize) -> Result<usize> {
    let ends = [(valley.entrance, 0), (valley.exit, valley.height - 1)];
    (0..trips).try_fold(0, |minute, trip| {
        BackEnd::fastest().run(
            #[inline(always)]
            || valley.cross(ends[trip % 2], ends[1 - trip % 2], minute),
        )
    })
}
