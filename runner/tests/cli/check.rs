//! `--all`, `check`, and the answers that they keep.

use crate::support::Project;

const ANSWERS: &str = "input/2022/answers.toml";

#[test]
fn all_is_one_table_and_goes_on_past_a_missing_input() {
    let project = Project::with_days(&["\"first\"", "\"second\"", "\"third\""]);
    std::fs::remove_file(project.path("input/2022/day2.txt")).unwrap();
    let output =
        project.aoc("--all").exits(4).says("day2.txt is missing").prints("first").prints("third");
    assert!(output.stdout.lines().last().unwrap().starts_with("Total"));
    project
        .write("input/2022/examples/day2.txt", "x")
        .aoc("--all")
        .exits(0)
        .prints("example  second");
}

#[test]
fn recorded_answers_catch_a_regression_on_the_same_input_only() {
    let project = Project::with_days(&["input.len()", "2"]);
    project.aoc("check").exits(0).prints("0 right, 0 wrong, 2 unknown");
    assert!(!project.path(ANSWERS).exists());
    project.aoc("check --record").exits(0).says("2 new");
    project.write("input/2022/day1.txt", "abc\r\n\r\n").aoc("check").exits(0).prints("2 right");

    let recorded = project.read(ANSWERS);
    project.day(1, "input.len() + 1").aoc("check --record").exits(1).says("got 4, but expected 3");
    assert_eq!(project.read(ANSWERS), recorded);
    assert_eq!(project.aoc("-d 1 --json").exits(1).column("status"), ["wrong"]);
    project
        .write("input/2022/day1.txt", "another player's")
        .aoc("check -d 1")
        .exits(0)
        .prints("1 unknown");
}

#[test]
fn a_solver_that_fails_its_example_is_not_recorded() {
    let project = Project::with_days(&["input.len()"]);
    project
        .write("input/2022/examples/day1.txt", "x")
        .write("input/2022/examples/day1.toml", "part1 = \"9\"");
    project.aoc("check --record").exits(1).says("examples/day1.txt").says("0 new");
    assert!(!project.path(ANSWERS).exists());
}

#[test]
fn a_damaged_or_newer_file_of_answers_is_reported_and_kept() {
    let mut project = Project::with_days(&["1"]);
    project.set("AOC_SESSION", "any");
    for (content, cause) in [
        ("[day1", "damaged"),
        ("", "damaged"),
        ("version = 1\nday1 = 5", "damaged"),
        ("version = 2", "newer version"),
    ] {
        project.write(ANSWERS, content).aoc("").exits(4).says(cause).prints("Day 1 - Part 1 : 1");
        for line in ["check --record", "submit 1", "status"] {
            project.aoc(line).exits(4).says(cause);
        }
        assert_eq!(project.read(ANSWERS), content);
    }
}
