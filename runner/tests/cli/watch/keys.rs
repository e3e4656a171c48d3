//! The watch on a terminal.

use super::assert_has;
use super::player::{PROMPT, Player, both_parts, counted, on_request};
use crate::support::mock::{self, Mock, PRODUCT, SUM};
use crate::support::{Project, eventually, is_alive};
use std::sync::mpsc;

fn project(mock: &Mock, source: &str) -> Project {
    let project = Project::with_days(&["0"]).on_own_macros().logged_in(mock);
    project.write("input/2022/day1.txt", mock::INPUT).write("src/day1.rs", source);
    on_request(mock, &project, |_| {});
    project
}

#[test]
fn output_that_fits_is_whole_a_flood_goes_to_a_file_and_keys_choose_what_runs() {
    let lines = "{ for n in 0..input.parse().unwrap() { println!(\"line {n}.\") } 5 }";
    let tty = "std::process::Command::new(\"sh\").args([\"-c\", \"stty -echo </dev/tty\"]).status().is_ok()";
    let project =
        project(&Mock::start(), &(both_parts(1, lines, tty) + "#[test] fn own_test() {}"));
    project.write("input/2022/day1.txt", "40").write("input/2022/examples/day1.txt", "0");
    let mut player = Player::start(&project, "--watch -p 1");
    let grid: String = (0..40).map(|n| format!("line {n}. \n")).collect();
    assert_has(&player.until(PROMPT), &[&grid], &["a lot of output"]);

    project.write("input/2022/day1.txt", "50000");
    let printed = player.until(PROMPT);
    assert_has(&printed, &["line 11.", "line 49999."], &["line 40.", "line 49994."]);
    let file = printed.rsplit("all of it goes to ").next().unwrap().lines().next().unwrap();
    let whole: String = (0..50_000).map(|n| format!("line {n}.\n")).collect();
    assert!(std::fs::read_to_string(project.root.join(file.trim())).unwrap() == whole);
    assert!(player.press("o").until(PROMPT).contains(&whole.replace('\n', " \n")));

    project.write("input/2022/day1.txt", "1");
    player.until(PROMPT);
    let (example, input) = ("examples/day1.txt", "2022/day1.txt");
    let mut press = |key| player.press(key).until(PROMPT);
    assert_has(&press("e"), &[example], &[input]);
    assert_has(&press("s"), &["no answer of part 1 for your input", "nothing was sent"], &[]);
    assert_has(&press("i"), &[input], &[example]);
    assert_has(&press("r"), &[input], &[example]);
    assert_has(&press("p"), &["part 2", "was stopped for using the keyboard"], &["part 1"]);
    assert_has(&press("p"), &["part 1  ", "part 2  "], &[]);
    assert_has(&press("p"), &["part 1  "], &["part 2"]);
    assert_has(&press("i"), &[input, example], &[]);
    assert_has(&press("t"), &["with the tests", "own_test ... ok", input], &[]);
    assert_has(&press("r"), &["own_test ... ok"], &[]);
    assert_has(&press("t"), &[input], &["own_test"]);
    assert_eq!(player.press("q").exit_code(), Some(0));
}

#[test]
fn s_sends_the_answer_on_the_screen_once_and_waits_out_a_lock_out() {
    let mock = Mock::start();
    mock.state().penalty = "15 minutes";
    let source = |first: &str| both_parts(1, &counted('1', first), "42");
    let project = project(&mock, &source("30"));
    let mut player = Player::start(&project, "--watch");
    player.until(PROMPT);
    player.press("s").rest_after("30 is wrong: too low");
    assert_eq!(mock.take_posts(), ["level=1&answer=30"]);
    // After a wrong verdict, five more runs look for an answer that changes.
    assert!(project.read("runs").len() <= 6);
    // The page has brought an example, which no run has seen yet.
    project.write("src/day1.rs", source("31"));
    player.rest_after("doubt");
    player.press("s").until("Submit 31 anyway?");
    player.press("n").rest_after("nothing was sent");
    player.press("s").until("anyway?");
    player.press("y").until("the lock-out ends in 1");
    player.press("\x1b").rest_after("called off");
    mock.assert_untouched();

    // Pressed at once after a save, the key waits for that save's answer.
    project.end_lock_out_in(-1).write("src/day1.rs", source(SUM));
    let (arrived, request) = mpsc::channel();
    let (go_on, typed) = mpsc::channel();
    on_request(&mock, &project, move |line| {
        if line.starts_with("POST") {
            arrived.send(()).unwrap();
            typed.recv().unwrap()
        }
    });
    player.press("s");
    request.recv().unwrap();
    player.press("ses");
    go_on.send(()).unwrap();
    assert_has(&player.rest_after("33 is the right answer"), &[], &["examples only"]);
    assert_has(&player.press("v").until(PROMPT), &["Parcel Piles", "Multiplied"], &[]);
    assert_eq!(mock.take_posts(), ["level=1&answer=33"]);
}

#[test]
fn s_goes_on_after_a_star_from_the_browser_and_ctrl_c_loses_no_verdict() {
    let mock = Mock::start();
    let project = project(&mock, &both_parts(1, SUM, PRODUCT));
    let mut player = Player::start(&project, "--watch -p 1");
    player.until(PROMPT);
    mock.state().stars.insert(1, 1);
    let printed = player.press("s").until(PROMPT);
    assert_has(&printed, &["solved in the browser, with the same answer"], &["error"]);
    assert_has(&player.press("s").until(PROMPT), &["this is part 2", "600"], &["error"]);
    assert_eq!(mock.take_posts(), [""; 0]);

    let (arrived, request) = mpsc::channel();
    let (go_on, interrupted) = mpsc::channel();
    on_request(&mock, &project, move |line| {
        if line.starts_with("POST") {
            arrived.send(()).unwrap();
            interrupted.recv().unwrap()
        }
    });
    player.press("s");
    request.recv().unwrap();
    // The terminal echoes again once the key has been read.
    player.press("\x03");
    eventually("Ctrl-C arrives", || player.press("~").running.printed().contains('~'));
    go_on.send(()).unwrap();
    assert_eq!(player.exit_code(), Some(130));
    assert!(project.read("input/2022/answers.toml").contains("right = \"600\""));
}

#[test]
fn x_takes_a_pasted_example_n_picks_a_variant_and_f_writes_the_frames() {
    let drawn = "#[aoc_runner_derive::aoc(day1, part1, Drawn)]
        fn drawn(input: &str) -> String { println!(\"#..\\n.#.\\n..#\"); part1(input) }";
    let mut project = project(&Mock::start(), &(both_parts(1, SUM, PRODUCT) + drawn));
    project.set("BROWSER", "true");
    let mut player = Player::start(&project, "--watch -p 1");
    player.until(PROMPT);
    assert_has(&player.press("?").until(PROMPT), &["pick, paste or change an example"], &[]);
    player.press("f").rest_after("frames/day1.html");
    assert_has(&player.press("n").until(PROMPT), &["variant Drawn"], &["default"]);

    player.press("x").until("p to paste");
    player.press("p\n").until("Paste it");
    player.press("4\n5\n\x04").until("For which part?");
    player.press("1\n").until("Which answer?");
    player.press("9\n").until("Any parameters?");
    player.press("\n").rest_after("✓ right    9");
    assert_eq!(player.press("q").exit_code(), Some(0));
}

#[test]
fn a_kept_solver_outlives_a_save_but_not_the_watch() {
    let mock = Mock::start();
    let slow = |answer: u8| {
        let waiting = format!(
            "{{ std::fs::write(\"pid{answer}\", std::process::id().to_string()).unwrap();
                while std::fs::metadata(\"../go{answer}\").is_err() {{
                    std::thread::sleep(std::time::Duration::from_millis(10)) }} {answer} }}"
        );
        both_parts(1, &waiting, "0")
    };
    let project = project(&mock, &slow(31));
    let started = |name: &str| {
        eventually(name, || project.path(name).metadata().is_ok_and(|file| file.len() > 0));
        project.read(name)
    };
    let mut player = Player::start(&project, "--watch -p 1");
    started("pid31");
    player.press("k").until("goes on through");
    project.write("src/day1.rs", slow(32));
    let second = started("pid32");
    player.press("k").until("goes on through");
    project.write("../go31", "");
    assert_has(&player.until(": 31"), &["from older source"], &[]);
    assert!(is_alive(&second));
    player.press("s").until("older source");
    player.press("n").until("nothing was sent");
    player.press("q").exit_code();
    eventually("the kept solver ends", || !is_alive(&second));
    assert_eq!(mock.take_posts(), [""; 0]);
}
