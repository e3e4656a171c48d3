use aoc_sleigh_macros::*;

#[aoc(day1, part1)]
fn one(input: &str) -> usize { input.len() }

fn main() {}
