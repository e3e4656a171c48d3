//! Camp Cleanup. Two ranges relate through their ends alone, so no section is ever listed.

use crate::error::Result;
use crate::scan::Scanner;
use aoc_runner_derive::{aoc, aoc_generator};

/// The sections from `first` to `last`, both included.
pub struct Sections {
    first: u32,
    last: u32,
}

/// Reads the two ranges of each line.
#[aoc_generator(day4)]
pub fn parse(input: &str) -> Result<Vec<[Sections; 2]>> {
    Scanner::new(input).lines(|scanner| {
        let one = sections(scanner)?;
        scanner.literal(",")?;
        Ok([one, sections(scanner)?])
    })
}

/// The pairs in which one range contains the other.
#[aoc(day4, part1)]
pub fn part1(pairs: &[[Sections; 2]]) -> usize {
    pairs.iter().filter(|[one, other]| one.contains(other) | other.contains(one)).count()
}

/// The pairs that overlap: each range starts no later than the other ends.
#[aoc(day4, part2)]
pub fn part2(pairs: &[[Sections; 2]]) -> usize {
    pairs
        .iter()
        .filter(|[one, other]| (one.first <= other.last) & (other.first <= one.last))
        .count()
}

#[inline(always)]
fn sections(scanner: &mut Scanner) -> Result<Sections> {
    let first = scanner.unsigned()?;
    scanner.literal("-")?;
    let last = scanner.unsigned()?;
    if last < first {
        return Err(scanner.fault("this range ends before it starts"));
    }
    Ok(Sections { first, last })
}

impl Sections {
    fn contains(&self, other: &Self) -> bool {
        (self.first <= other.first) & (other.last <= self.last)
    }
}
