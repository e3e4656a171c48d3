//! Advent of Code 2022. Each day is a module that registers its solvers with `aoc-runner`.

mod cpu;
mod divisor;
pub mod error;
mod fast_map;
pub mod grid;
mod scan;

pub mod day1;
pub mod day10;
pub mod day11;
pub mod day12;
pub mod day13;
pub mod day14;
pub mod day15;
pub mod day16;
pub mod day17;
pub mod day18;
pub mod day19;
pub mod day2;
pub mod day20;
pub mod day21;
pub mod day22;
pub mod day23;
pub mod day24;
pub mod day25;
pub mod day3;
pub mod day4;
pub mod day5;
pub mod day6;
pub mod day7;
pub mod day8;
pub mod day9;

aoc_runner_derive::aoc_lib! { year = 2022 }
