//! Every form that the published macros lack. `.ci/macros` also shows this file to clippy's
//! pedantic group and to rust-analyzer.

use aoc_runner_derive::{aoc, aoc_generator};
use std::collections::HashMap;
use std::num::ParseIntError;

// Day 1: a generator that borrows, below its solvers.

#[aoc(day1, part1)]
fn entries(records: &[HashMap<&str, &str>]) -> usize {
    records.iter().map(HashMap::len).sum()
}

#[aoc(day1, part2)]
fn colour<'text>(records: &[HashMap<&'text str, &'text str>]) -> Option<&'text str> {
    records.iter().find_map(|record| record.get("colour").copied())
}

#[aoc_generator(day1)]
fn records(input: &str) -> Vec<HashMap<&str, &str>> {
    input
        .lines()
        .map(|line| line.split(' ').filter_map(|it| it.split_once(':')).collect())
        .collect()
}

// Day 2: solvers that change or consume an input that is not `Clone`.

struct Crate(u32);

type Parsed<T> = Result<T, ParseIntError>;

#[aoc_generator(day2)]
fn crates(input: &str) -> Parsed<Vec<Crate>> {
    input.lines().map(|line| line.parse().map(Crate)).collect()
}

#[aoc(day2, part1)]
fn top(stack: &mut Vec<Crate>) -> Option<u32> {
    stack.pop().map(|it| it.0)
}

#[aoc(day2, part1, Slice)]
fn top_by_turning(stack: &mut [Crate]) -> u32 {
    stack.reverse();
    stack[0].0
}

#[aoc(day2, part1, Text)]
fn top_of_text(#[raw] input: &str) -> Parsed<u32> {
    input.lines().last().unwrap_or_default().parse()
}

#[aoc(day2, part2)]
fn total(stack: Vec<Crate>) -> u32 {
    stack.into_iter().map(|it| it.0).sum()
}

// Day 3: parameters, and marks that two attributes share.

#[aoc_generator(day3)]
fn words(input: &str, #[param(" ")] gap: &str) -> Vec<String> {
    input.split(gap).map(str::to_owned).collect()
}

#[aoc(day3, part1)]
fn first_words(#[param(2)] count: usize, words: &[String], #[param("+")] glue: &str) -> String {
    words[..count].join(glue)
}

#[aoc(day3, part1, Bytes)]
#[aoc(day3, part2)]
fn scaled(#[raw] input: &[u8], #[param(10)] scale: usize) -> usize {
    input.len() * scale
}

// Day 4: both parts from one call, with lifetimes named and hidden.

struct Sides<'a> {
    left: &'a str,
    right: &'a str,
}

#[aoc_generator(day4)]
#[allow(clippy::needless_lifetimes, clippy::elidable_lifetime_names)]
fn sides<'input>(input: &'input str) -> Result<Sides<'input>, &'input str> {
    input.split_once('|').map(|(left, right)| Sides { left, right }).ok_or(input)
}

#[aoc(day4)]
fn both<'a>(Sides { left, right }: &Sides<'a>) -> (usize, &'a str) {
    (left.len(), right)
}

#[aoc_generator(day4, both, Lazy)]
fn pieces(input: &str) -> std::str::Split<'_, char> {
    input.split('|')
}

#[aoc(day4, Lazy)]
fn both_lazily(mut pieces: std::str::Split<'_, char>) -> Option<(usize, &str)> {
    Some((pieces.next()?.len(), pieces.next()?))
}

// Day 5: each solver gets the narrowest generator, even a private one in another module.

mod parsing {
    use aoc_runner_derive::aoc_generator;

    #[aoc_generator(day5)]
    fn for_day(_: &str) -> &'static str {
        "day"
    }

    #[aoc_generator(day5, part2)]
    fn for_part(_: &str) -> &'static str {
        "part"
    }

    #[aoc_generator(day5, both, Wide)]
    fn for_name(_: &str) -> &'static str {
        "name"
    }

    #[aoc_generator(day5, part2, Wide)]
    fn for_variant(_: &str) -> &'static str {
        "variant"
    }
}

#[aoc(day5, part1)]
#[aoc(day5, part2)]
#[aoc(day5, part1, Wide)]
#[aoc(day5, part2, Wide)]
#[aoc(day5, part2, Other)]
fn level(level: &str) -> &str {
    level
}

// Day 6: errors that have only `Debug` or `Display`, and an iterator with no name.

#[derive(Debug)]
enum Trouble {
    NoLines,
}

#[aoc_generator(day6)]
fn lines(input: &str) -> impl Iterator<Item = &str> {
    input.lines()
}

#[aoc(day6, part1)]
fn first_length<'a>(lines: &mut impl Iterator<Item = &'a str>) -> Result<usize, Trouble> {
    lines.next().map(str::len).ok_or(Trouble::NoLines)
}

#[aoc(day6, part1, Owned)]
fn longest<'a>(lines: impl Iterator<Item = &'a str>) -> usize {
    lines.map(str::len).max().unwrap_or(0)
}

#[aoc(day6, part2)]
fn number(#[raw] input: &str) -> Result<u8, Box<dyn std::error::Error + Send + Sync>> {
    input.parse().map_err(|_| "no number".into())
}

// Day 7: the text as a `String`.

#[aoc_generator(day7, part1)]
#[allow(clippy::ptr_arg)]
fn halves(input: &String) -> (&str, &str) {
    input.split_at(input.len() / 2)
}

#[aoc(day7, part1)]
fn second_half<'a>(halves: &(&str, &'a str)) -> &'a str {
    halves.1
}

#[aoc_generator(day7, part1, Owned)]
fn owned(input: String) -> Vec<u8> {
    input.into_bytes()
}

#[aoc(day7, part1, Owned)]
fn count<T>(bytes: &[T]) -> usize {
    bytes.len()
}

#[aoc(day7, part2)]
fn exclaimed(mut input: String) -> String {
    input.push('!');
    input
}

#[aoc(day7, part2, Lent)]
#[allow(clippy::ptr_arg)]
fn lent(input: &String) -> &str {
    input
}

// Day 8: an alias is opened for a generic solver that cannot take it whole.

#[aoc_generator(day8)]
fn numbers(input: &str) -> Parsed<Vec<u32>> {
    input.lines().map(str::parse).collect()
}

#[aoc(day8, part1)]
#[allow(clippy::ptr_arg)]
fn many<T>(numbers: &Vec<T>) -> usize {
    numbers.len()
}

// Day 10: several years. That of `aoc_lib!` may be written or not.

#[aoc_generator(2022, day10)]
fn of_2022(_: &str) -> u32 {
    22
}

#[aoc_generator(2023, day10)]
fn of_2023(_: &str) -> u32 {
    23
}

#[aoc(day10, part1)]
#[aoc(2022, day10, part1, Fast)]
#[aoc(2023, day10, part1)]
#[aoc(2023, day10, part1, Fast)]
fn year(year: u32, #[param(2000)] century: u32) -> u32 {
    century + year
}

#[aoc(2015, day10)]
fn without_generator(input: &str) -> (&str, usize) {
    (input, input.len())
}
