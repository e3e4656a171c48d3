use crate::support::{assert_robust, error_line, example};
use aoc_2022::day7::{parse, part1, part2};
use aoc_2022::error::Result;

fn solve(input: &str) -> Result<(u64, u64)> {
    parse(input).map(|sizes| (part1(&sizes), part2(&sizes)))
}

#[test]
fn solves_the_example() {
    assert_eq!(solve(&example(7)), Ok((166_640, 7_250_000)));
    assert_robust(&example(7), solve);
}

#[test]
fn listing_a_directory_again_counts_nothing_twice() {
    let again = "$ cd /\n$ cd attic\n$ cd toys\n$ ls\n52000 top.obj\n31000 kite.obj\n";
    assert_eq!(solve(&(example(7) + again)), solve(&example(7)));
}

#[test]
fn limits_are_inclusive() {
    let session = "$ ls\n39999999 a\n$ cd b\n$ ls\n100000 c\n$ cd ..\n$ cd d\n$ ls\n1 e";
    assert_eq!(solve(session), Ok((100_001, 100_000)));
}

#[test]
fn depth_needs_no_stack() {
    let session = "$ cd down\n".repeat(100_000) + "$ ls\n2 seed";
    assert_eq!(solve(&session), Ok((200_002, 2)));
}

#[test]
fn unknown_commands_and_stray_output_are_errors() {
    for line in ["$ rm a", "12 a", "$ cd ", "$ cd a/b", "$ ls -l"] {
        assert_eq!(error_line(solve(&format!("$ cd /\n{line}"))), Some(2), "{line}");
    }
}
