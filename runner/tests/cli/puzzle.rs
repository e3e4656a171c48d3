//! `read`, and the examples that are taken from the page.

use crate::support::mock::{Mock, SUM};
use crate::support::{Project, TOKEN};

const TEXT: &str = "input/2022/day1.md";
const EXPECTED: &str = "input/2022/examples/day1.toml";

#[test]
fn part_2_is_added_and_the_player_s_edits_are_kept() {
    let mock = Mock::start();
    let project = Project::with_days(&[SUM]).without_inputs().logged_in(&mock);
    project
        .aoc("read")
        .exits(0)
        .prints("Parcel Piles")
        .prints("    2\n    5\n")
        .says("Guessed")
        .never_says("\x1b")
        .never_says("Part Two");
    assert!(project.read(TEXT).contains("```\n2\n5\n```") && !project.read(TEXT).contains('\x1b'));
    assert_eq!(project.read("input/2022/examples/day1.txt"), "2\n5\n");
    assert!(project.read(EXPECTED).ends_with("\npart1 = \"7\"\n"));

    project.append(TEXT, "My note.").write(EXPECTED, "part1 = \"8\" # corrected");
    mock.state().stars.insert(1, 1);
    project.aoc("read").exits(0).prints("My note.").prints("Part Two");
    let expected = project.read(EXPECTED);
    assert!(expected.starts_with("part1 = \"8\" # corrected\n# Guess "), "{expected}");
    assert!(expected.ends_with("\npart2 = \"10\"\n"), "{expected}");

    mock.take_requests();
    project.aoc("read").exits(0).prints("Part Two");
    mock.assert_untouched();
    project.write(EXPECTED, "").aoc("read --force").exits(0).never_says("My note.");
    assert!(project.read(&format!("{TEXT}.replaced")).contains("My note."));
    assert_eq!(project.read(EXPECTED), "", "an answer that was removed stays removed");
}

#[test]
fn the_page_s_answers_are_not_given_to_the_player_s_own_example() {
    let mock = Mock::start();
    let project = Project::with_days(&[SUM]).logged_in(&mock);
    project.write("input/2022/examples/day1.txt", "1\n").aoc("read").exits(0);
    assert!(
        project.read("input/2022/examples/day1.txt") == "1\n" && !project.path(EXPECTED).exists()
    );
}

#[test]
fn answers_from_the_browser_are_learned() {
    let mock = Mock::start();
    let project = Project::with_days(&[SUM]).without_inputs().logged_in(&mock);
    mock.state().stars.insert(1, 2);
    project.aoc("new -d 1").exits(0);
    let status = project.aoc("status --offline --json").exits(0);
    assert_eq!([&status.column("part1")[0], &status.column("part2")[0]], ["33", "600"]);
}

#[test]
fn an_odd_page_is_an_error_or_masked_and_spoils_nothing() {
    let mock = Mock::start();
    let project = Project::with_days(&[SUM]).without_inputs().logged_in(&mock);
    mock.script("/day/1", 200, "<!DOCTYPE html><pre>We'll be right back!</pre>");
    project.aoc("read").exits(4).says("unknown page");
    let article = |inner: &str| format!("<article class=\"day-desc\">{inner}</article>");
    mock.script("/day/1", 200, &article(&"<div>".repeat(20_000)));
    project.aoc("read").exits(4).says("deeper than the limit of 128");
    mock.script("/day/1/input", 200, &format!("session={TOKEN}\n"));
    project.aoc("input -d 1").exits(4).never_says(TOKEN);
    assert!(project.files("input").is_empty());

    let echo = format!("<p>{TOKEN}, {}</p><pre>{TOKEN}</pre>", TOKEN.replace('5', "&#53;"));
    mock.script("/day/2", 200, &article(&echo));
    project.aoc("read -d 2").exits(0).prints("********").never_says(TOKEN);
    assert!(project.files("input").values().all(|it| !String::from_utf8_lossy(it).contains(TOKEN)));

    project.aoc("read").exits(0);
    mock.script("/day/1", 503, "");
    project.aoc("read").exits(4).prints("Parcel Piles");
    project.aoc("read --offline").exits(0).prints("Parcel Piles");
}

#[test]
fn without_a_token_part_1_is_shown_and_a_dead_token_is_named() {
    let mock = Mock::start();
    let mut project = Project::with_days(&[SUM]);
    project
        .set("AOC_BASE_URL", &mock.address)
        .aoc("read")
        .exits(0)
        .prints("Parcel Piles")
        .says("part 1 only");
    project
        .set("AOC_SESSION", "expired")
        .aoc("read")
        .exits(4)
        .prints("Parcel Piles")
        .says("AOC_SESSION may be wrong or expired");
}

#[test]
#[cfg(unix)]
fn read_opens_the_browser_and_asks_the_site_nothing() {
    use std::os::unix::fs::PermissionsExt;
    let (mock, mut project) = (Mock::start(), Project::with_days(&["1"]));
    project.set("AOC_BASE_URL", &mock.address);
    project.aoc("read --open").exits(4).says(&format!("open {}/2022/day/1 yourself", mock.address));

    let browser = project.path("../browser");
    project
        .write("../browser", "#!/bin/sh\necho \"$1\" > \"$0.part\" && mv \"$0.part\" \"$0.saw\"\n");
    std::fs::set_permissions(&browser, PermissionsExt::from_mode(0o755)).unwrap();
    project.set("BROWSER", browser).aoc("read --open -d 3 -p 2").exits(0);
    crate::support::eventually("the browser starts", || project.path("../browser.saw").exists());
    assert_eq!(project.read("../browser.saw"), format!("{}/2022/day/3#part2\n", mock.address));
    mock.assert_untouched();
}
