use crate::support::{assert_robust, error_line, example};
use aoc_2022::day12::{parse, part1, part2};
use aoc_2022::error::Result;

fn solve(input: &str) -> Result<(usize, usize)> {
    parse(input).and_then(|hill| Ok((part1(&hill)?, part2(&hill)?)))
}

#[test]
fn solves_the_example() {
    assert_eq!(solve(&example(12)), Ok((29, 27)));
    assert_robust(&example(12), solve);
}

#[test]
fn the_start_is_at_a_and_the_end_at_z() {
    assert_eq!(solve("SbcdefghijklmnopqrstuvwxyE"), Ok((25, 25)));
    assert_eq!(error_line(solve("SbcdefghijklmnopqrstuvwxE")), Some(1));
    assert_eq!(error_line(solve("ScdefghijklmnopqrstuvwxyE")), Some(1));
}

#[test]
fn a_path_may_drop_any_distance() {
    assert_eq!(solve("SbcdefabcdefghijklmnopqrstuvwxyzE"), Ok((32, 26)));
}

#[test]
fn part_2_may_have_a_path_where_part_1_has_none() {
    let hill = parse("SzabcdefghijklmnopqrstuvwxyE").unwrap();
    assert_eq!((error_line(part1(&hill)), part2(&hill)), (Some(1), Ok(25)));
}

#[test]
fn there_is_one_start_and_one_end() {
    for (input, line) in [("SE\naS\naa", 2), ("Sa\nEE\naa", 2), ("Sa\naa\naa", 3), ("aE", 1)] {
        assert_eq!(error_line(parse(input)), Some(line), "{input:?}");
    }
}
