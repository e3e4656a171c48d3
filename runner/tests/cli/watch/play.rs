//! `play`

use super::assert_has;
use super::player::{PROMPT, Player, both_parts, counted, on_request};
use crate::support::mock::{LOGIN_NOTICE, Mock, PRODUCT, SUM};
use crate::support::{Project, eventually, package};
use std::os::unix::fs::PermissionsExt;

/// Has libfaketime give the tool, but not cargo, the time that [`set_clock`] names.
fn fake_clock(project: &mut Project) {
    let library =
        format!("/usr/lib/{}-linux-gnu/faketime/libfaketimeMT.so.1", std::env::consts::ARCH);
    let library = std::env::var("AOC_FAKETIME").unwrap_or(library);
    assert!(std::fs::exists(&library).unwrap(), "install libfaketime, or name it in AOC_FAKETIME");
    let cargo = project.environment["CARGO"].display().to_string();
    project.write("../cargo", format!("#!/bin/sh\nunset LD_PRELOAD\nexec '{cargo}' \"$@\"\n"));
    let (cargo, clock) =
        (project.root.with_file_name("cargo"), project.root.with_file_name("clock"));
    std::fs::set_permissions(&cargo, PermissionsExt::from_mode(0o755)).unwrap();
    project.set("CARGO", cargo).set("LD_PRELOAD", library).set("FAKETIME_TIMESTAMP_FILE", clock);
    for switch in ["FAKETIME_NO_CACHE", "FAKETIME_DONT_FAKE_MONOTONIC", "NO_FAKE_STAT"] {
        project.set(switch, "1");
    }
}

fn set_clock(project: &Project, time: &str) {
    let now = jiff::Timestamp::now().as_second();
    let offset = time.parse::<jiff::Timestamp>().unwrap().as_second() - now;
    project.write("../next-clock", format!("{offset:+}"));
    std::fs::rename(project.path("../next-clock"), project.path("../clock")).unwrap();
}

#[test]
#[ignore = "needs libfaketime; .ci/run installs it and runs this"]
fn from_the_countdown_to_the_second_star() {
    let mock = Mock::start();
    let mut project = Project::with_days(&["1"]).on_own_macros().without_inputs().logged_in(&mock);
    let mark = project.path("../built");
    project.write("build.rs", format!("fn main() {{ std::fs::write({mark:?}, \"\").unwrap() }}"));
    fake_clock(&mut project);
    set_clock(&project, "2022-12-03T04:10:00Z");
    on_request(&mock, &project, |_| {});
    let mut player = Player::start(&project, "play");
    assert_has(&player.until("day 3 of 2022 unlocks in"), &["src/day3.rs"], &[]);
    eventually("it builds during the countdown", || mark.exists());
    mock.assert_untouched();

    set_clock(&project, "2022-12-03T05:00:02Z");
    assert_has(&player.until("These weigh 7"), &["Parcel Piles"], &["Downloaded"]);
    player.until(PROMPT);
    assert_eq!(mock.take_lines(), ["GET /2022/day/3", "GET /2022/day/3/input"]);

    let source = |first: &str| both_parts(3, &counted('1', first), &counted('2', PRODUCT));
    project.write("src/day3.rs", source(&SUM.replace("lines()", "lines().take(2)")));
    player.rest_after("? unknown  30");
    mock.state().penalty = "15 minutes";
    player.press("s").rest_after("30 is wrong");
    project.write("src/day3.rs", source(&format!("{SUM} + (input.len() > 5) as u64")));
    player.rest_after("? unknown  34");
    player.press("s").until("the lock-out ends in");
    project.write("src/day3.rs", source(SUM));
    assert_has(&player.rest_after("? unknown  33"), &["nothing was sent"], &[]);
    player.press("s").until("the lock-out ends in");
    assert_eq!(mock.take_posts(), ["level=1&answer=30"]);

    set_clock(&project, "2022-12-03T05:30:00Z");
    let printed = player.rest_after("33 is the right answer");
    assert_has(&printed, &["Multiplied", "✓ right    7", "✓ right    10", "unknown  600"], &[]);
    set_clock(&project, "2022-12-03T07:00:00Z");
    let printed = player.press("s").until("part 2  * 2h");
    assert_has(&printed, &["600 is the right answer", "part 1  * 3", "after the unlock"], &[]);
    assert_eq!(player.exit_code(), Some(0));
    assert_eq!(mock.take_posts(), ["level=1&answer=33", "level=2&answer=600"]);
    assert_eq!(project.read("runs").trim_start_matches('1'), "2");
}

#[test]
#[ignore = "needs libfaketime; .ci/run installs it and runs this"]
fn two_minutes_before_a_new_season_it_starts_that_year() {
    let mock = Mock::start();
    let mut project = Project::with_days(&["1"]).on_own_macros().logged_in(&mock);
    fake_clock(&mut project);
    set_clock(&project, "2023-12-01T04:58:00Z");
    let mut player = Player::start(&project, "play");
    assert_has(&player.until("day 1 of 2023 unlocks in"), &["2023"], &["day2.rs"]);
    mock.assert_untouched();
    player.press("\x03").exit_code();
    assert_eq!(project.aoc("-y 2022 --json").exits(0).column("answer"), ["1"]);
}

#[test]
fn an_untouched_day_gets_its_parser_when_the_input_arrives() {
    let mock = Mock::start();
    let project = Project::with_days(&["1"]).on_own_macros().without_inputs().logged_in(&mock);
    on_request(&mock, &project, |_| {});
    let mut player = Player::start(&project, "play -d 2");
    assert_has(&player.until(PROMPT), &["3 lines like `N`", "unsolved"], &["error"]);
    assert!(project.read("src/day2.rs").contains("pub fn parse(input: &str) -> Input"));
    player.press("q").exit_code();

    project.aoc("new -d 3 --no-parser").exits(0);
    assert!(!project.read("src/day3.rs").contains("Input"));
    project.append("src/day3.rs", "// mine\n").aoc("new -d 3").exits(0);
    assert!(!project.read("src/day3.rs").contains("Input"));
}

#[test]
fn a_site_that_refuses_is_asked_again_only_at_a_key_and_the_browser_s_stars_are_noticed() {
    let mock = Mock::start();
    let project = Project::with_days(&["0", "0"]).on_own_macros().without_inputs().logged_in(&mock);
    let unsolved = |number: u8| format!("if input.len() < 5 {{ {number} }} else {{ todo!() }}");
    let later_day = std::fs::File::options().append(true).open(project.path("src/day2.rs"));
    later_day.unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    project.day(1, &unsolved(7));
    on_request(&mock, &project, |_| {});
    mock.script("/input", 400, LOGIN_NOTICE);
    let mut player = Player::start(&project, "play");
    assert_has(&player.until(PROMPT), &["Parcel Piles", "goes on as a watch", "right    7"], &[]);
    assert_eq!(mock.take_lines(), ["GET /2022/day/1", "GET /2022/day/1/input"]);
    project.day(1, &unsolved(8));
    player.rest_after("wrong    8");
    mock.assert_untouched();
    project.day(1, &unsolved(7));
    player.rest_after("right    7");
    player.press("r").rest_after("not yet implemented");

    mock.state().stars.insert(1, 1);
    let printed = player.press("s").rest_after("part 1 was solved in the browser");
    assert_has(&printed, &["Multiplied", "part 2 has no solver yet"], &[]);
    mock.state().stars.insert(1, 2);
    player.press("v").until("2022 day 1 is solved");
    assert_eq!(player.exit_code(), Some(0));
    assert_eq!(mock.take_posts(), [""; 0]);
}

#[test]
fn a_layout_of_the_player_s_own_is_followed() {
    let mock = Mock::start();
    let project = Project::empty().logged_in(&mock);
    let program = |sum: &str| {
        format!(
            "fn main() {{ let input = std::fs::read_to_string(\"data/01.in\").unwrap();
                println!(\"Part 1: {{}}\", {sum} + include_str!(\"../../extra\").len() as u64); }}"
        )
    };
    project.write("Cargo.toml", package("advent", "")).write("extra", "x").write(
        "aoc.toml",
        "version = 1\nyear = 2022\ndays = 'src/bin/{day:02}.rs'\ninput = 'data/{day:02}.in'\n\
         examples = 'data/{day:02}-*.ex'",
    );
    project.write("src/bin/01.rs", program(SUM));
    on_request(&mock, &project, |_| {});
    let mut player = Player::start(&project, "play");
    assert_has(&player.rest_after("Downloaded data/01.in"), &["? unknown  34"], &[]);
    project.write("extra", "");
    player.rest_after("? unknown  33");
    project.write("data/01-mine.ex", "4\n");
    player.rest_after("? unknown  4");
    player.press("s").until("read from the line `Part 1: 33`");
    player.press("y").rest_after("33 is the right answer");
    assert_eq!(mock.take_posts(), ["level=1&answer=33"]);
}
