//! Rucksack Reorganization. There are 52 kinds of item, so a set of them fits in a `u64`, with
//! each kind at the bit of its priority. Intersection is then `&`, and the priority of the one
//! item that remains is the count of trailing zeros.

use crate::error::Result;
use crate::scan::Scanner;
use aoc_runner_derive::{aoc, aoc_generator};

const GROUP_SIZE: usize = 3;

/// No item has priority 0, so that bit marks a byte that is not an item.
const NOT_AN_ITEM: u64 = 1;

/// The set that holds just the item with a given byte.
const ITEM_SETS: [u64; 256] = {
    let mut sets = [NOT_AN_ITEM; 256];
    let mut letter = 0;
    while letter < 26 {
        sets[b'a' as usize + letter] = 1 << (1 + letter);
        sets[b'A' as usize + letter] = 1 << (27 + letter);
        letter += 1;
    }
    sets
};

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
    while count == 0 || !scanner.is_done() {
        count += 1;
        let (left, right) = compartments(&mut scanner)?;
        sums.misplaced += sole_priority(left & right)
            .ok_or_else(|| scanner.fault("expected exactly one kind of item in both halves"))?;
        in_group &= left | right;
        if count % GROUP_SIZE == 0 {
            if let Ok(sum) = sums.badges {
                sums.badges = sole_priority(in_group).map(|badge| sum + badge).ok_or_else(|| {
                    scanner.fault("expected exactly one kind of item in all of the group")
                });
            }
            in_group = u64::MAX;
        }
        scanner.end_line()?;
    }
    if count % GROUP_SIZE != 0 && sums.badges.is_ok() {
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

/// The sets of items in the two halves of a line.
fn compartments(scanner: &mut Scanner) -> Result<(u64, u64)> {
    let mut line_start = scanner.clone();
    let items = scanner.take_line();
    let (front, back) = items.split_at(items.len() / 2);
    let (mut left, mut right) = (0, 0);
    for (&in_front, &in_back) in front.iter().zip(back) {
        left |= ITEM_SETS[usize::from(in_front)];
        right |= ITEM_SETS[usize::from(in_back)];
    }
    if items.is_empty() || front.len() != back.len() || (left | right) & NOT_AN_ITEM != 0 {
        line_start.take_while(|byte| byte.is_ascii_alphabetic());
        return Err(line_start.expected("an even number of letters"));
    }
    Ok((left, right))
}

fn sole_priority(items: u64) -> Option<u64> {
    items.is_power_of_two().then(|| u64::from(items.trailing_zeros()))
}
