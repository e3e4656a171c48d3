//! Rock Paper Scissors. With the shapes numbered 0, 1 and 2, each beats the one before it.

use aoc_runner_derive::{aoc, aoc_generator};

/// Each round as two numbers from 0 to 2.
#[aoc_generator(day2)]
fn parse(input: &str) -> Result<Vec<(u8, u8)>, String> {
    let lines = (1..).zip(input.lines());
    let rounds = lines.filter(|(_, line)| !line.trim().is_empty());
    rounds.map(|(number, line)| round(number, line)).collect()
}

fn round(number: usize, line: &str) -> Result<(u8, u8), String> {
    let letters = line.bytes().filter(|byte| !b" \t,;".contains(byte));
    match letters.collect::<Vec<_>>().to_ascii_uppercase()[..] {
        [them @ b'A'..=b'C', me @ b'X'..=b'Z'] => Ok((them - b'A', me - b'X')),
        _ => Err(format!("line {number}: expected A, B or C, then X, Y or Z")),
    }
}

fn score(them: u8, me: u8) -> u64 {
    let outcome = (4 + me - them) % 3;
    u64::from(me + 1 + 3 * outcome)
}

/// The second column is your shape.
#[aoc(day2, part1)]
fn part1(rounds: &[(u8, u8)]) -> u64 {
    rounds.iter().map(|&(them, me)| score(them, me)).sum()
}

/// The second column is the outcome that you need.
#[aoc(day2, part2)]
fn part2(rounds: &[(u8, u8)]) -> u64 {
    let play = |&(them, outcome): &(u8, u8)| score(them, (them + outcome + 2) % 3);
    rounds.iter().map(play).sum()
}
