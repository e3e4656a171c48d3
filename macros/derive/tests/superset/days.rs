//! The odd corners of what the published macros accept. `.ci/macros` runs this file with those too,
//! so the answers that it expects are theirs.

// Two of these corners get a warning from our macros, which `errors/cases/doubts.rs` pins.
#![allow(deprecated)]

use aoc_runner::{ArcStr, Runner};
use aoc_runner_derive::{aoc, aoc_generator};
use std::cell::{Ref, RefCell};
use std::fmt::Debug;
use std::ops::Deref;

// A variant above the generator gets the text, even if the output would fit.
#[aoc(day1, part1, Above)]
fn above(input: &[u8]) -> u8 {
    input[0]
}

#[aoc_generator(day1)]
fn digits(input: &[u8]) -> Vec<u8> {
    input.iter().map(|digit| digit - b'0').collect()
}

#[aoc(day1, part1)]
#[aoc(day1, part1, Below)]
fn below(digits: &[u8]) -> u8 {
    digits[0]
}

// The argument is an alias of a reference, and the name is a keyword, which counts as none.
type Digits<'a> = &'a [u8];

#[aoc(day1, part2, loop)]
fn input(digits: Digits<'_>) -> usize {
    digits.len()
}

// An alias of `Option` is not opened for a solver that takes it whole.
struct Node(Chain);
type Chain = Option<Box<Node>>;

#[aoc_generator(day02)]
fn chain(input: &str) -> Chain {
    input.chars().fold(None, |rest, _| Some(Box::new(Node(rest))))
}

#[aoc(day2 part1 "passed over")]
fn length(chain: &Chain) -> usize {
    chain.as_ref().map_or(0, |node| 1 + length(&node.0))
}

#[aoc(day2, part2)]
fn is_empty(chain: &Chain) -> std::io::Result<bool> {
    Ok(chain.is_none())
}

// A word that is no part stands for the whole day, and a wrapper coerces to what it holds.
struct Shouted(String);

impl Deref for Shouted {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

#[aoc_generator(day3, Loud)]
fn shout(input: &str) -> Shouted {
    Shouted(input.to_uppercase())
}

#[aoc(day3, part1)]
#[aoc(day3, part1, Coerced)]
fn echo(text: &str) -> String {
    text.to_owned()
}

// Generic solvers are lent the input.
trait Size {
    fn size(&self) -> usize;
}

struct Sack(usize);

impl Size for &Sack {
    fn size(&self) -> usize {
        self.0
    }
}

#[aoc_generator(day4)]
fn sack(input: &ArcStr) -> Option<Sack> {
    Some(Sack(std::borrow::Borrow::<str>::borrow(input).len()))
}

#[aoc(day4, part1)]
fn by_impl(sack: impl Size) -> usize {
    sack.size()
}

#[aoc(day4, part2)]
fn by_bound<S, F: Fn(u8) -> u8>(sack: S) -> usize
where
    S: Size + Tagged<F>,
{
    sack.size() + 1
}

trait Tagged<F> {}
impl Tagged<fn(u8) -> u8> for &Sack {}

// A generator that returns a reference lends what it points to.
#[aoc_generator(day5)]
fn leaked(input: &str) -> &'static Vec<u8> {
    Box::leak(Box::new(input.into()))
}

#[aoc(day5, part1)]
const fn count(bytes: &[u8]) -> usize {
    bytes.len()
}

// A variant in a file that comes before the generator's gets the text.
#[path = "early.rs"]
mod early;

#[aoc_generator(day6)]
fn numbers(input: &str) -> Vec<u32> {
    input.chars().filter_map(|digit| digit.to_digit(10)).collect()
}

#[aoc(day6, part1)]
fn sum(numbers: &[u32]) -> u32 {
    numbers.iter().sum()
}

// Solvers that `macro_rules!` writes.
macro_rules! solvers {
    ($day:ident, $visibility:vis $name:ident, $input:ty, $output:ty, $body:block, $item:item) => {
        #[aoc($day, part1)]
        $visibility fn $name(_: $input) -> $output $body

        #[aoc($day, part2)]
        $item
    };
}

solvers!(day7, pub(crate) seven, &str, u8, { 7 }, fn text(input: &str) -> String { input.into() });

// Names that the prelude has too.
mod shadows {
    #![allow(dead_code)]

    struct Vec;
    trait Clone {}
    enum Option {}

    #[aoc_runner_derive::aoc(day8, part1)]
    fn shadowed(input: &std::primitive::str) -> usize {
        input.len()
    }
}

// `RefCell` has a `borrow` of its own.
#[aoc_generator(day9)]
fn cell(input: &str) -> Option<RefCell<Vec<u8>>> {
    Some(RefCell::new(input.into()))
}

#[aoc(day9, part1)]
#[aoc(day9, part1, Guarded)]
fn guarded(bytes: Ref<Vec<u8>>) -> usize {
    bytes.len()
}

// Nor is an alias opened for a generic solver that can take it whole.
type Maybe<T> = Option<T>;

#[aoc_generator(day10)]
fn maybe(input: &str) -> Maybe<usize> {
    Some(input.len())
}

#[aoc(day10, part1)]
fn by_reference(length: &impl Debug) -> String {
    format!("{length:?}")
}

#[aoc(day10, part1, Bound)]
fn by_name<T: Debug>(length: &T) -> String {
    format!("{length:?}")
}

#[aoc(day10, part1, Spelled)]
fn spelled<T: Debug>(length: &Option<T>) -> String {
    format!("{length:?}")
}

#[aoc(day10, part1, Aliased)]
fn aliased<T: Debug>(length: &Maybe<T>) -> String {
    format!("{length:?}")
}

#[aoc(day10, part1, Value)]
fn by_value(length: impl Debug) -> String {
    format!("{length:?}")
}

// Under its own name it is opened, once.
#[aoc_generator(day11)]
fn twice(input: &str) -> Option<Option<usize>> {
    Some(Some(input.len()))
}

#[aoc(day11, part1)]
fn once<T: Debug>(length: &Option<T>) -> String {
    format!("{length:?}")
}

// Names that an expansion might use, and lints that it might allow.
#[forbid(unknown_lints, non_snake_case, unused_macros)]
mod crowded {
    #![allow(dead_code, clippy::upper_case_acronyms)]

    use aoc_runner_derive::{aoc, aoc_generator};

    trait Everywhere: Sized {
        const GENERATOR: u8 = 0;
        fn open(self) {}
        fn describe(self) {}
        fn prepare(self) {}
        fn input(self) {}
        fn read(self) {}
    }

    impl<T> Everywhere for T {}

    pub struct PART(usize);

    #[aoc_generator(day12)]
    #[aoc_generator(day12, both, Wide)]
    fn parse(input: &str) -> Result<PART, String> {
        Ok(PART(input.len()))
    }

    #[aoc(day12, part1)]
    #[aoc(day12, part1, Wide)]
    fn length(part: &PART) -> Option<usize> {
        Some(part.0)
    }
}

#[aoc(day13, part1)]
fn shared(input: &std::sync::Arc<str>) -> usize {
    input.len()
}

#[test]
fn every_corner_has_the_published_answer() {
    use crate::*;
    type Start = fn(ArcStr) -> Result<Box<dyn Runner>, Box<dyn std::error::Error>>;

    let cases: [(Start, &str); 26] = [
        (Factory::day1_part1_above, "49"),
        (<Factory as Day1Part1>::day1_part1, "1"),
        (Factory::day1_part1_below, "1"),
        (<Factory as Day1Part2>::day1_part2, "3"),
        (<Factory as Day2Part1>::day2_part1, "3"),
        (<Factory as Day2Part2>::day2_part2, "false"),
        (<Factory as Day3Part1>::day3_part1, "12A"),
        (Factory::day3_part1_coerced, "12A"),
        (<Factory as Day4Part1>::day4_part1, "3"),
        (<Factory as Day4Part2>::day4_part2, "4"),
        (<Factory as Day5Part1>::day5_part1, "3"),
        (<Factory as Day6Part1>::day6_part1, "3"),
        (Factory::day6_part1_early, "12a"),
        (<Factory as Day7Part1>::day7_part1, "7"),
        (<Factory as Day7Part2>::day7_part2, "12a"),
        (<Factory as Day8Part1>::day8_part1, "3"),
        (<Factory as Day9Part1>::day9_part1, "3"),
        (Factory::day9_part1_guarded, "3"),
        (<Factory as Day10Part1>::day10_part1, "Some(3)"),
        (Factory::day10_part1_bound, "Some(3)"),
        (Factory::day10_part1_spelled, "Some(3)"),
        (Factory::day10_part1_aliased, "Some(3)"),
        (Factory::day10_part1_value, "Some(3)"),
        (<Factory as Day11Part1>::day11_part1, "Some(3)"),
        (Factory::day12_part1_wide, "3"),
        (<Factory as Day13Part1>::day13_part1, "3"),
    ];
    for (at, (start, expected)) in cases.into_iter().enumerate() {
        assert_eq!(start(ArcStr::from("12a\n")).unwrap().run().to_string(), expected, "case {at}");
    }
    assert_eq!(YEAR, 2022);
    let _: Factory = Factory();
}
