//! Inputs from the site.

use crate::support::mock::{INPUT, LOGIN_NOTICE, Mock, SUM};
use crate::support::{Project, TOKEN, rogue};
use std::time::Duration;

fn project(mock: &Mock) -> Project {
    Project::with_days(&[SUM]).without_inputs().logged_in(mock)
}

#[test]
fn a_run_fetches_a_missing_input_once_and_tries_a_dead_token_once() {
    let mock = Mock::start();
    let mut project = Project::with_days(&["1", "2", SUM]).without_inputs().logged_in(&mock);
    project.environment.remove("AOC_SESSION");
    project.write(
        ".env",
        format!("AOC_SESSION={TOKEN}\nAOC_CONTACT=me@localhost\nAOC_BASE_URL=http://127.0.0.1:1"),
    );
    project.write("other.txt", "1").aoc("-i other.txt").answers(&["1"]);
    project.aoc("--offline").exits(4).says("--offline");
    mock.assert_untouched();

    mock.script("/input", 200, INPUT);
    project.aoc("").answers(&["33"]);
    project.aoc("").answers(&["33"]);
    let [request] = &mock.take_requests()[..] else { panic!("not one request") };
    assert_eq!(request.line, "GET /2022/day/3/input");
    assert_eq!(request.headers["cookie"], format!("session={TOKEN}"));
    assert_eq!(
        request.headers["user-agent"],
        concat!("aoc-sleigh/", env!("CARGO_PKG_VERSION"), " by me@localhost")
    );

    let year = project.set("AOC_SESSION", "expired").aoc("--all --json");
    assert_eq!(year.exits(4).says("wrong or expired").column("answer"), ["33"]);
    assert_eq!(mock.take_lines(), ["GET /2022/day/1/input"]);
}

#[test]
fn an_input_is_cached_byte_for_byte_and_replaced_only_by_force() {
    let mock = Mock::start();
    let project = project(&mock);
    mock.script("/input", 200, "  <x>\r\n\n");
    project.aoc("input -y 2019 -d 12").exits(0);
    project.aoc("input -y 2019 -d 12").exits(0).says("--force");
    assert_eq!(project.read("input/2019/day12.txt"), "  <x>\r\n\n");
    mock.script("/input", 503, "");
    project.aoc("input -y 2019 -d 12 --force").exits(4);
    assert_eq!(project.read("input/2019/day12.txt"), "  <x>\r\n\n");
    project.aoc("input -y 2019 -d 12 --force").exits(0).says("day12.txt.replaced");
    project.aoc("input -y 2019 -d 12 --force").exits(0).never_says(".replaced");
    assert_eq!(project.read("input/2019/day12.txt"), INPUT);
    assert_eq!(project.read("input/2019/day12.txt.replaced"), "  <x>\r\n\n");
}

#[test]
fn an_error_reply_is_named_and_never_cached() {
    let mock = Mock::start();
    let project = project(&mock);
    let source = "the environment variable AOC_SESSION";
    for (status, body, cause) in [
        (400, LOGIN_NOTICE, source),
        (500, TOKEN, source),
        (302, "", source),
        (200, LOGIN_NOTICE, source),
        (404, "Please don't repeatedly request this endpoint before it unlocks!", "still locked"),
        (404, "404 Not Found", "404"),
        (503, "\x1b[2J", "down or overloaded"),
        (200, "", "empty"),
        (200, "<h1>Blocked</h1>", "HTML page"),
        (200, "<!-- x --><html>", "HTML page"),
        (200, "Service Unavailable", "error reply"),
        (200, "<!DOCTYPE html><p>We'll be right back!</p>", "HTML page"),
    ] {
        mock.script("/input", status, body);
        project.aoc("input -d 1").exits(4).says(cause).never_says(TOKEN).never_says("\x1b");
        assert_eq!(
            mock.take_lines(),
            ["GET /2022/day/1/input"],
            "no retry, and no redirect followed"
        );
        assert!(project.files("input").is_empty());
    }
}

#[test]
fn a_cut_off_or_endless_reply_is_never_cached() {
    let mut project = Project::with_lib("").without_inputs();
    project.set("AOC_SESSION", TOKEN);
    for (head, repeats, cause) in [
        ("Content-Length: 100\r\n", 0, "cut off"),
        ("Transfer-Encoding: chunked\r\n", 0, "cut off"),
        ("Content-Length: 16777217\r\n", 0, "16 MiB"),
        ("", 4096, "16 MiB"),
    ] {
        let address = rogue::serve(move |_, stream| {
            let _ = write!(stream, "HTTP/1.1 200 OK\r\n{head}\r\n2\r\n12\r\n");
            let _ = (0..repeats).try_for_each(|_| stream.write_all(&[b'1'; 1 << 16]));
        });
        project.set("AOC_BASE_URL", address).aoc("input -d 1").exits(4).says(cause);
        assert!(project.files("input").is_empty());
    }
    project
        .set("AOC_BASE_URL", "http://127.0.0.1:1")
        .aoc("input -d 1")
        .exits(4)
        .says("check your connection");
}

#[test]
fn a_failed_download_in_the_cache_is_fetched_again() {
    let mock = Mock::start();
    let project = project(&mock);
    for content in ["", LOGIN_NOTICE, "<!DOCTYPE html>"] {
        project.write("input/2022/day1.txt", content).aoc("input").exits(0).says("fetched again");
        assert_eq!(project.read("input/2022/day1.txt"), INPUT);
    }
    assert_eq!(project.read("input/2022/day1.rejected.html"), "<!DOCTYPE html>");
    mock.take_requests();
    project.write("input/2022/day1.txt", "\0GITCRYPT\0").aoc("input").exits(4).says("encrypted");
    mock.assert_untouched();
}

#[test]
fn a_day_that_is_locked_or_absent_is_decided_without_a_request() {
    let mock = Mock::start();
    let mut project = project(&mock);
    project.aoc("input -y 9000 -d 1").exits(4).says("still locked");
    project.aoc("input -y 9000 --all").exits(4).says("still locked");
    project.aoc("read -y 9000 -d 1").exits(4).says("still locked");
    project.aoc("input -y 2025 -d 13").exits(2).says("2025 has 12 days");
    project.aoc("input -y 9000 -d 13").exits(2).says("AOC_DAYS");
    project.set("AOC_DAYS", "15").aoc("input -y 9000 -d 13").exits(4).says("still locked");
    mock.assert_untouched();
}

#[test]
fn all_fetches_what_is_missing_and_stops_at_a_failure() {
    let mock = Mock::start();
    let project = project(&mock);
    for day in (1..=12).filter(|day| ![4, 12].contains(day)) {
        project.write(&format!("input/2025/day{day}.txt"), "mine");
    }
    mock.script("/input", 400, LOGIN_NOTICE);
    project.aoc("input -a -y 2025").exits(4);
    project.aoc("input -a -y 2025").exits(0);
    assert_eq!(mock.take_lines(), [4, 4, 12].map(|day| format!("GET /2025/day/{day}/input")));
}

#[test]
fn the_throttle_holds_across_processes() {
    let mock = Mock::start();
    let outputs = project(&mock).aoc_at_once((1..=4).map(|day| format!("input -d {day}")));
    assert!(outputs.iter().all(|output| output.code == Some(0)), "{outputs:?}");
    let requests = mock.take_requests();
    // The turns are 3 s apart. A busy machine may delay the earlier request on its way.
    assert!(requests[3].at - requests[0].at > Duration::from_secs(2));
}

#[test]
fn a_reply_without_a_length_must_end_its_last_line() {
    let mut project = Project::with_lib("").without_inputs();
    project.set("AOC_SESSION", TOKEN);
    for (reply, code) in [
        ("\r\n10\n2", 4),
        ("\r\n10\n2\n", 0),
        ("Content-Length: 4\r\n\r\n10\n2", 0),
        ("Transfer-Encoding: chunked\r\n\r\n4\r\n10\n2\r\n0\r\n\r\n", 0),
    ] {
        let address =
            rogue::serve(move |_, stream| write!(stream, "HTTP/1.1 200 OK\r\n{reply}").unwrap());
        project.set("AOC_BASE_URL", address).aoc("input -d 1 --force").exits(code);
        assert_eq!(project.files("input").is_empty(), code != 0);
    }
}

#[test]
fn an_unknown_certificate_is_named() {
    let mut project = Project::with_lib("").without_inputs();
    project.set("AOC_SESSION", TOKEN).set("AOC_BASE_URL", rogue::untrusted());
    project.environment.remove("SSL_CERT_FILE");
    project.aoc("input -d 1").exits(4).says("certificate is not trusted").says("SSL_CERT_FILE");
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_nowhere_is_named_before_any_request() {
    let mock = Mock::start();
    let project = project(&mock);
    std::os::unix::fs::symlink("../unmounted", project.path("input")).unwrap();
    for line in
        ["input -d 1", "input -d 1 --force", "read", "new -d 1", "submit 33", "sync", "seal"]
    {
        project.aoc(line).exits(4).says("input is a link to ../unmounted");
    }
    mock.assert_untouched();
}

#[test]
fn read_shows_one_part_alone() {
    let mock = Mock::start();
    let project = project(&mock);
    project.aoc("read -p 2").exits(2).says("not open yet").never_says("Weigh");
    mock.state().stars.insert(1, 1);
    project.aoc("read -p 2").exits(0).prints("Multiplied").never_says("Weigh");
    mock.take_requests();
    project.aoc("read -p part1 --json").exits(0).prints("Weigh").never_says("Multiplied");
    mock.assert_untouched();
}
