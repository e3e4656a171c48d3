//! Tuning Trouble. A window is checked from its end backwards. A repeated letter rules out every
//! window that holds both copies, so the search jumps past the earlier one and skips most letters.

use crate::cpu::vectorised;
use crate::error::{Error, Result};
use crate::scan::Scanner;
use aoc_runner_derive::{aoc, aoc_generator};

const BLOCK: usize = 64;

/// One line of lower-case letters.
pub struct Signal {
    letters: Vec<u8>,
    line: usize,
}

/// Checks the whole signal, although the markers may come early.
#[aoc_generator(day6)]
pub fn parse(input: &str) -> Result<Signal> {
    let mut scanner = Scanner::new(input);
    let letters = scanner.take_long_run(|byte| byte.is_ascii_lowercase());
    if letters.is_empty() || !scanner.is_done() {
        return Err(scanner.expected("a lower-case letter"));
    }
    Ok(Signal { letters: letters.to_vec(), line: scanner.line() })
}

/// How many letters are read until the last 4 all differ.
#[aoc(day6, part1)]
pub fn part1(signal: &Signal) -> Result<usize> {
    marker_end::<4>(signal)
}

/// How many letters are read until the last 14 all differ.
#[aoc(day6, part2)]
pub fn part2(signal: &Signal) -> Result<usize> {
    marker_end::<14>(signal)
}

fn marker_end<const LENGTH: usize>(Signal { letters, line }: &Signal) -> Result<usize> {
    let mut start = vectorised!(first_promising_block(letters));
    while let Some(window) = letters[start..].first_chunk::<LENGTH>() {
        let mut seen = 0_u32;
        let repeat = window.iter().rposition(|letter| {
            let before = seen;
            seen |= 1 << (letter % 32);
            seen == before
        });
        match repeat {
            Some(offset) => start += offset + 1,
            None => return Ok(start + LENGTH),
        }
    }
    Err(Error::on_line(*line, &format!("the signal has no {LENGTH} different letters in a row")))
}

/// Every marker starts with four different letters. Vector code rules out many places at once.
#[inline(always)]
fn first_promising_block(letters: &[u8]) -> usize {
    let differ = |a, b, c, d| (a != b) & (a != c) & (a != d) & (b != c) & (b != d) & (c != d);
    let mut start = 0;
    while let Some(s) = letters[start..].first_chunk::<{ BLOCK + 3 }>()
        && !(0..BLOCK).fold(false, |any, at| any | differ(s[at], s[at + 1], s[at + 2], s[at + 3]))
    {
        start += BLOCK;
    }
    start
}
