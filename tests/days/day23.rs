//! The rounds themselves are compared with a naive twin inside the module, for each back end.

use crate::support::{assert_robust, example};
use aoc_2022::day23::{parse, part1, part2};
use aoc_2022::error::Result;

fn solve(input: &str) -> Result<(usize, usize)> {
    let scan = parse(input)?;
    Ok((part1(&scan), part2(&scan)?))
}

#[test]
fn solves_the_example() {
    assert_eq!(solve(&example(23)), Ok((64, 15)));
    assert_robust(&example(23), solve);
}

#[test]
fn elves_that_stand_apart_never_move() {
    assert_eq!(solve("#"), Ok((0, 1)));
    assert_eq!(solve(&format!("#{}#", ".".repeat(1000))), Ok((1000, 1)));
}

#[test]
fn empty_ground_changes_nothing() {
    let rows = example(23).lines().map(|row| format!("{row:.<300}\n")).collect::<String>();
    assert_eq!(solve(&(format!("{:.<300}\n", "").repeat(40) + &rows)), solve(&example(23)));
}

#[test]
fn needs_an_elf() {
    assert_eq!(solve("..\n..\n").unwrap_err().line(), 2);
}
