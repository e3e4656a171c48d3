//! Rucksack Reorganization. There are 52 kinds of item, so a set of them fits in a `u64`, with a
//! bit for each kind. Intersection is then `&`, and the count of trailing zeros tells which one
//! item remains.

use crate::error::{Error, Result};
use crate::scan::Scanner;
use aoc_runner_derive::{aoc, aoc_generator};

const GROUP_SIZE: usize = 3;

/// Sums of priorities. Rucksacks that do not form groups still have an answer to part 1.
pub struct Priorities {
    misplaced: u64,
    badges: Result<u64>,
}

/// Reads each rucksack as two sets. Both sums cost next to nothing then, and no list is kept.
#[aoc_generator(day3)]
pub fn parse(input: &str) -> Result<Priorities> {
    let mut scanner = Scanner::new(input);
    let mut sums = Priorities { misplaced: 0, badges: Ok(0) };
    let (mut count, mut in_group) = (0, u64::MAX);
    scanner.letter_sets(
        #[inline(always)]
        |line, [left, right]| {
            let fault = |place| {
                Error::on_line(line, &format!("expected exactly one kind of item in {place}"))
            };
            sums.misplaced += sole_priority(left & right).ok_or_else(|| fault("both halves"))?;
            (count, in_group) = (count + 1, in_group & (left | right));
            if count == GROUP_SIZE {
                match (&mut sums.badges, sole_priority(in_group)) {
                    (Ok(sum), Some(badge)) => *sum += badge,
                    (Ok(_), None) => sums.badges = Err(fault("all of the group")),
                    (Err(_), _) => {}
                }
                (count, in_group) = (0, u64::MAX);
            }
            Ok(())
        },
    )?;
    if count > 0 && sums.badges.is_ok() {
        sums.badges = Err(scanner.expected("the rest of a group of three"));
    }
    Ok(sums)
}

/// The priorities of the items that are in both halves of a rucksack.
#[aoc(day3, part1)]
pub fn part1(sums: &Priorities) -> u64 {
    sums.misplaced
}

/// The priorities of the items that all three rucksacks of a group hold.
#[aoc(day3, part2)]
pub fn part2(sums: &Priorities) -> Result<u64> {
    sums.badges.clone()
}

/// Capitals come first in a set, and last in priority.
#[inline]
fn sole_priority(items: u64) -> Option<u64> {
    let bit = u64::from(items.trailing_zeros());
    items.is_power_of_two().then(|| if bit > 32 { bit - 32 } else { bit + 26 })
}
