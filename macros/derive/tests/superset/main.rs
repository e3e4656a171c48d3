//! Runs what the published macros accept.

extern crate aoc_sleigh_macros as aoc_runner_derive;

mod days;

aoc_runner_derive::aoc_lib! { year = 2022 }
