//! Lock-outs, other submissions and lost replies.

use super::{ANSWERS, solved_day};
use crate::support::mock::{self, Mock, SUM};
use crate::support::{day, rogue};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

#[test]
fn an_answer_whose_reply_is_lost_is_not_sent_again() {
    let posts = Arc::new(AtomicUsize::new(0));
    let counter = posts.clone();
    let address = rogue::serve(move |head, stream| {
        counter.fetch_add(head.starts_with("POST").into(), Ordering::SeqCst);
        if head.contains("/input") {
            write!(stream, "HTTP/1.1 200 OK\r\n\r\n{}", mock::INPUT).unwrap();
        }
    });
    let mut project = solved_day(&Mock::start());
    project.set("AOC_BASE_URL", address).aoc("submit 33 --wait").exits(4).says("may have arrived");
    project.aoc("submit 33").exits(4).says("may have been judged").says("nothing was sent");
    assert_eq!(posts.load(Ordering::SeqCst), 1);
}

#[test]
fn an_answer_whose_verdict_could_not_be_recorded_is_not_sent_again() {
    let mock = Mock::start();
    let project = solved_day(&mock);
    // As on a full disk, the answers cannot be written once the answer has left.
    let answers = project.path(ANSWERS);
    let submit_on_full_disk = |line| {
        let blocked = answers.clone();
        mock.state().on_request = Some(Box::new(move |line| {
            line.starts_with("POST").then(|| std::fs::create_dir(&blocked).unwrap());
        }));
        let output = project.aoc(line).exits(4);
        mock.state().on_request = None;
        std::fs::remove_dir(&answers).unwrap();
        output
    };
    submit_on_full_disk("submit 50").prints("too high");
    project.aoc("submit 50").exits(1).says("was sent before").never_says("no verdict came");
    submit_on_full_disk("submit 33").prints("right answer");
    project.aoc("submit 33").exits(0).prints("part 1: 33 is the right answer");
    assert_eq!(mock.take_posts(), ["level=1&answer=50", "level=1&answer=33"]);
}

#[test]
fn submissions_at_once_send_one_answer() {
    let mock = Mock::start();
    solved_day(&mock).aoc_at_once(std::iter::repeat_n("submit 8".to_owned(), 5));
    assert_eq!(mock.take_posts(), ["level=1&answer=8"]);
}

#[test]
fn submissions_at_once_mean_one_part_and_a_copy_of_part_1_is_held_back() {
    let mock = Mock::start();
    let project = solved_day(&mock);
    project.day(1, SUM).append("src/day1.rs", &day(1, SUM).replace("part1", "part2"));
    let outputs = project.aoc_at_once(std::iter::repeat_n("submit".to_owned(), 2));
    let mut codes: Vec<_> = outputs.iter().map(|output| output.code.unwrap()).collect();
    codes.sort();
    assert_eq!(codes, [0, 5], "{outputs:?}");
    std::fs::remove_dir_all(project.path("input/2022/examples")).unwrap();
    project.aoc("submit -p 2").exits(1).says("which is part 1's answer");
    assert_eq!(mock.take_posts(), ["level=1&answer=33"]);
}

#[test]
fn a_lock_out_from_a_clock_that_was_ahead_is_dropped() {
    let mock = Mock::start();
    let project = solved_day(&mock);
    project.aoc("submit 1").exits(1);
    project.end_lock_out_in(30 * 86_400);
    project.aoc("submit 33").exits(0).says("clock");
    assert!(!project.read(ANSWERS).contains("locked_until"));
}
