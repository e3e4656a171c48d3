//! Grove Positioning System. Moving a number in a plain list shifts thousands of others. But those
//! that stand still keep their order, so many moves can be worked out before the list is touched.
//!
//! Take the list `c a d b e`, and a batch in which `a` goes two steps on and then `b` goes one:
//!
//! 1. Take the batch out. That leaves `c d e`, and the places `a: 1` and `b: 3`.
//! 2. Play the moves on those places alone. `a` goes to 3, which pushes `b` back to 2. Then `b`
//!    goes to 3, which pushes `a` back to 2.
//! 3. Put the batch back, and let the others fill the gaps in order: `c d a b e`.
//!
//! The list holds ids, the numbers' places in the input, so equal numbers are not confused.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

use crate::cpu::BackEnd;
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
    let order = mix(BackEnd::fastest(), &steps, rounds);
    let zero = order.iter().position(|&id| id == file.zero).expect("mixing loses no id");
    [1000, 2000, 3000].into_iter().map(|offset| value(order[(zero + offset) % length])).sum()
}

/// The order of two or more ids after each has moved forward by its `steps`, less than a lap, in
/// each round.
fn mix(back_end: BackEnd, steps: &[usize], rounds: usize) -> Vec<usize> {
    match back_end {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: the variant proves that the processor has the features that this needs.
        BackEnd::Avx2(_) if steps.len() <= avx2::MAX_LENGTH => unsafe { avx2::mix(steps, rounds) },
        _ => portable::mix(steps, rounds),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The day's other tests hold the fastest back end to a plain list.
    #[test]
    fn back_ends_agree() {
        for length in (2..140).chain([255, 256, 257, 1000, 32_767]) {
            let steps = Vec::from_iter((0..length).map(|id| (id * id / 3 + 7 * id) % (length - 1)));
            let orders = [BackEnd::Portable, BackEnd::fastest()].map(|end| mix(end, &steps, 2));
            assert!(orders[0] == orders[1], "{length} ids");
        }
    }
}
