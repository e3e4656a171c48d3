//! A verdict belongs to an input, and an input to an account.

use crate::support::Project;
use crate::support::mock::{INPUT, Mock, OTHER_TOKEN, RENEWED_TOKEN, SUM};

const ANSWERS: &str = "input/2022/answers.toml";
const GET_INPUT: &str = "GET /2022/day/1/input";
const GET_PAGE: &str = "GET /2022/day/1";

fn project(mock: &Mock) -> Project {
    Project::with_days(&[SUM]).without_inputs().logged_in(mock)
}

#[test]
fn another_account_s_token_changes_nothing_and_sends_nothing() {
    let mock = Mock::start();
    let mut project = project(&mock);
    mock.state().stars.insert(1, 1);
    project.aoc("sync").exits(0);
    let before = project.files("input");
    mock.take_requests();

    project.set("AOC_SESSION", OTHER_TOKEN);
    project.aoc("read").exits(0).says("another account's input").never_says(OTHER_TOKEN);
    project.aoc("submit 600 --force").exits(4).says("another account's").says("nothing was sent");
    assert_eq!(mock.take_lines(), [GET_PAGE, GET_INPUT]);
    assert_eq!(project.files("input"), before);
}

#[test]
fn the_page_s_answers_are_not_tied_to_a_pasted_example() {
    let mock = Mock::start();
    let project = project(&mock);
    mock.state().stars.insert(1, 2);
    project.write("input/2022/day1.txt", "2\n5\n").aoc("read").exits(0).says("not recorded");
    project.aoc("sync").exits(4).says("input -d 1 --force");
    assert!(!project.path(ANSWERS).exists());
}

#[test]
fn answers_wait_until_the_site_can_say_whose_input_it_is() {
    let mock = Mock::start();
    let project = project(&mock);
    mock.state().stars.insert(1, 1);
    (0..2).for_each(|_| mock.script("/input", 503, ""));
    project.write("input/2022/day1.txt", INPUT).aoc("read").exits(0).says("not recorded");
    project.aoc("submit 600").exits(4).says("nothing was sent");
    assert!(!project.path(ANSWERS).exists());
    project.aoc("read").exits(0);
    assert!(project.read(ANSWERS).contains("right = \"33\""));
}

#[test]
fn a_renewed_token_is_the_same_account_at_the_cost_of_one_request() {
    let mock = Mock::start();
    let mut project = project(&mock);
    project.aoc("input -d 1").exits(0);
    project.write("input/2022/day1.txt", INPUT.replace('\n', " \r\n"));
    mock.state().stars.insert(1, 1);
    project.set("AOC_SESSION", RENEWED_TOKEN).aoc("read").exits(0).never_says("account");
    mock.take_requests();
    project.aoc("submit 600").exits(0);
    assert_eq!(mock.take_lines(), [GET_PAGE, "POST /2022/day/1/answer"]);
}

#[test]
fn a_right_answer_is_replaced_with_a_note() {
    let mock = Mock::start();
    let project = project(&mock);
    mock.state().stars.insert(1, 1);
    project.aoc("sync").exits(0);
    project
        .write(ANSWERS, project.read(ANSWERS).replace("\"33\"", "\"9\"").replace("day1", "day01"));
    project.aoc("read").exits(0).says("33 for day 1 part 1, which replaces the stored 9");
    assert!(project.read(ANSWERS).ends_with(".part1]\nright = \"33\"\n"));
}
