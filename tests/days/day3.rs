use crate::support::{assert_robust, error_line, example};
use aoc_2022::day3::{parse, part1, part2};
use aoc_2022::error::Result;

fn solve(input: &str) -> Result<(u64, u64)> {
    parse(input).and_then(|sums| Ok((part1(&sums), part2(&sums)?)))
}

#[test]
fn solves_the_example() {
    assert_eq!(solve(&example(3)), Ok((120, 68)));
    assert_robust(&example(3), solve);
}

#[test]
fn priorities_run_from_1_to_52() {
    for (priority, item) in (1..).zip(('a'..='z').chain('A'..='Z')) {
        assert_eq!(solve(&format!("{item}{item}\n").repeat(3)), Ok((3 * priority, priority)));
    }
}

#[test]
fn a_rucksack_has_equal_halves_that_share_one_item() {
    for rucksack in ["aba", "abcd", "abab", "a11a", "aéa"] {
        assert_eq!(error_line(solve(&format!("aa\n{rucksack}\naa"))), Some(2), "{rucksack}");
    }
}

#[test]
fn only_part_2_needs_groups() {
    for (input, misplaced, line) in [("aa\naa\naa\nbb", 5, 4), ("aa\nbb\ncc\naa", 7, 3)] {
        let sums = parse(input).unwrap();
        assert_eq!((part1(&sums), error_line(part2(&sums))), (misplaced, Some(line)));
    }
}
