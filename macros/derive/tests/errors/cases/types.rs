use aoc_sleigh_macros::*;

#[aoc(day1, part1)]
fn no_generator(numbers: &[u32]) -> usize { numbers.len() }

#[aoc(day1, part2)]
fn no_generator_by_value(numbers: Vec<u32>) -> usize { numbers.len() }

#[aoc_generator(day2)]
fn parse(input: &str) -> Vec<usize> { vec![input.len()] }

#[aoc(day2, part1)]
fn not_marked_raw(input: &str) -> usize { input.len() }

#[aoc(day3, part1)]
fn pair_for_one_part(input: &str) -> (usize, usize) { (input.len(), 0) }

#[aoc(day4)]
fn one_answer_for_both(input: &str) -> usize { input.len() }

aoc_lib! { year = 2022 }
fn main() {}
