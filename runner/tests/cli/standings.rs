//! `status` and `leaderboard`.

use crate::support::Project;
use crate::support::mock::Mock;
use serde_json::json;

#[test]
fn status_joins_the_site_s_stars_with_the_local_files() {
    let mock = Mock::start();
    let project = Project::with_days(&["1"]).logged_in(&mock);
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
