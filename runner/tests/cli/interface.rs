//! Flags, formats and exit codes that scripts rely on.

use crate::support::{Output, Project};
use serde_json::json;

fn variants() -> Project {
    Project::with_lib(
        "#[aoc(day1, part1)] fn early(_: &str) -> u8 { 1 }
         #[aoc(day2, part2)] fn b(_: &str) -> u8 { 12 }
         #[aoc(day2, part1, Table)] fn named(_: &str) -> u8 { 15 }
         #[aoc(day2, part1)] fn a(_: &str) -> u8 { 15 }",
    )
}

#[test]
fn a_pipe_gets_cargo_aoc_s_format_and_json_its_fields() {
    let project = variants();
    let block = |head| format!("{head}\n\tgenerator: [time],\n\trunner: [time]\n\n");
    let blocks =
        ["Day 2 - Part 1 : 15", "Day 2 - Part 1 - Table : 15", "Day 2 - Part 2 : 12"].map(block);
    let expected = format!("exit 0\n--- stdout\nAOC 2022\n{}", blocks.concat());
    assert_eq!(project.aoc("").screen(), expected);

    let mut record = project.aoc("--json -p 1").records().remove(0);
    assert!(record["generator_ns"].take().is_u64() && record["runner_ns"].take().is_u64());
    let expected = json!({"year": 2022, "day": 2, "part": 1, "name": null, "input": "input/2022/day2.txt",
        "status": "ok", "answer": "15", "generator_ns": null, "runner_ns": null});
    assert_eq!(record, expected);
}

#[test]
fn flags_select_solvers_or_say_what_there_is() {
    let project = variants().on_own_macros();
    project.aoc("-d day01").answers(&["1"]);
    project.aoc("--day 02 --part part2").answers(&["12"]);
    project.aoc("--name tABLE").answers(&["15"]).prints("- Table");
    project.aoc("--name default").answers(&["15", "12"]).never_says("Table");
    insta::assert_snapshot!(project.aoc("-d 9").screen(), @r"
    exit 2
    --- stderr
    error: there is no solver for day 9
     hint: `cargo aoc new -d 9` adds it; the days with solvers are 1, 2
    ");
    project.aoc("-d 1 -p 2").exits(2).says("no solver for day 1 part 2");
    project.aoc("--name Fast").exits(2).says("part 1 Table");
    project.aoc("-d 26").exits(2).says("from 1 to 25");
    project.aoc("-y 2021").exits(2).says("is for 2022, not 2021");
    project.aoc("-e -i x").exits(2);
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let project = variants();
    for line in ["", "--json", "--all", "completions bash", "--help", "status"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Output::from(project.command(line).stdout(writer).output().unwrap())
            .exits(0)
            .never_says("panicked");
    }
}

#[test]
fn completions_need_no_project() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        Project::empty().aoc(&format!("completions {shell}")).exits(0).prints("save-baseline");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_marks_and_colour_unless_refused() {
    let mut project = variants();
    project
        .write("input/2022/examples/day2.txt", "x")
        .write("input/2022/examples/day2.toml", "part1 = 15\npart2 = 13");
    let run = |project: &Project, line| Output::from(project.on_terminal(line).output().unwrap());
    run(&project, "").exits(0).prints("input/2022/day2.txt").prints("unknown").prints("\x1b[1m15");
    project.set("NO_COLOR", "1");
    run(&project, "-e")
        .exits(1)
        .prints("✓ right    15")
        .prints("✗ wrong    12  (expected 13)")
        .never_says("\x1b[1m");
}

#[cfg(unix)]
#[test]
fn profile_prints_a_command_that_works_by_itself() {
    let project = Project::with_days(&["format!(\"<{input}>\")"]);
    project.cargo("generate-lockfile").exits(0);
    let output = project.aoc_with_stdin("--profile -i -", b"typed\r\n").answers(&["<typed>"]);
    let command = output.stderr.lines().last().unwrap();
    Output::from(project.program("sh").args(["-c", command]).output().unwrap())
        .exits(0)
        .prints("answer: <typed>");
}

/// A backtrace has the user's file and line only if their code has debug info. The standard library
/// brings its own to every program.
#[cfg(unix)]
#[test]
fn profile_adds_debug_info_to_the_user_s_code() {
    let body = "std::backtrace::Backtrace::force_capture().to_string().contains(\"day1.rs:4\")";
    let project = Project::with_days(&[body]);
    project.aoc("").answers(&["false"]);
    project.aoc("--profile").answers(&["true"]);
}

#[cfg(unix)]
#[test]
fn bash_completes_a_command_s_flags() {
    let project = Project::empty();
    let script = project.aoc("completions bash").exits(0).stdout;
    let ask = "COMP_WORDS=(cargo-aoc bench --sa); COMP_CWORD=2; \
               $(complete -p cargo-aoc | sed 's/.*-F \\([^ ]*\\).*/\\1/') cargo-aoc --sa bench; echo $COMPREPLY";
    project.write("try", format!("{script}\n{ask}"));
    Output::from(project.program("bash").arg("try").output().unwrap()).prints("--save-baseline");
}
