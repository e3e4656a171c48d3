//! `--all`, `check`, and the answers that they keep.

use crate::support::mock::Mock;
use crate::support::{AOC_LIB, DEPENDENCIES, Output, Project, day, package};

const ANSWERS: &str = "input/2022/answers.toml";

#[test]
fn all_is_one_table_and_goes_on_past_a_missing_input() {
    let project = Project::with_days(&["\"first\"", "\"second\"", "\"third\""]);
    std::fs::remove_file(project.path("input/2022/day2.txt")).unwrap();
    let output =
        project.aoc("--all").exits(4).says("day2.txt is missing").prints("first").prints("third");
    assert!(output.stdout.lines().last().unwrap().starts_with("Total"));
    assert_eq!(project.aoc("-d 1,3-9 --json").exits(0).column("answer"), ["first", "third"]);
    project.aoc("-d 1-2 -i x").exits(2).says("one day");

    project.write("input/2022/examples/day2.txt", "x");
    project
        .aoc("--all")
        .exits(0)
        .prints("AOC 2022 (example for day 2)\n")
        .prints("example  second");
    project.aoc("-d 2").exits(0).prints("AOC 2022 (example)\nDay 2");
    project.aoc("-d 2 -e").exits(0).prints("AOC 2022\nDay 2");
}

#[test]
fn recorded_answers_catch_a_regression_on_the_same_input_only() {
    let project = Project::with_days(&["input.len()", "2"]);
    project.aoc("check").exits(0).prints("0 right, 0 wrong, 2 unknown");
    assert!(!project.path(ANSWERS).exists());
    project.aoc("check --record").exits(0).says("2 new");
    project
        .write("input/2022/day1.txt", "abc\r\n\r\n")
        .aoc("check")
        .exits(0)
        .prints("0 right")
        .prints("2 unchanged");
    let record = project.aoc("-d 1 --json").exits(0).records().remove(0);
    assert!(record["unchanged"] == true && record["correct"].is_null(), "{record}");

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
fn check_holds_inputs_to_their_download_and_keeps_them_out_of_a_public_log() {
    let mock = Mock::start();
    let body = r#"{ println!("seen {input:?}"); assert!(input != "boom", "in {input}"); std::env::var("AOC_PARAM_N").unwrap_or((input.len() * 1111).to_string()) }"#;
    let mut project = Project::with_days(&[body, "0"]).without_inputs().logged_in(&mock);
    let output =
        project.aoc("check --record").exits(0).says("1 new").says("day 2 part 1 is not recorded");
    assert!(!output.stdout.contains("seen"), "{}", output.stdout);

    project.write("input/2022/day1.txt", "10\r\n20\r\n3").aoc("check").exits(0);
    project.write("input/2022/day1.txt", "10\n2");
    for line in ["-d 1", "check --record"] {
        project.aoc(line).exits(4).prints("4444").says("edited or cut short").says("-d 1 --force");
    }
    assert!(!project.read(ANSWERS).contains("4444"));
    project.set("AOC_PARAM_N", "5");
    project.aoc("-d 1 -i input/2022/day1.txt").exits(0).prints("Part 1 : 5\n");
    project.aoc("input -d 1 --force").exits(0);
    project.aoc("-d 1").exits(0).prints("Part 1 : 7777\n");

    project.write(ANSWERS, project.read(ANSWERS).replace("7777", "8888")).write("boom.txt", "boom");
    project
        .aoc("check")
        .exits(1)
        .prints("seen")
        .prints("1 changed")
        .says("got 7777, but expected 8888");
    project.set("CI", "true");
    for line in ["check", "check -d 1 -i boom.txt"] {
        let Output { stdout, stderr, .. } = project.aoc(line).exits(1);
        let log = stdout + &stderr;
        assert!(
            ["seen", "7777", "8888", "in boom"].iter().all(|secret| !log.contains(secret)),
            "{log}"
        );
    }
    assert_eq!(project.aoc("check -d 1 --json").never_says("seen").column("answer"), ["7777"]);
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

#[test]
fn jobs_run_at_once_and_are_reported_in_order() {
    let last = "{ while !std::path::Path::new(\"third\").exists() { std::thread::sleep(std::time::Duration::from_millis(5)) } 1 }";
    let first = "{ std::fs::write(\"third\", \"\").unwrap(); 3 }";
    let project = Project::with_days(&[last, "input.parse::<u8>().unwrap()", first]);
    let output = project.aoc("check -j 2 --json --timeout 200").exits(1);
    assert_eq!(output.column("status"), ["ok", "panic", "ok"]);
    assert_eq!(output.column("answer"), ["1", "-", "3"]);
    project.aoc("check -j 0").exits(2);
}

#[test]
fn workspace_is_every_year_and_a_missing_token_is_explained_once() {
    let project = Project::with_days(&["\"early\"", "2", "3"]);
    let later = day(1, "\"late\"") + &day(2, "2").replace("fn part1", "fn two");
    project
        .append("Cargo.toml", "[workspace]\nmembers = [\"later\"]\n")
        .write("later/Cargo.toml", package("later", DEPENDENCIES))
        .write("later/src/lib.rs", later + &AOC_LIB.replace("2022", "2023"))
        .write("later/input/2023/day1.txt", "abc")
        .write("later/input/2023/day2.txt", "abc");
    project.aoc("--all --workspace").exits(0).prints("AOC 2022").prints("early").prints("late");
    project.aoc("check --workspace --record").exits(0).says("3 new").says("2 new");
    let output = project.aoc("check --workspace --strict --json").exits(0);
    let years: Vec<_> = output.records().iter().map(|record| record["year"].clone()).collect();
    assert_eq!(years, [2022, 2022, 2022, 2023, 2023]);
    project.aoc("-d 1 --workspace").exits(2);

    for input in ["input/2022/day2.txt", "input/2022/day3.txt", "later/input/2023/day2.txt"] {
        std::fs::remove_file(project.path(input)).unwrap();
    }
    let output = project.aoc("check --workspace").exits(4).prints("late");
    let output =
        output.says("days 2, 3 of 2022 are missing").says("input/2023/day2.txt is missing");
    assert_eq!(output.stderr.matches("cargo aoc credentials").count(), 1, "{}", output.stderr);
}

#[test]
fn a_doubt_is_counted_apart_and_fails_nothing() {
    let mock = Mock::start();
    let project = Project::with_days(&["input.len()", "input.find(\"20\").unwrap()"]);
    let project = project.without_inputs().logged_in(&mock);
    for day in 1..=2 {
        project.aoc(&format!("new -d {day}")).exits(0);
    }
    let counts = "(0 right, 0 wrong, 2 unknown, 0 failed, 2 in doubt)";
    project.aoc("check --record --strict").exits(0).prints(counts).says("2 new");
    let output = project.aoc("check -e --json").exits(0);
    assert_eq!(output.column("status"), ["ok", "panic"]);
    assert!(output.column("doubt").iter().all(|doubt| doubt.contains('7')), "{}", output.stdout);
}

#[test]
fn a_solver_of_both_parts_is_called_and_timed_once() {
    let project = Project::with_days(&["1"]).on_own_macros();
    let both = "#[aoc_runner_derive::aoc(day1)]
        fn both(input: &str) -> (usize, String) { std::fs::write(\"calls\", std::fs::read_to_string(\"calls\").unwrap() + \"x\").unwrap(); (input.len(), input[1..].into()) }
        #[aoc_runner_derive::aoc(day1, part1, Alone)]
        fn alone(_: &str) -> u8 { 3 }";
    project.write("src/day1.rs", both);
    for line in ["--json", "check --json -j 3"] {
        let output = project.write("calls", "").aoc(line).exits(0);
        assert_eq!(output.column("answer"), ["3", "3", "bc"]);
        let is_timed: Vec<_> = output.records().iter().map(|it| it["runner_ns"].is_u64()).collect();
        assert_eq!((is_timed, project.read("calls").len()), (vec![true, true, false], 1));
    }
    let second = project.aoc("-p 2 --json").exits(0).records().remove(0);
    assert!(second["answer"] == "bc" && second["runner_ns"].is_u64(), "{second}");
    let output = project.write("input/2022/day1.txt", "é").aoc("--json").exits(1);
    assert_eq!(output.column("status"), ["panic", "ok", "panic"]);
}
