//! An answer is sent only when it can be right, and only once.

mod waits;

use crate::support::mock::{self, Mock, PRODUCT, SUM};
use crate::support::{Project, day};

const ANSWERS: &str = "input/2022/answers.toml";

fn solved_day(mock: &Mock) -> Project {
    let project = Project::with_days(&[SUM]).without_inputs().logged_in(mock);
    project
        .append("src/day1.rs", &day(1, PRODUCT).replace("part1", "part2"))
        .aoc("input -d 1")
        .exits(0);
    mock.take_requests();
    project
}

#[test]
fn what_cannot_be_right_is_refused_without_a_request() {
    let mock = Mock::start();
    let project = solved_day(&mock);
    for guess in ["50", "-5", "'a&b=c é' --force"] {
        project.aoc(&format!("submit {guess}")).exits(1).prints("is wrong");
        project.end_lock_out_in(-1);
    }
    assert_eq!(
        mock.take_posts(),
        ["level=1&answer=50", "level=1&answer=-5", "level=1&answer=a%26b%3Dc+%C3%A9"]
    );

    for (arguments, code, reason) in [
        ("50", 1, "50 is too high"),
        ("51 --force", 1, "50 is too high"),
        ("-6", 1, "-5 is too low"),
        ("'a&b=c é'", 1, "already judged it wrong"),
        ("' '", 1, "empty"),
        ("-i input/2022/day1.txt", 2, "own input"),
        ("-e", 2, "own input"),
    ] {
        project.aoc(&format!("submit {arguments}")).exits(code).says(reason);
    }
    for (body, reason) in [
        ("\"\"", "empty"),
        ("\"#.\\n.#\"", "drawing"),
        ("input.parse::<u8>().unwrap()", "a solver failed"),
        ("99", "too high"),
    ] {
        project.day(1, body).aoc("submit --force").exits(1).says(reason).says("nothing was sent");
    }
    project.day(1, SUM).append(
        "src/day1.rs",
        &day(1, "32").replace("part1)", "part1, Off)").replace("fn part1", "fn off"),
    );
    project.aoc("submit --force").exits(1).says("disagree");
    mock.assert_untouched();
    project.aoc("submit --name default").exits(0);

    mock.take_requests();
    project.aoc("submit -p 1").exits(5).says("solved already, with 33");
    project.aoc("submit 33").exits(5).says("part 1 is solved already");
    project.aoc("submit").exits(2).says("no solver for day 1 part 2");
    mock.assert_untouched();
}

#[test]
fn a_failing_example_holds_the_answer_back_unless_forced() {
    let mock = Mock::start();
    let mut project = solved_day(&mock);
    project
        .write("input/2022/examples/day1.txt", "1\n")
        .write("input/2022/examples/day1.toml", "part1 = 2");
    project.aoc("submit").exits(1).says("fails an example");
    mock.assert_untouched();
    project.aoc("submit --force").exits(0);

    std::fs::remove_file(project.path("input/2022/day1.txt")).unwrap();
    project.environment.remove("AOC_SESSION");
    project.aoc("submit --force").exits(4).says("no session token");
    assert_eq!(mock.take_posts(), ["level=1&answer=33"]);
}

#[test]
fn after_part_1_in_the_browser_part_2_goes_ahead() {
    let mock = Mock::start();
    solved_day(&mock).aoc("submit -p 2").exits(5).says("not open yet");
    for line in ["submit", "submit -p 2", "submit 600"] {
        mock.state().stars.insert(1, 1);
        solved_day(&mock).aoc(line).exits(0).prints("part 2: 600 is the right answer");
        assert_eq!(mock.take_posts(), ["level=2&answer=600"]);
    }
    solved_day(&mock).aoc("submit").exits(5).says("solved already, with 600");
    assert_eq!(mock.take_posts(), [""; 0]);
}

#[test]
fn the_wrong_level_is_explained_by_the_page() {
    let mock = Mock::start();
    let project = solved_day(&mock);
    mock.state().stars.insert(1, 1);
    mock.script("/day/1", 503, "");
    project.aoc("submit").exits(5).prints("not judged");
    project.aoc("submit").exits(0);
    assert_eq!(mock.take_posts(), ["level=1&answer=33", "level=2&answer=600"]);
}

#[test]
fn the_last_day_has_one_answer_and_a_star_to_claim() {
    let mock = Mock::start();
    let last_day = || {
        let project = Project::with_lib(&day(25, SUM)).logged_in(&mock);
        project.write("input/2022/day25.txt", mock::INPUT);
        project
    };
    let project = last_day();
    project.aoc("submit").exits(0);
    project.aoc("submit").exits(5).says("needs all the others");
    project.aoc("check").exits(0).prints("2 right").never_says("part 2");
    mock.state().stars.extend((1..25).map(|day| (day, 2)));
    project.aoc("submit -p 2").exits(0).prints("the year is complete");
    project.aoc("submit").exits(0).says("nothing to submit");
    assert_eq!(mock.take_posts(), ["level=1&answer=33", "level=2&answer=0"]);

    mock.state().stars.remove(&25);
    last_day()
        .aoc("submit")
        .exits(0)
        .prints("33 is the right answer")
        .prints("the year is complete");
    assert_eq!(mock.take_posts(), ["level=1&answer=33", "level=2&answer=0"]);
}

#[test]
fn an_example_pasted_over_the_input_is_noticed() {
    let mock = Mock::start();
    let project = solved_day(&mock);
    project.write("input/2022/examples/day1.txt", "2\n5\n").write("input/2022/day1.txt", "2\n5");
    project.aoc("submit --force").exits(4).says("holds the example");
    assert_eq!(mock.take_posts(), [""; 0]);
}

#[test]
fn an_input_whose_spaces_were_changed_is_not_trusted() {
    let mock = Mock::start();
    let project = Project::with_days(&["input.len()"]).without_inputs().logged_in(&mock);
    let served = "\n a  \nb\n";
    mock.script("/input", 200, served);
    project.aoc("input -d 1").exits(0);
    for (edited, line) in [
        ("\n a\nb\n", "submit"),
        ("\n a\nb\n", "submit 5 --force"),
        (" a  \nb\n", "submit"),
        ("\n a  \nb \n", "submit"),
    ] {
        let refused = project.write("input/2022/day1.txt", edited).aoc(line);
        refused.exits(4).says("spaces or blank lines").says("input -d 1 --force");
    }
    assert_eq!(mock.take_posts(), [""; 0]);
    project
        .write("input/2022/day1.txt", "\r\n a  \r\nb")
        .aoc("submit --force")
        .prints("7 is wrong");
}

#[test]
fn the_latest_day_is_not_assumed_once_another_was_saved() {
    let mock = Mock::start();
    let project = Project::with_lib("pub mod day9;").without_inputs().logged_in(&mock);
    project.day(9, SUM).aoc("new -d 3").exits(0);
    mock.take_requests();
    for line in ["submit 1285", "submit"] {
        project.aoc(line).exits(2).says("day 3 was saved later than day 9").says("-d 3 or -d 9");
    }
    mock.assert_untouched();
    project.aoc("submit 33 -d 3").exits(0).prints("Day 3 part 1");
    project.day(9, SUM).aoc("submit 33").exits(0).prints("Day 9 part 1");
}

#[test]
fn the_next_run_that_gives_an_accepted_answer_settles_the_guesses() {
    let mock = Mock::start();
    let project = solved_day(&mock);
    project.aoc("submit 33").exits(0);
    let guesses = || project.read("input/2022/examples/day1.toml").matches("Guess").count();
    assert_eq!(guesses(), 2);
    project.aoc("").exits(0).says("Confirmed");
    assert_eq!(guesses(), 1, "part 2's answer is not accepted yet");
    mock.state().stars.insert(1, 2);
    project.aoc("read").exits(0);
    project.aoc("--all").exits(0).says("Confirmed");
    assert_eq!(guesses(), 0);
}

#[test]
fn what_does_not_look_like_an_answer_is_held_back() {
    let mock = Mock::start();
    let mut project = solved_day(&mock);
    project.day(1, "std::env::var(\"SAY\").unwrap_or(\"7\".repeat(5 << 20))");
    let huge = project.aoc("submit --force").exits(1).says("too long");
    assert!(huge.stderr.len() < 1000);
    for (said, reason) in [
        ("0", "stub"),
        ("NaN", "placeholder"),
        ("Some(33)", "debug"),
        ("not solved yet", "a space"),
    ] {
        project.set("SAY", said).aoc("submit").exits(1).says(reason).says("--force");
    }
    project.aoc("submit part1").exits(1).says("-p and -d");
    mock.assert_untouched();

    project.set("SAY", "0").aoc("submit --force").exits(1).prints("too low");
    project.end_lock_out_in(-1);
    project.aoc("submit 100.0").exits(1).prints("100 is wrong");
    project.end_lock_out_in(-1);
    project.set("SAY", "200.0").aoc("submit --force").exits(1).says("200 cannot be right");
    project.set("SAY", "\x1b[1m33\x1b[0m").aoc("submit --force").exits(0);
    assert_eq!(mock.take_posts(), ["0", "100", "33"].map(|it| format!("level=1&answer={it}")));
}
