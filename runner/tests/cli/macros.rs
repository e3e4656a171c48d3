//! Sleigh's own macros: switching to them and back, and every command on a project that has them.

use crate::support::mock::{INPUT, Mock};
use crate::support::{AOC_LIB, DEPENDENCIES, Project, day, package};

const FORMS: &str = r#"
use aoc_runner_derive::{aoc, aoc_generator};

#[aoc(day1, part1)]
fn last<'a>(words: &mut Vec<&'a str>, #[param(1)] count: usize) -> Option<&'a str> {
    (0..count).filter_map(|_| words.pop()).last()
}

#[aoc(day1, part2)]
fn length(#[raw] input: &str) -> usize {
    input.len()
}

#[aoc_generator(day1)]
fn words(input: &str) -> Vec<&str> {
    input.split(' ').collect()
}
"#;

const BOTH: &str = r#"
#[aoc_runner_derive::aoc(day2)]
fn both(input: &str) -> (usize, &str) {
    eprintln!("one call");
    (input.len() + 100, input)
}
"#;

#[test]
fn switching_edits_the_manifest_alone_and_is_undone() {
    let project = Project::with_days(&["input.len()"]);
    let manifest = package("solutions", &DEPENDENCIES.replace("\"0.3\"", "\"0.3.0\" # mine"));
    project.write("Cargo.toml", manifest + "\n[workspace]\n");
    let (before, source) = (project.files(""), project.files("src"));
    project.aoc("macros sleigh").exits(0).says("Switched solutions to Sleigh's macros");
    assert_eq!(project.files("src"), source);
    project.aoc("macros sleigh").exits(0).says("already").never_says("Updated");
    project.aoc("macros aoc-runner").exits(0).says("Removed");
    assert_eq!(project.files(""), before);
    assert!(!project.path("sleigh-macros").exists());

    // One target folder sees each kind in turn.
    for macros in ["sleigh", "aoc-runner", "sleigh"] {
        project.aoc(&format!("macros {macros}")).exits(0);
        project.aoc("").answers(&["3"]).never_says("warning");
    }
}

#[test]
fn a_lost_file_is_restored_and_an_edited_one_is_kept() {
    const FILE: &str = "sleigh-macros/runtime/src/lib.rs";
    let project = Project::with_days(&["1"]);
    project.aoc("macros sleigh").exits(0);
    std::fs::remove_file(project.path(FILE)).unwrap();
    project.aoc("macros sleigh").exits(0).says("Updated");
    let edited = project.append(FILE, "// mine\n").files("sleigh-macros");
    for macros in ["sleigh", "aoc-runner", "sleigh"] {
        project.aoc(&format!("macros {macros}")).exits(0).says("runtime/src/lib.rs was edited");
        assert_eq!(project.files("sleigh-macros"), edited);
    }
    project.write("Cargo.toml", package("solutions", ""));
    project.aoc("macros sleigh").exits(3).says("does not depend on both");
}

#[test]
fn every_command_runs_the_new_forms() {
    let mock = Mock::start();
    let project = Project::with_days(&["0", "0"]).logged_in(&mock);
    project.aoc("macros sleigh").exits(0);
    project.write("src/day1.rs", FORMS).write("src/day2.rs", BOTH);
    project.write("input/2022/day1.txt", "a bb ccc\n");
    project.aoc("-d 1").answers(&["ccc", "8"]).never_says("warning");
    let both = project.aoc("").answers(&["103", "abc"]);
    assert_eq!(both.stderr.matches("one call").count(), 1);
    project.aoc("-p 2").answers(&["abc"]);

    project.write("input/2022/examples/day1.txt", "x y z\n");
    let expect = |count| format!("part1 = \"y\"\npart2 = \"5\"\n[params]\ncount = {count}\n");
    project.write("input/2022/examples/day1.toml", expect("2")).aoc("check").exits(0);
    project.write("input/2022/examples/day1.toml", expect("-2"));
    project.aoc("-d 1 -e").exits(1).says("the parameter `count` is \"-2\"").never_says("warning");
    project.write("input/2022/examples/day1.toml", expect("2").replace("count", "number"));
    project.aoc("-d 1 -e").exits(1).says("day1.toml sets `number`").says("leaves its `count`");

    // On a stale input, the fourth call would find no word.
    assert_eq!(project.aoc("bench -d 1 --json").exits(0).column("answer"), ["ccc", "8"]);
    project.write("input/2022/day2.txt", INPUT);
    let answer = INPUT.trim_end().len() + 100;
    project.aoc("submit -d 2 -p 1").prints(&format!("part 1: {answer} is"));

    project.aoc("new").exits(0);
    assert!(project.read("src/day3.rs").contains("aoc(day3"));
    project.aoc("-d 3").exits(0).says("not solved yet").never_says("warning");
    // A broken day stops no other.
    project.append("src/day3.rs", "fn broken() -> u8 { \"\" }\n");
    project.append("src/day1.rs", "// saved\n").aoc("-d 1").answers(&["ccc", "8"]);
}

#[test]
fn a_narrow_build_keeps_a_generator_that_stands_in_another_day_s_file() {
    let project = Project::with_days(&["input", "2"]);
    project.aoc("macros sleigh").exits(0);
    project.aoc("-d 1").answers(&["abc"]);
    let generator = "fn shout(input: &str) -> String { input.to_uppercase() }\n";
    project
        .append("src/day2.rs", &format!("#[aoc_runner_derive::aoc_generator(day1)] {generator}"));
    for _ in 0..2 {
        project.append("src/day1.rs", "// saved\n").aoc("-d 1").answers(&["ABC"]);
    }
}

#[test]
fn a_workspace_mixes_the_kinds_and_a_year_lists_only_its_own_solvers() {
    let project = Project::empty();
    project.aoc("init -y 2020").exits(0);
    project.aoc("init -y 2021 --macros sleigh --demo").exits(0);
    project.aoc("init -y 2022 --macros sleigh").exits(0);
    let lib = |year: &str, code: &str| format!("{code}{}", AOC_LIB.replace("2022", year));
    project.write("src/lib.rs", lib("2020", &day(1, "20"))).write("input/2020/day1.txt", "a");
    project.append("aoc-2022/Cargo.toml", "aoc-2021 = { path = \"../aoc-2021\" }\n");
    project.write("aoc-2022/src/lib.rs", lib("2022", &day(1, "aoc_2021::YEAR")));
    project.write("aoc-2022/input/2022/day1.txt", "a");
    project.aoc("-y 2020").answers(&["20"]);
    project.aoc("-y 2021 -e").answers(&["15", "12"]);
    assert_eq!(project.aoc("-y 2022 --all --json").exits(0).column("answer"), ["2021"]);

    // The other year still needs the copy.
    project.aoc("macros aoc-runner -y 2022").exits(0).never_says("Removed");
    project.aoc("-y 2021 -e").answers(&["15", "12"]);
}

#[test]
fn mistakes_are_told_once_with_advice() {
    let project = Project::with_days(&[]);
    project.aoc("macros sleigh").exits(0);
    let variant = |name: &str| day(1, "1").replace("part1)", "part1, A)").replace("fn part1", name);
    let grid = "struct Grid; #[aoc_generator(day1)] fn parse(_: &str) -> Grid { Grid }\n";
    for (code, hint) in [
        (variant("fn a") + &variant("fn b"), "a name of its own"),
        (grid.to_owned() + &day(1, "1"), "write `#[raw]`"),
    ] {
        let output = project.lib(&code).aoc("").exits(3).says(hint).never_says("macros sleigh");
        assert_eq!(output.stderr.matches("error[").count(), 1, "{}", output.stderr);
    }
    for code in [day(1, "1"), String::new()] {
        project.write("src/lib.rs", code).aoc("-y 2022").exits(3).says("end lib.rs with");
    }
}

#[test]
fn aoc_main_prints_what_the_published_one_does() {
    let earlier = "#[aoc(2021, day2, part1)] fn earlier(text: String) -> usize { text.len() }";
    let project = Project::with_lib(&format!("{BOTH}{}{earlier}", day(7, "1")));
    project.write("input/2021/day2.txt", "a\n\n").aoc("macros sleigh").exits(0);
    project.write("src/main.rs", "aoc_runner_derive::aoc_main! { lib = solutions }");
    let output = project.cargo("run --quiet").exits(1).says("Day 7: cannot read");
    output
        .prints("Advent of code 2022\nDay 2 - Part 1: 103\nDay 2 - Part 2: abc\n\tgenerator: ")
        .prints("Advent of code 2021\nDay 2 - Part 1: 1\n");

    let runtime = "path = \"sleigh-macros/runtime\"";
    let whole = format!("{runtime}, features = [\"whole-text\"]");
    project.write("Cargo.toml", project.read("Cargo.toml").replace(runtime, &whole));
    project.cargo("run --quiet").exits(1).prints("Advent of code 2021\nDay 2 - Part 1: 3\n");
}

/// The archive is the folder that the first release wrote.
#[cfg(unix)]
#[test]
fn the_first_release_s_copy_still_runs_and_is_updated() {
    let project = Project::with_days(&["0", "0"]);
    project.write("src/day1.rs", FORMS).write("src/day2.rs", BOTH).aoc("macros sleigh").exits(0);
    let current = project.files("sleigh-macros");
    std::fs::remove_dir_all(project.path("sleigh-macros")).unwrap();
    let archive = concat!(env!("CARGO_MANIFEST_DIR"), "/../macros/first-release.tar.gz");
    assert!(project.program("tar").args(["-xzmf", archive]).status().unwrap().success());
    assert!(project.path("sleigh-macros/runtime/build.rs").exists());
    let answers = || project.aoc("--all --json").exits(0).column("answer");
    assert_eq!(answers(), ["abc", "3", "103", "abc"]);

    project.aoc("macros sleigh").exits(0).says("Updated");
    assert_eq!(project.files("sleigh-macros"), current);
    assert_eq!(answers(), ["abc", "3", "103", "abc"]);
}
