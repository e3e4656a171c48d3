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
        let pair = match scanner.short_numbers(b"-,-\n") {
            Some([a, b, c, d]) => [Sections { first: a, last: b }, Sections { first: c, last: d }],
            None => [sections(scanner, "")?, sections(scanner, ",")?],
        };
        if pair.iter().any(|sections| sections.last < sections.first) {
            return Err(scanner.fault("a range on this line ends before it starts"));
        }
        Ok(pair)
    })
}

/// The pairs in which one range contains the other.
#[aoc(day4, part1)]
pub fn part1(pairs: &[[Sections; 2]]) -> usize {
    count(pairs, |one, other| one.contains(other) | other.contains(one))
}

/// The pairs that overlap: each range starts no later than the other ends.
#[aoc(day4, part2)]
pub fn part2(pairs: &[[Sections; 2]]) -> usize {
    count(pairs, |one, other| (one.first <= other.last) & (other.first <= one.last))
}

/// Sums in 32 bits, like the ranges, which makes for better vector code than `Iterator::count`.
fn count(pairs: &[[Sections; 2]], test: impl Fn(&Sections, &Sections) -> bool) -> usize {
    pairs.iter().map(|[one, other]| u32::from(test(one, other))).sum::<u32>() as usize
}

#[inline(always)]
fn sections(scanner: &mut Scanner, before: &str) -> Result<Sections> {
    scanner.literal(before)?;
    let first = scanner.unsigned()?;
    scanner.literal("-")?;
    Ok(Sections { first, last: scanner.unsigned()? })
}

impl Sections {
    fn contains(&self, other: &Self) -> bool {
        (self.first <= other.first) & (other.last <= self.last)
    }
}
