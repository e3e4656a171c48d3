//! Grove Positioning System. Moving a number in a plain list shifts thousands of others. But all
//! that matters is each number's place. The circle is cut into blocks, and a place is the start of
//! a block plus a rank in it. A move changes only the starts, and the ranks of two blocks.
//!
//! Take `c a d | b e`, whose blocks start at 0 and 3, and let `a` go two steps on:
//!
//! 1. `a` has rank 1 in the first block, so it goes from place 1 to place 3.
//! 2. Take it out. The higher ranks in its block lose 1, and so do the starts after it: 0 and 2.
//! 3. The last start up to 3 is 2, so `a` gets rank 1 in the second block. The ranks from 1 up gain
//!    1, as any later start would. That makes `c d | b a e`.
//!
//! When a block is full, all the numbers are dealt out evenly again.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod circle;

use crate::cpu::{BackEnd, vectorised};
use crate::divisor::Divisor;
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
    // A number that moves is out of the circle, so a lap is one step shorter than the list.
    let lap = Divisor::new(length as u64 - 1);
    // Whole laps change no move, and so many leave no number negative.
    let laps = u64::from(i32::MIN.unsigned_abs()).next_multiple_of(lap.value);
    let factor = lap.remainder(key.unsigned_abs());
    let step = |&number: &i32| lap.remainder(laps.wrapping_add_signed(number.into()) * factor);
    let steps = Vec::from_iter(file.numbers.iter().map(|number| step(number) as u32));
    let places = mix(&steps, rounds);
    let coordinate = |offset: usize| {
        let place = ((places[file.zero] as usize + offset) % length) as u32;
        let id = places.iter().position(|&other| other == place).expect("every place is taken");
        i64::from(file.numbers[id]) * key
    };
    [1000, 2000, 3000].into_iter().map(coordinate).sum()
}

/// See [`circle::mix`].
fn mix(steps: &[u32], rounds: usize) -> Vec<u32> {
    let blocks = steps.len().div_ceil(circle::DEALT).next_power_of_two();
    match BackEnd::fastest() {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: the variant proves that the processor has the features that this needs.
        BackEnd::Avx2(_) if blocks <= circle::USUAL_BLOCKS => unsafe { avx2::mix(steps, rounds) },
        _ => vectorised!(circle::mix(&mut vec![0; blocks], circle::shift, steps, rounds)),
    }
}
