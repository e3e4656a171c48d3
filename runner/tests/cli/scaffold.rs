//! `init` and `new`.

use crate::support::mock::Mock;
use crate::support::{AOC_LIB, Output, Project, day};
use insta::assert_snapshot;

#[test]
fn a_demo_project_answers_at_once_and_keeps_private_files_out_of_git() {
    let mut project = Project::empty();
    project.write("demo/.gitignore", "mine").write("demo/.env.example", "MINE=");
    assert_snapshot!(project.aoc("init demo -y 2022 --demo").screen(), @r"
    exit 0
    --- stderr
       Created the package aoc-2022 in demo
          Kept demo/.env.example, which exists already
    note: in demo, `cargo aoc -d 2` runs the demo
    ");
    project.here = "demo".into();
    project.aoc("-d 2").answers(&["15", "12"]).never_says("warning");
    project.cargo("fmt --check").exits(0);

    let git =
        |line: &str| Output::from(project.program("git").args(line.split(' ')).output().unwrap());
    git("check-ignore .env .env.example input/2022/day1.txt mine")
        .prints(".env\ninput/2022/day1.txt\nmine\n");
    assert!(project.read("demo/.vscode/settings.json").contains("procMacro.ignored"));
    assert!(!project.path("demo/.cargo").exists());

    project
        .write("demo/src/day2.rs", day(2, "std::hint::black_box(255_u8) + 1"))
        .write("demo/in", "x");
    project.aoc("-i in").exits(1).says("overflow");
    project.aoc("bench -i in").exits(0);

    let before = project.files("demo");
    project.aoc("init . -y 2023").exits(2).says("exists already");
    project.aoc("init -y 2022").exits(2).says("has 2022 already");
    assert_eq!(project.files("demo"), before);
}

#[test]
fn in_a_workspace_init_adds_a_year() {
    let project = Project::empty();
    project.aoc("init -y 2021").exits(0);
    project.cargo("check --release").exits(0).never_says("warning");
    assert_snapshot!(project.aoc("init -y 2022 --demo").screen(), @r"
    exit 0
    --- stderr
       Created the package aoc-2022 in aoc-2022
         Added it to the workspace in Cargo.toml
    note: in aoc-2022, `cargo aoc -d 2` runs the demo
    ");
    assert!(project.read("Cargo.toml").contains("members = [\"aoc-2022\"]"));
    project.aoc("-y 2022").answers(&["15", "12"]).never_says("also has");

    let note = "note: this is for 2021; the workspace also has 2022, which `-y 2022` picks\n";
    for line in ["status", "new", "input", "read", "example", "sync", "leaderboard 7", "-d 1"] {
        assert_eq!(project.aoc(line).stderr.matches(note).count(), 1, "{line}");
    }
    for line in ["status -y 2021", "status --package aoc-2021", "status --workspace"] {
        project.aoc(line).exits(0).never_says("also has");
    }
}

#[test]
fn a_glob_needs_no_entry_and_the_new_year_gets_its_overflow_checks() {
    let project = Project::empty();
    let manifest = "# Mine.\n[workspace]\nmembers = [\"years/*\"]\nresolver = \"2\"\n";
    project.write("Cargo.toml", manifest).aoc("init years/2022 -y 2022 --demo").exits(0);
    assert!(project.read("Cargo.toml").starts_with(manifest));
    project.write("years/2022/src/day2.rs", day(2, "std::hint::black_box(255_u8) + 1"));
    project.aoc("").exits(1).says("overflow");
}

#[test]
fn new_scaffolds_without_a_token_and_says_what_it_skipped() {
    let mock = Mock::start();
    let mut project = Project::with_lib("");
    project.set("AOC_BASE_URL", &mock.address);
    project.write("src/lib.rs", format!("//! Docs.\n#![deny(warnings)]\n{AOC_LIB}"));
    project.aoc("new").exits(0).says("Created src/day1.rs").says("skipped the input");
    project.aoc("-g -d 25").exits(0);
    project.aoc("-g -d 3").exits(0);
    project.aoc("new").exits(0).says("src/day2.rs");
    let lines = "pub mod day1;\npub mod day2;\npub mod day3;\npub mod day25;\n";
    assert_eq!(
        project.read("src/lib.rs"),
        format!("//! Docs.\n#![deny(warnings)]\n{lines}\n{AOC_LIB}")
    );
    assert!(!project.read("src/day25.rs").contains("part2"));
    assert_eq!(
        project
            .aoc("-d 2 --json")
            .exits(0)
            .says("not solved yet")
            .never_says("warning")
            .records()
            .len(),
        2
    );
    project.cargo("clippy --release -- -D warnings").exits(0);
    mock.assert_untouched();
}

#[test]
fn new_never_overwrites() {
    let project = Project::with_days(&["1"]);
    project.write("src/day2.rs", "// mine, not declared yet\n");
    project.aoc("new").exits(0).says("Kept src/day2.rs");
    let before = project.files("src");
    project.aoc("new -d 1").exits(0);
    project.aoc("new -d 2").exits(0);
    assert_eq!(project.files("src"), before);
    assert!(
        project.read("src/day2.rs").starts_with("// mine")
            && project.read("src/lib.rs").contains("mod day2;")
    );
}

#[test]
fn new_follows_the_project_s_layout_and_template() {
    let project = Project::with_lib("mod days;");
    project
        .write("src/days/mod.rs", "pub(crate) mod day01;\r\n")
        .write("src/days/day01/mod.rs", day(1, "1"));
    project.write("day.rs.tpl", day(9, "\"{YEAR}/{DAY_NUMBER}\"").replace("day9", "{DAY}"));
    project.aoc("new").exits(0).says("src/days/day02/mod.rs");
    assert_eq!(
        project.read("src/days/mod.rs"),
        "pub(crate) mod day01;\r\npub(crate) mod day02;\r\n"
    );
    project.aoc("").answers(&["2022/2"]);
}

#[test]
fn automod_needs_no_mod_line() {
    let project = Project::with_lib("automod::dir!(\"src\");").with_automod();
    project.write("src/day01.rs", day(1, "1"));
    project.aoc("new").exits(0).says("Created src/day02.rs").never_says("`mod` line");
    project.aoc("").exits(0).says("Day 2 - Part 1").says("not solved yet");
}

#[test]
fn input_can_scaffold_too() {
    let mock = Mock::start();
    let project = Project::with_days(&["1"]).logged_in(&mock);
    project.aoc("input -g -d 7").exits(0);
    assert!(project.path("src/day7.rs").exists() && project.path("input/2022/day7.txt").exists());
    project.aoc("input -g -d 8 -y 2021").exits(2);
}

#[test]
fn before_the_unlock_there_is_a_countdown_and_no_request() {
    let mock = Mock::start();
    let project = Project::empty().logged_in(&mock);
    project.aoc("init -y 9000").exits(0);
    project.aoc("new").exits(0).says("still locked");
    project.aoc("new -d 13").exits(2);
    let mut waiting = project.start("new -d 1 --wait");
    waiting.wait_for("day 1 of 9000 unlocks in");
    assert!(waiting.child.try_wait().unwrap().is_none());
    mock.assert_untouched();
}
