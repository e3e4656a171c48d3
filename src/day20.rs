//! Grove Positioning System. Moving a number in a plain list shifts thousands of others. Cut into
//! short blocks, the list needs a shift in just two of them, and an update of where the blocks
//! start. Those are short runs of small integers, which suits vector instructions.
//!
//! The list holds ids, the numbers' places in the input, so equal numbers are not confused.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

use crate::error::Result;
use crate::scan::Scanner;
use aoc_runner_derive::{aoc, aoc_generator};

/// Three 32-bit numbers times this key still fit in an `i64`.
const DECRYPTION_KEY: i64 = 811_589_153;

/// The encrypted numbers, of which exactly one is zero.
pub struct File {
    numbers: Vec<i32>,
    zero: usize,
}

/// Reads a number from each line.
#[aoc_generator(day20)]
pub fn parse(input: &str) -> Result<File> {
    let mut scanner = Scanner::new(input);
    let mut numbers = Vec::with_capacity(input.len() / 4);
    let mut zero = None;
    while numbers.is_empty() || !scanner.is_done() {
        let number = scanner.signed()?;
        if number == 0 && zero.replace(numbers.len()).is_some() {
            return Err(scanner.fault("a second 0 makes the coordinates ambiguous"));
        }
        numbers.push(number);
        scanner.end_line()?;
    }
    let zero = zero.ok_or_else(|| scanner.fault("none of the numbers is 0"))?;
    Ok(File { numbers, zero })
}

/// The sum of the coordinates after one round of mixing.
#[aoc(day20, part1)]
pub fn part1(file: &File) -> i64 {
    coordinates(file, 1, 1)
}

/// The sum of the coordinates after ten rounds with the key.
#[aoc(day20, part2)]
pub fn part2(file: &File) -> i64 {
    coordinates(file, DECRYPTION_KEY, 10)
}

fn coordinates(file: &File, key: i64, rounds: usize) -> i64 {
    let length = file.numbers.len();
    if length == 1 {
        return 0;
    }
    let value = |id: usize| i64::from(file.numbers[id]) * key;
    // A number that moves is out of the circle, so a lap is one step shorter than the list.
    let lap = length as i64 - 1;
    let steps: Vec<usize> = (0..length).map(|id| value(id).rem_euclid(lap) as usize).collect();
    let order = mix(&steps, rounds);
    let zero = order.iter().position(|&id| id == file.zero).expect("mixing loses no id");
    [1000, 2000, 3000].into_iter().map(|offset| value(order[(zero + offset) % length])).sum()
}

/// The order of two or more ids after each has moved forward by its `steps`, less than a lap, in
/// each round.
fn mix(steps: &[usize], rounds: usize) -> Vec<usize> {
    #[cfg(target_arch = "x86_64")]
    if let Some(order) = avx2::mix(steps, rounds) {
        return order;
    }
    portable::mix(steps, rounds)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::{RngAlgorithm, TestRng};

    fn naive_mix(steps: &[usize], rounds: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..steps.len()).collect();
        for id in (0..rounds).flat_map(|_| 0..steps.len()) {
            let from = order.iter().position(|&other| other == id).unwrap();
            order.remove(from);
            order.insert((from + steps[id]) % order.len(), id);
        }
        order
    }

    fn assert_back_ends_agree(steps: &[usize], rounds: usize) {
        let (expected, length) = (naive_mix(steps, rounds), steps.len());
        assert!(portable::mix(steps, rounds) == expected, "portable, {length} ids");
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            let expected = (length <= avx2::MAX_LENGTH).then_some(expected);
            assert!(avx2::mix(steps, rounds) == expected, "AVX2, {length} ids");
        }
    }

    #[test]
    fn back_ends_agree_with_a_plain_list() {
        let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
        // The last two lie on either side of the most that the AVX2 list holds.
        for length in (2..140).chain([255, 256, 257, 1000, 6144, 6145]) {
            let steps: Vec<usize> =
                (0..length).map(|_| random.next_u32() as usize % (length - 1)).collect();
            assert_back_ends_agree(&steps, 2);
        }
    }

    #[test]
    fn back_ends_survive_every_id_landing_in_one_place() {
        let lap = 999;
        for place in [0, 500, lap - 1] {
            let steps: Vec<usize> = (0..=lap).map(|id| (place + lap - id % lap) % lap).collect();
            assert_back_ends_agree(&steps, 2);
        }
    }
}
