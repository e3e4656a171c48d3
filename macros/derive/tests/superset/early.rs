//! A variant of day 6, in a file of its own.

#[aoc_runner_derive::aoc(day6, part1, Early)]
fn early(input: &str) -> String {
    input.to_owned()
}
