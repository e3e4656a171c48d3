//! Camp Cleanup. Two ranges relate through their ends alone, so no section is ever listed.

use crate::cpu::vectorised;
use crate::error::Result;
use crate::scan::Scanner;
use aoc_runner_derive::{aoc, aoc_generator};

/// The first and the last section of one elf, and then those of the other.
pub type Pair = [u32; 4];

/// Reads the two ranges of each line.
#[aoc_generator(day4)]
pub fn parse(input: &str) -> Result<Vec<Pair>> {
    let is_ordered = |[a, b, c, d]: Pair| (a <= b) & (c <= d);
    Scanner::new(input).number_lines(b"-,-\n", is_ordered, |scanner| {
        let mut pair = [0; 4];
        for (number, before) in pair.iter_mut().zip(["", "-", ",", "-"]) {
            scanner.literal(before)?;
            *number = scanner.unsigned()?;
        }
        let fault = || scanner.fault("a range on this line ends before it starts");
        is_ordered(pair).then_some(pair).ok_or_else(fault)
    })
}

/// The pairs in which one range contains the other.
#[aoc(day4, part1)]
pub fn part1(pairs: &[Pair]) -> usize {
    count(pairs, |[a, b, c, d]| (a <= c) & (d <= b) | (c <= a) & (b <= d))
}

/// The pairs that overlap: each range starts no later than the other ends.
#[aoc(day4, part2)]
pub fn part2(pairs: &[Pair]) -> usize {
    count(pairs, |[a, b, c, d]| (a <= d) & (c <= b))
}

/// Sums in 32 bits, like the ranges, which makes for better vector code than `Iterator::count`.
fn count(pairs: &[Pair], test: impl Fn(Pair) -> bool) -> usize {
    let passed = pairs.iter().map(|&pair| u32::from(test(pair)));
    vectorised!(passed.fold(0, u32::wrapping_add)) as usize
}
