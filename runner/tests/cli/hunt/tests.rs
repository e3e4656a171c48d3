use super::repository;
use crate::support::{Project, day, package};

/// A module of tests with one called `name`, whose code is `body`.
fn test(name: &str, body: &str) -> String {
    format!(
        "#[cfg(test)]\nmod tests {{\n    #[test]\n    fn {name}() {{\n        {body}\n    }}\n}}\n"
    )
}

#[test]
fn a_day_s_tests_are_its_own_and_run_beside_a_broken_day() {
    let project = Project::with_lib("mod day1; mod day2; mod day3; mod day10; mod grid;");
    let by_day_2 = "assert_eq!(crate::day2::part1(include_str!(\"../sample.txt\")), helper::FOUR);";
    project
        .append("Cargo.toml", "[dev-dependencies]\nhelper = { path = 'helper' }\n")
        .write("helper/Cargo.toml", package("helper", ""))
        .write("helper/src/lib.rs", "pub const FOUR: &str = \"4\";")
        .write("sample.txt", "four")
        .write("src/grid.rs", test("shared", ""))
        .write("src/day1.rs", day(1, "1") + &test("one", by_day_2))
        .write(
            "src/day2.rs",
            day(2, "input.len()") + &test("two", "std::fs::read(\"sample.txt\").unwrap();"),
        )
        .write("src/day10.rs", day(10, "10") + &test("ten", "println!(\"said\"); panic!();"))
        .day(3, "broken");
    let before = project.files("");
    // The published macros are compiled for this profile already.
    let run = |rest: &str| project.aoc(&format!("test --cargo-profile release {rest}"));
    run("-d 1").exits(0).prints("day1::tests::one ... ok").prints(" 1 passed");
    run("").exits(1).prints("said").says("day 10: a test failed").never_says("one ...");
    run("-d 10 -- other").exits(0).says("day 10 has no tests that");
    run("-d 10 -- --bogus").exits(2).says("bogus");
    run("-d 3").exits(3).says("day3.rs:4");
    let all = run("--all --json").exits(1).says("day3.rs:4");
    assert_eq!(all.column("status"), ["ok", "ok", "failed"]);
    assert_eq!(project.files(""), before);

    // Freshness goes by content, also for what only a test reads.
    project.write("sample.txt", "three");
    run("-d 1").exits(1).prints("left: \"5\"");
    project.day(3, "3").write("sample.txt", "four").day(10, "10");
    run("--all").exits(0).prints("grid::tests::shared").prints(" 3 passed");
    run("-d 9").exits(2).says("there is no day 9");
}

#[test]
fn programs_functions_and_the_tests_folder_are_tested_too() {
    let main = "fn main() {\n    println!(\"Part 1: 7\");\n}\n";
    let by_library = "assert_eq!(advent_2022::SEVEN, 7); \
                      assert!(std::path::Path::new(env!(\"CARGO_MANIFEST_DIR\")).join(\"tests\").exists());";
    let project = repository(&[
        ("src/lib.rs", "pub const SEVEN: u8 = 7;"),
        ("src/bin/01.rs", &format!("{main}{}", test("one", by_library))),
        ("src/bin/02.rs", "fn main() { broken } #[test] fn two() {}"),
        ("tests/day01.rs", &test("outside", by_library)),
        ("input/2022/day1.txt", "1\n"),
    ]);
    let before = project.files("");
    let records = project.aoc("test -d 1 --json").exits(0);
    assert_eq!(records.column("file"), ["src/bin/01.rs", "tests/day01.rs"]);
    assert_eq!(project.files(""), before);
    project.write("tests/day01.rs", test("outside", "panic!();"));
    project.aoc("check -d 1").exits(0);
    project.aoc("check -d 1 --tests").exits(1).prints("outside ... FAILED");

    let part = "pub fn part1(input: &str) -> usize {\n    input.len()\n}\n";
    let project = repository(&[
        ("src/lib.rs", "pub mod day01; pub mod day02;"),
        ("src/day01.rs", &format!("{part}{}", test("one", "assert_eq!(super::part1(\"ab\"), 2);"))),
        ("src/day02.rs", "pub fn part1(input: &str) -> usize { broken }"),
    ]);
    project.aoc("test -d 1").exits(0).prints("day01::tests::one ... ok");
}
