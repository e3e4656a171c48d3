//! `status` and `leaderboard`.

use crate::support::Project;
use crate::support::mock::Mock;
use insta::assert_snapshot;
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
    assert_snapshot!(project.aoc("status").exits(0).stdout, @r#"
    AOC 2022  3 of 50 stars
    Day  Stars  Solvers  Input  Puzzle  Examples  Part 1
      1  *      1        yes    yes            1  33
      7  **     -        -      -              -
    "#);
    project.aoc("status --offline").exits(0).prints("1 of 50 stars").says("recorded here");
    mock.script("/2022", 503, "");
    project.aoc("status").exits(4).prints("1 of 50 stars");
}

#[test]
fn status_covers_all_years_and_keeps_their_stars_in_the_readme() {
    let mock = Mock::start();
    let project = Project::empty().logged_in(&mock);
    project.write("Cargo.toml", crate::support::package("puzzles", "")).write("src/lib.rs", "");
    for year in [2021, 2022] {
        project.write(&format!("src/y{year}/day1.rs"), "pub fn part1(_: &str) -> u8 { 1 }");
    }
    mock.state().stars.insert(3, 2);
    let output = project.write("README.md", "# Mine\n").aoc("status --readme").exits(0);
    output.prints("AOC 2022  2 of 50 stars").prints("AOC 2021  2 of 50 stars");
    let readme = project.read("README.md");
    assert_snapshot!(readme, @r#"
    # Mine

    <!-- aoc-stars:start -->

    | Day | 2021 | 2022 |
    | ---: | :--- | :--- |
    | 3 | ⭐⭐ | ⭐⭐ |
    | Total | 2 | 2 |

    <!-- aoc-stars:end -->
    "#);
    project.aoc("status --readme --offline").exits(0).prints("0 of 50 stars");
    assert_eq!(project.read("README.md"), readme);
    assert!(!project.aoc("status -y 2021").exits(0).stdout.contains("2022"));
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
    assert_snapshot!(project.aoc("leaderboard 7 -y 2022").exits(0).stdout, @r"
    Rank  Score  Stars  Days (* both stars, + one)  Name
       1      8      2  *........................   a[2J b
       2      3      1  .+.......................   (anonymous user #1)
       3      0      0  .........................   (anonymous user #3)
    ");
    assert_eq!(mock.take_lines(), ["GET /2022/leaderboard/private/view/7.json"]);

    mock.script("/view/8.json", 302, "");
    project.aoc("leaderboard 8 -y 2022").exits(4).says("that you are a member");
    mock.script("/view/8.json", 200, "<html>");
    project.aoc("leaderboard 8 -y 2022").exits(4).says("unknown page");
    project.aoc("leaderboard ../7").exits(2);
}

#[test]
fn a_day_is_ranked_by_stars_and_then_by_time() {
    const UNLOCK: i64 = 1_669_957_200;
    let mock = Mock::start();
    let project = Project::empty().logged_in(&mock);
    let member = |name: &str, score: u8, day: serde_json::Value| json!({"name": name, "local_score": score, "completion_day_level": {"2": day}});
    let star = |seconds: i64| json!({"get_star_ts": UNLOCK + seconds});
    let board = json!({"members": {
        "1": member("Late", 9, json!({"1": star(60), "2": star(90_061)})),
        "2": member("Half", 8, json!({"1": star(5)})),
        "3": member("Old", 7, json!({"1": {"get_star_ts": (UNLOCK + 300).to_string()}, "2": star(450)})),
        "4": member("Tied", 6, json!({"1": star(449), "2": star(450)})),
        "5": member("Odd", 5, json!({"1": star(-1), "2": {}})),
        "6": {"name": "Away", "local_score": 10},
    }});
    mock.script("/view/7.json", 200, &board.to_string());
    assert_snapshot!(project.aoc("leaderboard 7 -y 2022 -d 2").exits(0).stdout, @r"
    Rank    Part 1       Part 2          Gap  Name
       1  00:05:00     00:07:30     00:02:30  Old
       1  00:07:29     00:07:30     00:00:01  Tied
       3  00:01:00  1d 01:01:01  1d 01:00:01  Late
       4         ?            ?            ?  Odd
       5  00:00:05            -            -  Half
                 -            -            -  Away
    ");
    let by_day = project.aoc("leaderboard 7 -y 2022 -d 2 --json").exits(0).records();
    let times = json!({"2": {
        "1": {"at": UNLOCK + 300, "seconds": 300}, "2": {"at": UNLOCK + 450, "seconds": 450},
    }});
    let mut old = json!({"rank": 1, "id": "3", "name": "Old", "score": 7, "stars": 2,
        "days": {"2": 2}, "times": times});
    assert_eq!((&by_day[0], &by_day[5]["rank"]), (&old, &json!(null)));
    old["rank"] = json!(4);
    assert_eq!(project.aoc("leaderboard 7 -y 2022 --json").exits(0).records()[3], old);

    project.aoc("leaderboard 7 -y 2025 -d 13").exits(2).says("2025 has 12 days");
    project.aoc("leaderboard 7 -y 9000 -d 2").exits(4).says("still locked");
    assert_eq!(mock.take_lines().len(), 1);
}

#[test]
fn the_board_defaults_to_the_setting() {
    let mock = Mock::start();
    let mut project = Project::with_days(&[]).logged_in(&mock);
    assert_snapshot!(project.aoc("leaderboard").screen(), @r"
    exit 2
    --- stderr
    error: no leaderboard is named
     hint: pass its ID or its read-only link, or put AOC_LEADERBOARD=… in .env
    ");
    let asked = |project: &Project, line| {
        mock.script("", 200, r#"{"members": {}}"#);
        project.aoc(line).exits(0);
        mock.take_lines().concat().replace("/leaderboard/private/view", "")
    };
    project.write(".env", "AOC_LEADERBOARD=7\n");
    assert_eq!(asked(&project, "leaderboard"), "GET /2022/7.json");
    assert_eq!(asked(&project, "leaderboard 8"), "GET /2022/8.json");
    project.set(
        "AOC_LEADERBOARD",
        format!("{}/2021/leaderboard/private/view/9?view_key=k", mock.address),
    );
    assert_eq!(asked(&project, "leaderboard"), "GET /2021/9.json?view_key=k");
    assert_eq!(asked(&project, "leaderboard -y 2020"), "GET /2020/9.json?view_key=k");
    project.set("AOC_LEADERBOARD", "s3cret");
    assert_snapshot!(project.aoc("leaderboard").screen(), @r"
    exit 2
    --- stderr
    error: the environment variable AOC_LEADERBOARD names no leaderboard
     hint: set AOC_LEADERBOARD to the number at the end of the board's address, or to its link
    ");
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
