use aoc_sleigh_macros::*;

#[aoc(day1, part1)]
fn one(input: &str) -> usize { input.len() }

#[aoc(2022, day1, part1)]
fn other(input: &str) -> usize { input.len() }

#[aoc(day2, part1, Fast)]
fn fast(input: &str) -> usize { input.len() }

#[aoc(day2, part1, Fast)]
fn faster(input: &str) -> usize { input.len() }

#[aoc_generator(day3)]
fn parse(input: &str) -> usize { input.len() }

#[aoc_generator(day3)]
fn parse_again(input: &str) -> usize { input.len() }

aoc_lib! { year = 2022 }
fn main() {}
