//! `status` and `leaderboard`.

use crate::support::Project;
use crate::support::mock::Mock;
use serde_json::json;

#[test]
fn status_joins_the_site_s_stars_with_the_local_files() {
    let mock = Mock::start();
    let project = Project::with_days(&["1"]).without_inputs().logged_in(&mock);
    project.aoc("submit 33").exits(0);
    mock.state().stars.insert(7, 2);
    let days = project.aoc("status --json").exits(0).records();
    let first = json!({"year": 2022, "day": 1, "locked": false, "stars": 1, "solvers": [1], "input": true,
        "puzzle": true, "examples": 1, "part1": "33", "part2": null});
    assert_eq!((days.len(), &days[0], &days[6]["stars"]), (25, &first, &json!(2)));
    project.aoc("status").exits(0).prints("3 of 50 stars");
    project.aoc("status --offline").exits(0).prints("1 of 50 stars").says("recorded here");
    mock.script("/2022", 503, "");
    project.aoc("status").exits(4).prints("1 of 50 stars");
}

#[test]
fn a_leaderboard_is_ranked_made_safe_and_cached() {
    let mock = Mock::start();
    let project = Project::empty().logged_in(&mock);
    let board = json!({"members": {
        "1": {"id": "1", "name": null, "local_score": 3, "last_star_ts": "9", "completion_day_level": {"2": {"1": {}}}},
        "2": {"name": "a\u{1b}[2J\nb", "local_score": 8, "completion_day_level": {"1": {"1": {}, "2": {}}}},
        "3": {},
    }});
    mock.script("/view/7.json", 200, &board.to_string());
    let output = project.aoc("leaderboard 7 -y 2022 --json").exits(0);
    assert_eq!(output.column("name"), ["a[2J b", "(anonymous user #1)", "(anonymous user #3)"]);
    project.aoc("leaderboard 7 -y 2022").exits(0).prints(".+...").never_says("\x1b");
    assert_eq!(mock.take_lines(), ["GET /2022/leaderboard/private/view/7.json"]);

    mock.script("/view/8.json", 302, "");
    project.aoc("leaderboard 8 -y 2022").exits(4).says("that you are a member");
    mock.script("/view/8.json", 200, "<html>");
    project.aoc("leaderboard 8 -y 2022").exits(4).says("unknown page");
    project.aoc("leaderboard ../7").exits(2);
}

#[test]
fn a_read_only_link_needs_no_token_and_its_key_stays_secret() {
    let mock = Mock::start();
    let mut project = Project::empty().logged_in(&mock);
    let link = |host: &str, key: &str| {
        format!("leaderboard {host}/2021/leaderboard/private/view/7?view_key={key}")
    };
    let on_mock = |key| link(&mock.address, key);
    mock.script("=s3cret", 200, r#"{"members": {"1": {"name": "Ada"}}}"#);
    project.aoc(&on_mock("s3cret")).exits(0).prints("Ada").never_says("s3cret");
    let [request] = &mock.take_requests()[..] else { panic!("not one request") };
    assert_eq!(request.line, "GET /2021/leaderboard/private/view/7.json?view_key=s3cret");
    assert!(!request.headers.contains_key("cookie"));
    let cache = project.files(&project.cache(""));
    assert!(
        cache
            .iter()
            .all(|it| !format!("{:?} {}", it.0, String::from_utf8_lossy(it.1)).contains("s3cret"))
    );

    project.environment.remove("AOC_SESSION");
    project.aoc(&on_mock("s3cret")).exits(0).prints("Ada");
    mock.assert_untouched();
    project.aoc(&on_mock("s3cret2")).exits(4).says("key may be wrong").never_says("s3cret");
    project.aoc(&(on_mock("s3cret") + " -y 2022")).exits(2).never_says("s3cret");
    project.aoc(&link("https://a.invalid", "s3cret")).exits(2).never_says("s3cret");
    project.set("AOC_BASE_URL", "http://127.0.0.1:1");
    project.aoc(&on_mock("s3cret")).exits(4).never_says("s3cret");
}
