use aoc_sleigh_macros::*;

#[aoc(day26, part1)]
fn late(input: &str) -> usize { input.len() }

#[aoc]
fn bare(input: &str) -> usize { input.len() }

#[aoc_generator(1)]
fn number(input: &str) -> usize { input.len() }

#[aoc(day1, part3)]
fn third(input: &str) -> usize { input.len() }

#[aoc(day1, 2)]
fn second(input: &str) -> usize { input.len() }

#[aoc(day1, Fast, part1)]
fn swapped(input: &str) -> usize { input.len() }

#[aoc(day1, part1)]
struct NoFunction;

#[aoc(23, day1, part1)]
fn short(input: &str) -> usize { input.len() }

aoc_lib! { year = "2022" }

aoc_lib! { year = 2022 }
fn main() {}
