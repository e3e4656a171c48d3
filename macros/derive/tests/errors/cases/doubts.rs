#![deny(deprecated)]

use aoc_sleigh_macros::*;

#[aoc(day1, part1, Above)]
fn above(input: &str) -> usize { input.len() }

#[aoc_generator(day1, part3)]
fn parse(input: &str) -> String { input.to_lowercase() }

aoc_lib! { year = 2022 }
fn main() {}
