//! Calorie Counting. Only the three largest totals matter, so one pass keeps those and no list.

use crate::error::Result;
use crate::scan::Scanner;
use aoc_runner_derive::{aoc, aoc_generator};

/// The largest totals, from the highest down. With fewer than three elves the rest are zero.
pub struct Podium([u64; 3]);

/// Sums each group of lines.
#[aoc_generator(day1)]
pub fn parse(input: &str) -> Result<Podium> {
    let mut best = [0; 3];
    Scanner::new(input).paragraph_sums(|mut total| {
        for place in &mut best {
            (*place, total) = (total.max(*place), total.min(*place));
        }
    })?;
    Ok(Podium(best))
}

/// The largest total.
#[aoc(day1, part1)]
pub fn part1(podium: &Podium) -> u64 {
    podium.0[0]
}

/// The sum of the three largest totals.
#[aoc(day1, part2)]
pub fn part2(podium: &Podium) -> u64 {
    podium.0.iter().sum()
}
