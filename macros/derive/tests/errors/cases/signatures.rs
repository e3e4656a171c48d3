use aoc_sleigh_macros::*;

#[aoc(day1, part1)]
fn nothing(_input: &str) {}

#[aoc(day2, part1)]
fn no_input() -> u8 { 1 }

#[aoc(day3, part1)]
fn two_inputs(input: &str, size: usize) -> usize { input.len() + size }

#[aoc(day4, part1)]
fn no_value(input: &str, #[param] size: usize) -> usize { input.len() + size }

#[aoc(day5, part1)]
async fn later(input: &str) -> usize { input.len() }

#[aoc(day6, part1)]
fn locked<'a>(words: &'a mut Vec<&'a str>) -> usize { words.len() }

aoc_lib! { year = 2022 }
fn main() {}
