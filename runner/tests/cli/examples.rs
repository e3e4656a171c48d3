//! Examples, guessed and picked.

use crate::support::Project;
use crate::support::mock::{Mock, SUM};
use insta::assert_snapshot;

const TEXT: &str = "input/2022/examples/day1.txt";
const EXPECTED: &str = "input/2022/examples/day1.toml";

/// The finder takes the first block, and the answer is the second's.
const MISLEADING: &str = "<main><article class=\"day-desc\"><h2>--- Day 1: Sacks ---</h2>\
    <p>For example:</p><pre><code>1\n1\n</code></pre><p>The same, refilled:</p>\
    <pre><code>40\n2\n</code></pre><p>They weigh <code><em>42</em></code>.</p></article></main>";

#[test]
fn a_contradicted_guess_is_a_doubt_until_it_is_edited_or_given() {
    let mock = Mock::start();
    let project = Project::with_days(&["if input.len() < 5 { panic!() } else { 33 }"]);
    let project = project.without_inputs().logged_in(&mock);
    project.aoc("new -d 1").exits(0).says("day1.txt: part 1 gives 7");
    let guessed = project.read(EXPECTED);
    project.aoc("check").exits(0).says("DOUBT").says("\"These weigh 7, not 8.\"");
    project.aoc("submit").exits(1).says("nothing was sent");
    assert!(mock.take_posts().is_empty());

    project.write(EXPECTED, guessed.replace("\"7\"", "\"8\"")).day(1, SUM);
    project.aoc("check").exits(1).says("got 7, but expected 8");
    project.write(EXPECTED, &guessed).aoc("-e").exits(0).answers(&["7"]);
    assert!(!project.read(EXPECTED).contains("Guess"));
}

#[test]
fn an_accepted_solver_ties_a_guess_to_its_block() {
    let mock = Mock::start();
    let project = Project::with_days(&[SUM]).without_inputs().logged_in(&mock);
    mock.script("/day/1", 200, MISLEADING);
    project.aoc("new -d 1").exits(0);
    assert_eq!(project.read(TEXT), "1\n1\n");
    project.aoc("submit --force").exits(0).says("Moved");
    let examples = project.aoc("example --json").records().remove(0)["examples"].clone();
    let moved = examples.as_array().unwrap().iter().find(|it| it["part1"] == "42").unwrap();
    assert!(moved["block"] == 2 && moved["guesses"].as_array().unwrap().is_empty(), "{examples}");
    project.aoc("check").exits(0).never_says("DOUBT");
}

#[test]
fn examples_are_added_listed_run_alone_and_removed_for_good() {
    let mock = Mock::start();
    let variables = "[\"AOC_EXAMPLE\", \"AOC_PARAM_MAX_STEPS\"]\
        .map(|it| std::env::var(it).unwrap_or(\"-\".into())).concat()";
    let mut project = Project::with_days(&[variables]).logged_in(&mock);
    project.set("AOC_PARAM_MAX_STEPS", "inherited").set("AOC_EXAMPLE", "1");
    assert_snapshot!(project.aoc("example").screen(), @r"
    exit 0
    --- stdout
    label    block  part 1     part 2   file
    default      1  7 (guess)  not run  input/2022/examples/day1.txt

    Block 1  part 1, 2 lines
        2
        5

    Emphasised in part 1:  7
    --- stderr
       Guessed input/2022/examples/day1.txt: part 1 gives 7
         Saved input/2022/day1.md
    ");
    project.aoc("example add -p 1 --block 2").exits(2).says("the page has 1");
    project.aoc("example add -p 1 --block 1 --answer 15 --param max-steps=5").says("Updated");
    project.aoc_with_stdin("example add -d 1 -p 1 --file - --label mine", b"9\n").exits(0);
    project.aoc("example add -p 1 --block 1 --label mine").exits(2).says("another text");
    project.aoc("example add -p 1 --block 1 --label ../up").exits(2);

    project.aoc("example add -p 1 --label default --answer 5").exits(0).says("Updated");
    assert_eq!(
        project.read(EXPECTED),
        "source = \"page\"\npart1 = \"5\"\n\n[params]\nmax-steps = 5\n"
    );
    project.aoc("example add -p 1 --label default --answer 15").exits(0);
    project.aoc("example add -p 1 --answer 5").exits(2).says("--block");
    assert_snapshot!(project.aoc("example add -p 1 --label new --answer 5").screen(), @r"
    exit 2
    --- stderr
    error: day 1 has no example labelled `new`
     hint: name one of: default, mine; a new example needs --block or --file
    ");
    assert_snapshot!(project.aoc("example").screen(), @r"
    exit 0
    --- stdout
    label    block  part 1   part 2   parameters   file
    default      1  15       not run  max-steps=5  input/2022/examples/day1.txt
    mine            unknown  not run               input/2022/examples/day1-mine.txt

    Block 1  part 1, 2 lines
        2
        5

    Emphasised in part 1:  7
    ");

    project.aoc("-e").exits(0).answers(&["15", "1-"]);
    project.aoc("--example=mine").answers(&["1-"]);
    project.aoc("--example=other").exits(2).says("default, mine");
    project.aoc("").answers(&["--"]);

    project.aoc("example remove -p 1 mine").exits(0);
    project.aoc("-e").answers(&["15"]);
    project.aoc("example remove").exits(0).says(TEXT);
    mock.state().stars.insert(1, 1);
    project.aoc("read --force").exits(0).prints("Part Two").never_says("Guessed");
    assert!(!project.path(TEXT).exists() && !project.path(EXPECTED).exists());
}

#[test]
fn files_with_other_names_are_read_or_named() {
    let project = Project::with_days(&["input.len()"]);
    project
        .write("input/2022/examples/day01.txt", "a")
        .write("input/2022/examples/day1_2.txt", "bb")
        .write("input/2022/examples/day1_2.toml", "part1 = 3")
        .write("input/2022/examples/first.txt", "ccc");
    let output = project.aoc("-e").exits(1).says("first.txt is not used");
    output.says("example input/2022/examples/day01.txt").says("got 2, but expected 3");
}

#[cfg(target_os = "linux")]
#[test]
fn on_a_terminal_a_block_and_an_answer_are_chosen() {
    use std::io::Write;
    use std::process::Stdio;

    let mock = Mock::start();
    let project = Project::with_days(&[SUM]).logged_in(&mock);
    mock.script("/day/1", 200, MISLEADING);
    let mut command = project.on_terminal("example");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"9\n2\n\na\nsize=3\n").unwrap();
    assert!(child.wait_with_output().unwrap().status.success());
    let added = project.read("input/2022/examples/day1-b.toml");
    assert_eq!(added, "source = \"page\"\npart1 = \"42\"\n\n[params]\nsize = 3\n");
}
