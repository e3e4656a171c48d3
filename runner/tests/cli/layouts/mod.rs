//! Repositories that Sleigh did not make: plain functions, programs and `aoc.toml`.

mod functions;
mod programs;
mod years;

use crate::support::{Project, package};

/// A function for a part, whose body can use `input`.
fn part(name: &str, body: &str) -> String {
    format!("pub fn {name}(input: &str) -> usize {{\n    let _ = input;\n    {body}\n}}\n")
}

/// One package for 2022, with these files.
fn repository(files: &[(&str, &str)]) -> Project {
    let project = Project::empty();
    project.write("Cargo.toml", package("advent-2022", ""));
    files.iter().for_each(|(path, text)| _ = project.write(path, text));
    project
}

#[test]
fn what_cannot_be_detected_is_asked_for() {
    let project = repository(&[("src/lib.rs", "mod day1;"), ("src/day1.rs", &part("part1", "1"))]);
    project.write("Cargo.toml", package("advent", ""));
    project.aoc("").exits(3).says("which year").says("-y YEAR");
    project.write("src/lib.rs", "mod day1; mod old { mod day1; }").write("src/old/day1.rs", "");
    project.aoc("-y 2022").exits(3).says("src/day{day}.rs or src/old/day{day}.rs");
    project.write("aoc.toml", "version = 1\n\ninput = \"../{day}.txt\"\n");
    project.aoc("").exits(3).says("line 3 of aoc.toml").says("outside the repository");
    project.write("aoc.toml", "\u{feff}version = 1\r\nyaer = 2022\r\n");
    project.aoc("status").exits(3).says("line 2 of aoc.toml").says("`yaer`");
    project.write("aoc.toml", "version = 1\nyear = 2022\ndays = 'src/d{day}.rs'\n");
    project.aoc("").exits(2).says("check `days` in aoc.toml");
}

#[test]
fn a_day_that_lies_otherwise_runs_and_is_no_model_for_the_next() {
    let project = repository(&[
        ("src/lib.rs", "pub mod day1;\npub mod day2;\npub mod day3;\n"),
        ("src/day1.rs", &part("part1", "1")),
        ("src/day2.rs", &part("part1", "2")),
        ("src/day3/mod.rs", &part("part1", "3")),
        ("inputs/3.txt", "a\n"),
    ]);
    project.aoc("").answers(&["3"]);
    project.aoc("new --offline").exits(0).says("Created src/day4.rs").never_says("Cargo.toml");
}

#[test]
fn a_project_on_the_macros_can_keep_its_inputs_elsewhere() {
    let project = Project::with_days(&["input.len()"]).on_own_macros();
    project.write("aoc.toml", "version = 1\ninput = 'data/{day:02}'\nexamples = 'data/{day:02}-*'");
    project.write("data/01", "12345\n").write("data/01-small", "12\n");
    project.aoc("").answers(&["5"]);
    project.aoc("-e").says("data/01-small").answers(&["2"]);

    let data = project.files("data");
    project.aoc("seal").exits(0);
    std::fs::remove_dir_all(project.path("data")).unwrap();
    project.aoc("unseal").exits(0);
    assert_eq!(project.stored("data"), data);
}
