//! Inputs as people save them, and files that are no input at all.

use crate::support::mock::LOGIN_NOTICE;
use crate::support::{DEPENDENCIES, Project, day, package, shown};
use std::io::Write;

/// A copy of this repository's days and their examples.
fn real_days() -> Project {
    let project = Project::empty();
    project.write("Cargo.toml", package("solutions", DEPENDENCIES).replace("2021", "2024"));
    let repository = std::path::absolute(env!("CARGO_MANIFEST_DIR")).unwrap().with_file_name("");
    for folder in ["src", "input/2022/examples"] {
        for (path, content) in project.files(repository.join(folder).to_str().unwrap()) {
            project.write(&shown(path.strip_prefix(&repository).unwrap()), content);
        }
    }
    project
}

#[test]
fn every_example_of_the_year_gives_its_answers() {
    let records = real_days().aoc("--all --example --json").exits(0).records();
    assert!(records.len() >= 49, "{records:?}");
    assert!(records.iter().all(|record| record["correct"] == true), "{records:?}");
}

#[test]
fn days_1_and_2_read_every_spelling_and_name_a_bad_line() {
    let project = real_days();
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(order).collect::<Vec<_>>()
    };
    let texts = [
        "A Y\r\nB X\r\nC Z\r\n",
        "A Y\rB X\rC Z\r",
        "A Y\nB X\nC Z",
        "\u{feff}A Y\nB X\nC Z\n",
        "a y\nb x\nc z\n",
        "A\tY\nB,X\nC;Z\n",
        "\n  A   Y \n\nB, X\nC Z\n\n\n",
    ];
    let wide = [
        utf16("\u{feff}A Y\r\nB X\r\nC Z\r\n", u16::to_le_bytes),
        utf16("\u{feff}A Y\nB X\nC Z", u16::to_be_bytes),
    ];
    for input in texts.map(Vec::from).into_iter().chain(wide) {
        project.write("input/2022/day2.txt", &input);
        project.aoc("-d 2").answers(&["15", "15", "15", "15", "12", "12", "12", "12"]);
        assert_eq!(std::fs::read(project.path("input/2022/day2.txt")).unwrap(), input);
    }

    let output = project.aoc_with_stdin("-d 2 -i - --json", b"A Y\nB Q\nC Z").exits(1);
    assert_eq!(output.column("status"), ["error"; 8]);
    assert!(
        output.column("message").iter().all(|it| it.contains("line 2: expected X, Y or Z")),
        "{output:?}"
    );

    project.aoc_with_stdin("-d 1 -i -", b"1\r\n2\r\n\r\n4\r\n\r\n5\r\n").answers(&["5", "12"]);
}

#[test]
fn only_line_ends_and_encodings_are_repaired() {
    let project = Project::with_days(&["input.len()"]);
    let run = |flags: &str, input: &[u8]| project.aoc_with_stdin(&format!("-i - {flags}"), input);
    run("", b"  /-\\  \n").answers(&["7"]).never_says("note");
    run("", b"a\n\n").answers(&["1"]);
    let repaired = run("", b"\xef\xbb\xbfa\r\nb\r\n")
        .answers(&["3"])
        .says("byte-order mark")
        .says("line ends");
    assert_eq!(repaired.stderr.lines().count(), 1);
    run("--raw", b"\xef\xbb\xbfa\r\nb\r\n").answers(&["8"]);
    run("", b"\n").exits(4).says("it is empty");
    run("--raw", b"\n").answers(&["0"]);
}

#[test]
fn what_is_no_input_is_never_solved() {
    let project = Project::with_days(&["input.len()"]);
    project.write("input/2022/examples/day1.txt", "an example must not hide the trouble");
    for (content, cause) in [
        (&b""[..], "empty"),
        (LOGIN_NOTICE.as_bytes(), "notice to log in"),
        (b"<!DOCTYPE html>\n<html></html>", "HTML page"),
        (b"\0GITCRYPT\0\x8f\x12\xc3", "git-crypt unlock"),
        (b"A\0 \0Y\0", "UTF-16 without a byte-order mark"),
        (b"ok\n\x8f\x12\xc3\xa0\xff", "not UTF-8 text at line 2"),
    ] {
        project.write("input/2022/day1.txt", content);
        for flags in ["", "--raw"].iter().take(if content.contains(&0) { 1 } else { 2 }) {
            project.aoc(flags).exits(4).says("input/2022/day1.txt").says(cause).never_says("Day 1");
        }
    }
}

#[test]
fn any_path_works_or_is_named() {
    let mut project = Project::with_days(&["input"]);
    project.aoc("-i nowhere.txt").exits(4).says("nowhere.txt");
    project.aoc("-i input").exits(4).says("could not read input");
    let name = if cfg!(windows) { "my % input {}.txt" } else { "my \\ input {}.txt" };
    project.write(&format!("src/{name}"), "found");
    project.here = "src".into();
    project.aoc(&format!("-i '{name}'")).answers(&["found"]);
    #[cfg(unix)]
    project.aoc_with_stdin("-i /dev/stdin", b"piped").answers(&["piped"]);
}

#[test]
fn past_the_limit_comes_a_refusal() {
    let project = Project::with_days(&["input.len()"]);
    std::fs::File::create(project.path("huge")).unwrap().set_len((1 << 30) + 1).unwrap();
    project.aoc("-i huge").exits(4).says("limit of 1 GiB");

    let mut endless = project.piped("-i -").stdin(std::process::Stdio::piped()).spawn().unwrap();
    let (mut stdin, block) = (endless.stdin.take().unwrap(), vec![b'y'; 1 << 20]);
    let refused_after = (0..2048).position(|_| stdin.write_all(&block).is_err());
    drop(stdin);
    crate::support::Output::from(endless.wait_with_output().unwrap())
        .exits(4)
        .says("limit of 1 GiB");
    assert!(refused_after.is_some());
}

#[cfg(target_os = "linux")]
#[test]
fn a_large_input_is_held_at_most_twice() {
    const PEAKS: &str = r#"["self".to_string(), std::os::unix::process::parent_id().to_string()].map(|pid| {
        let status = std::fs::read_to_string(format!("/proc/{pid}/status")).unwrap();
        status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap().parse::<usize>().unwrap()
    }).iter().max().unwrap()"#;
    let project = Project::with_lib(&day(1, PEAKS));
    let input = format!("{}\r\n", "x".repeat(1022)).repeat(64 << 10);
    project.write("input/2022/day1.txt", &input);
    let peak_kb: usize = project.aoc("--json").exits(0).column("answer")[0].parse().unwrap();
    assert!(peak_kb * 1024 < input.len() * 5 / 2, "{peak_kb} kB");
}

#[test]
fn without_token_and_input_the_example_runs_and_says_so() {
    let project = Project::with_days(&["input.len()"]).without_inputs();
    project.aoc("").exits(4).says("input/2022/day1.txt is missing").says("cargo aoc credentials");
    project.aoc("-e").exits(4).says("day 1 has no example");
    project.write("input/2022/examples/day1.txt", "12345\n");
    project.aoc("").answers(&["5"]).says("for the example input/2022/examples/day1.txt");
    assert_eq!(project.aoc("--json").records()[0]["example"], true);
}

#[test]
fn each_example_runs_for_the_parts_that_it_has_answers_for() {
    let project = Project::with_lib(
        &(day(1, "input.len()")
            + "#[aoc(day1, part2)] fn two(input: &str) -> String { input.to_uppercase() }"),
    );
    project
        .write("input/2022/examples/day1.txt", "ab")
        .write("input/2022/examples/day1.toml", "part1 = 2");
    project.aoc("-e").answers(&["2", "AB"]);
    project
        .write("input/2022/examples/day1-b.txt", "c")
        .write("input/2022/examples/day1-b.toml", "part2 = \"C\"");
    project.aoc("-e").answers(&["2", "C"]);
    project.write("input/2022/examples/day1-b.toml", "part2 = \"D\"");
    assert_eq!(
        project.aoc("-e --json").exits(1).says("got C, but expected D").column("status"),
        ["ok", "wrong"]
    );
    project.write("input/2022/examples/day1-b.toml", "part2 = D");
    project.aoc("-e").exits(4).says("day1-b.toml");
}
