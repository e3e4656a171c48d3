//! What only the real program shows of `submit`. Its steps are tested against fakes, beside them.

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
fn each_verdict_has_its_words_and_its_exit_code() {
    let mock = Mock::start();
    let project = solved_day(&mock);
    for (guess, words) in
        [("50", "50 is wrong: too high\n"), ("-5", "-5 is wrong: too low\n"), ("x", "x is wrong\n")]
    {
        project.aoc(&format!("submit {guess}")).exits(1).prints(words);
        project.end_lock_out_in(-1);
    }
    let reply = |words| mock.script("/answer", 200, &mock::verdict(words));
    reply("You don't seem to be solving the right level.");
    project.aoc("submit 33").exits(5).prints("not judged: this part is solved already");
    reply("You gave an answer too recently.  You have 4m 47s left to wait.");
    project.aoc("submit 33").exits(5).prints("too recent").says("4m 47s");
    let waited = project.end_lock_out_in(2).aoc("submit 33 --wait").exits(0);
    waited.prints("Day 1 part 1: 33 is the right answer");
}

#[test]
fn the_last_day_has_no_second_solver() {
    let mock = Mock::start();
    let project = Project::with_lib(&day(25, SUM)).logged_in(&mock);
    mock.state().stars.extend((1..25).map(|day| (day, 2)));
    project.aoc("submit").exits(0).prints("33 is the right answer").prints("the year is complete");
    project.aoc("check").exits(0).prints("2 right").never_says("part 2");
}

/// With a fake, the test decides whether the program has changed. Here the compiler does.
#[test]
fn a_save_while_the_page_is_fetched_changes_the_answer() {
    let mock = Mock::start();
    let project = solved_day(&mock);
    let (path, mut fixed) = (project.path("src/day1.rs"), Some(day(1, SUM)));
    mock.state().on_request = Some(Box::new(move |_| {
        fixed.take().iter().for_each(|source| std::fs::write(&path, source).unwrap());
    }));
    project.day(1, "32").aoc("submit --force").exits(0);
    assert_eq!(mock.take_posts(), ["level=1&answer=33"]);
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
