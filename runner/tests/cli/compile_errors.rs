//! Compile errors are cargo's own, and the macros' cryptic ones get a line of advice.

use crate::support::mock::{INPUT, Mock};
use crate::support::{AOC_LIB, Project, TOKEN, day};

#[test]
fn errors_and_warnings_point_at_the_user_s_files() {
    let project = Project::with_days(&["{ let unused = 1; 2 }"]);
    project.aoc("").answers(&["2"]).says("unused variable");
    project.aoc("").answers(&["2"]).never_says("unused variable");
    let place = format!("{}:4:", project.path("src/day1.rs").display());
    project
        .day(1, "{ let n: u8 = \"\"; n }")
        .aoc("")
        .exits(3)
        .says("error[E0308]")
        .says(&place)
        .never_says("aoc-host");
}

#[test]
fn each_cryptic_error_gets_one_hint() {
    const SOLVER: &str = "#[aoc(day1, part1)] fn one(numbers: &[u32]) -> usize { numbers.len() }\n";
    let generator = |arguments: &str| {
        format!(
            "#[aoc_generator({arguments})]\nfn parse{}(_: &str) -> Vec<u32> {{ vec![] }}\n",
            arguments.len()
        )
    };
    let borrows = |signature: &str| {
        format!(
            "#[aoc_generator(day1)] fn parse{signature} {{ input.lines().collect() }}\n#[aoc(day1, part1)] fn one(lines: &[&str]) -> usize {{ lines.len() }}"
        )
    };
    let project = Project::with_days(&["1"]);
    for (code, hint) in [
        (format!("{SOLVER}{}", generator("day1")), "above the `#[aoc]` functions"),
        (borrows("(input: &str) -> Vec<&str>"), "cannot borrow the input"),
        (borrows("<'a>(input: &'a str) -> Vec<&'a str>"), "cannot borrow the input"),
        (borrows("(input: &str) -> Vec<&'_ str>"), "cannot borrow the input"),
        (day(1, "1").replace("part1)", "Fast)"), "part before the variant's name"),
        (generator("day1") + &generator("day1, Fast") + SOLVER, "part before the variant's name"),
        (day(1, "1").replace(", part1)", ")"), "answers both with a pair"),
        (generator("day1, part2") + SOLVER, "has no generator"),
    ] {
        let output = project.lib(&code).aoc("").exits(3);
        assert_eq!(output.stderr.matches(hint).count(), 1, "{code}\n{}", output.stderr);
    }
    project.write("src/lib.rs", format!("{AOC_LIB}mod day1;"));
    project.aoc("").exits(3).says("move `aoc_lib!` to the end").never_says("end lib.rs with");
}

#[test]
fn each_limit_of_the_published_macros_is_told_once_and_names_ours() {
    const LIST: &str = "#[aoc_generator(day1)]\nfn parse(_: &str) -> Vec<u32> { vec![] }\n";
    const GRID: &str = "struct Grid;\n#[aoc_generator(day1)]\nfn parse(_: &str) -> Grid { Grid }\n";
    const ALIAS: &str = "type Outcome<T> = Result<T, String>;\n";
    let solver =
        |signature: &str| format!("#[aoc(day1, part1)]\nfn one{signature} {{ todo!() }}\n");
    let aliased =
        format!("{ALIAS}#[aoc_generator(day1)]\nfn parse(_: &str) -> Outcome<u8> {{ Ok(1) }}\n");
    let project = Project::with_days(&["1"]);
    for (before, signature, hint) in [
        (LIST, "(_: &str) -> u8", "`#[raw] input: &str` skips"),
        (GRID, "(_: &[u8]) -> u8", "`#[raw] input: &str` skips"),
        (LIST, "(_: &mut Vec<u32>) -> u8", "cannot change or own"),
        (LIST, "(_: Vec<u32>) -> u8", "cannot change or own"),
        (GRID, "(_: Grid) -> u8", "cannot change or own"),
        ("", "(_: &str) -> (u8, u8)", "answers both with a pair"),
        (ALIAS, "(_: &str) -> Outcome<u8>", "without its alias"),
        (&aliased, "(_: &u8) -> u8", "without its alias"),
        ("", "(_: &str, _size: u8) -> u8", "#[param(25)]"),
    ] {
        let said = project.lib(&(before.to_owned() + &solver(signature))).aoc("").exits(3).stderr;
        for once in ["error[", hint, "`cargo aoc macros sleigh`"] {
            assert_eq!(said.matches(once).count(), 1, "{once} for {signature}\n{said}");
        }
    }
    // No macros could print this.
    project.lib(&solver("(_: &str) -> Vec<u8>")).aoc("").exits(3).never_says("macros sleigh");
}

#[test]
fn input_and_credentials_need_no_build() {
    let mock = Mock::start();
    let project = Project::with_lib("fn broken( {").without_inputs().logged_in(&mock);
    project.aoc("input -d 3").exits(0);
    assert_eq!(project.read("input/2022/day3.txt"), INPUT);
    project.write("Cargo.toml", "[broken").aoc(&format!("credentials {TOKEN}")).exits(0);
}
