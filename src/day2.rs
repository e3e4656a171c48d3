//! Rock Paper Scissors. There are only nine different rounds, so a score is one table look-up.
//!
//! Four variants solve both parts. From the plainest to the fastest:
//!
//! - [`rules`] states the game with enums and branches. Every table is derived from it.
//! - [`table`] decodes the rounds first and then looks their scores up.
//! - [`modular`] replaces the rules with arithmetic modulo 3.
//! - The default, here, does not parse. A guide as the site serves it is a run of four-byte
//!   records, which a kernel checks and scores in place. Whatever the kernels do not recognise
//!   goes to the tolerant parser that the other variants use, so all four accept the same text
//!   and report the same errors.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod guide;
pub mod modular;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
pub mod rules;
mod scores;
pub mod table;
#[cfg(test)]
mod tests;

use crate::cpu::BackEnd;
use crate::error::Result;
use aoc_runner_derive::aoc;
use scores::Scores;

/// The total score when the second column is your shape.
#[aoc(day2, part1)]
pub fn part1(input: &str) -> Result<u64> {
    total(input, &Scores::BY_SHAPE, fastest_kernel)
}

/// The total score when the second column is the outcome.
#[aoc(day2, part2)]
pub fn part2(input: &str) -> Result<u64> {
    total(input, &Scores::BY_OUTCOME, fastest_kernel)
}

/// The whole records at the start of a text that a kernel has checked.
#[derive(Default)]
struct Prefix {
    length: usize,
    score: u64,
}

/// Lets `kernel` score as much as it can, and the tolerant parser the rest.
fn total(input: &str, scores: &Scores, kernel: impl Fn(&[u8], &Scores) -> Prefix) -> Result<u64> {
    let Prefix { length, mut score } = kernel(input.as_bytes(), scores);
    guide::read_from(input, length, |theirs, column| score += scores.get(theirs, column))?;
    Ok(score)
}

fn fastest_kernel(text: &[u8], scores: &Scores) -> Prefix {
    kernel(BackEnd::fastest(), text, scores)
}

/// Scores records up to the first that is irregular or incomplete: in blocks, and then one by one.
fn kernel(back_end: BackEnd, text: &[u8], scores: &Scores) -> Prefix {
    let blocks = match back_end {
        BackEnd::Portable => Prefix::default(),
        #[cfg(target_arch = "x86_64")]
        // SAFETY: the variant proves that the processor has AVX2.
        BackEnd::Avx2(_) => unsafe { avx2::score(text, scores) },
        #[cfg(target_arch = "aarch64")]
        // SAFETY: the variant proves that the processor has NEON.
        BackEnd::Neon(_) => unsafe { neon::score(text, scores) },
    };
    let rest = portable::score(&text[blocks.length..], scores);
    Prefix { length: blocks.length + rest.length, score: blocks.score + rest.score }
}
