//! Tuning Trouble. A window is checked from its end backwards. A repeated letter rules out every
//! window that holds both copies, so the search jumps past the earlier one and skips most letters.

use crate::error::{Error, Result};
use crate::scan::Scanner;
use aoc_runner_derive::{aoc, aoc_generator};

/// One line of lower-case letters.
pub struct Signal {
    letters: Vec<u8>,
    line: usize,
}

/// Checks the whole signal, although the markers may come early.
#[aoc_generator(day6)]
pub fn parse(input: &str) -> Result<Signal> {
    let mut scanner = Scanner::new(input);
    let letters = scanner.take_run(|byte| byte.is_ascii_lowercase());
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
    let mut start = 0;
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
