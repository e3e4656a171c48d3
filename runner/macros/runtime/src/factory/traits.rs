//! The trait that aoc-runner names after each part. `aoc_lib!` puts them in the crate's root.

use super::{runner, Boxed, Solves};
use crate::text::ArcStr;

macro_rules! traits {
    ($($day:literal: $($part:literal $name:ident $function:ident),*;)*) => {$($(
        pub trait $name {
            fn $function(input: ArcStr) -> Boxed;
        }

        impl<Factory: Solves<$day, $part> + 'static> $name for Factory {
            fn $function(input: ArcStr) -> Boxed {
                runner::<Factory, $day, $part, 0>(input)
            }
        }
    )*)*};
}

traits! {
    1: 1 Day1Part1 day1_part1, 2 Day1Part2 day1_part2;
    2: 1 Day2Part1 day2_part1, 2 Day2Part2 day2_part2;
    3: 1 Day3Part1 day3_part1, 2 Day3Part2 day3_part2;
    4: 1 Day4Part1 day4_part1, 2 Day4Part2 day4_part2;
    5: 1 Day5Part1 day5_part1, 2 Day5Part2 day5_part2;
    6: 1 Day6Part1 day6_part1, 2 Day6Part2 day6_part2;
    7: 1 Day7Part1 day7_part1, 2 Day7Part2 day7_part2;
    8: 1 Day8Part1 day8_part1, 2 Day8Part2 day8_part2;
    9: 1 Day9Part1 day9_part1, 2 Day9Part2 day9_part2;
    10: 1 Day10Part1 day10_part1, 2 Day10Part2 day10_part2;
    11: 1 Day11Part1 day11_part1, 2 Day11Part2 day11_part2;
    12: 1 Day12Part1 day12_part1, 2 Day12Part2 day12_part2;
    13: 1 Day13Part1 day13_part1, 2 Day13Part2 day13_part2;
    14: 1 Day14Part1 day14_part1, 2 Day14Part2 day14_part2;
    15: 1 Day15Part1 day15_part1, 2 Day15Part2 day15_part2;
    16: 1 Day16Part1 day16_part1, 2 Day16Part2 day16_part2;
    17: 1 Day17Part1 day17_part1, 2 Day17Part2 day17_part2;
    18: 1 Day18Part1 day18_part1, 2 Day18Part2 day18_part2;
    19: 1 Day19Part1 day19_part1, 2 Day19Part2 day19_part2;
    20: 1 Day20Part1 day20_part1, 2 Day20Part2 day20_part2;
    21: 1 Day21Part1 day21_part1, 2 Day21Part2 day21_part2;
    22: 1 Day22Part1 day22_part1, 2 Day22Part2 day22_part2;
    23: 1 Day23Part1 day23_part1, 2 Day23Part2 day23_part2;
    24: 1 Day24Part1 day24_part1, 2 Day24Part2 day24_part2;
    25: 1 Day25Part1 day25_part1, 2 Day25Part2 day25_part2;
}
