//! Camp Cleanup. Two ranges relate through their ends alone, so no section is ever listed.

use crate::cpu::vectorised;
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
    let pair = |[a, b, c, d]: [u32; 4]| {
        (a <= b && c <= d)
            .then_some([Sections { first: a, last: b }, Sections { first: c, last: d }])
    };
    Scanner::new(input).lines_with(b"-,-\n", pair, |scanner| {
        let mut numbers = [0; 4];
        for (number, before) in numbers.iter_mut().zip(["", "-", ",", "-"]) {
            scanner.literal(before)?;
            *number = scanner.unsigned()?;
        }
        pair(numbers).ok_or_else(|| scanner.fault("a range on this line ends before it starts"))
    })
}

/// The pairs in which one range contains the other.
#[aoc(day4, part1)]
pub fn part1(pairs: &[[Sections; 2]]) -> usize {
    let holds = |a: &Sections, b: &Sections| (a.first <= b.first) & (b.last <= a.last);
    count(pairs, |one, other| holds(one, other) | holds(other, one))
}

/// The pairs that overlap: each range starts no later than the other ends.
#[aoc(day4, part2)]
pub fn part2(pairs: &[[Sections; 2]]) -> usize {
    count(pairs, |one, other| (one.first <= other.last) & (other.first <= one.last))
}

/// Sums in 32 bits, like the ranges, which makes for better vector code than `Iterator::count`.
fn count(pairs: &[[Sections; 2]], test: impl Fn(&Sections, &Sections) -> bool) -> usize {
    let passed = pairs.iter().map(|[one, other]| u32::from(test(one, other)));
    vectorised!(passed.fold(0, u32::wrapping_add)) as usize
}
