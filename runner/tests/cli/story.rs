//! A player's day from start to end.

use crate::support::mock::{Mock, PRODUCT, SUM};
use crate::support::{Project, TOKEN, day};

#[test]
fn from_init_to_two_stars() {
    let mock = Mock::start();
    mock.state().penalty = "15 minutes";
    let mut project = Project::empty();
    project.set("AOC_BASE_URL", &mock.address);
    project.aoc("init -y 2022").exits(0);
    project.aoc_with_stdin("credentials -", TOKEN.as_bytes()).exits(0);
    project.aoc("new --wait").exits(0);
    assert_eq!(mock.take_lines(), ["GET /2022/day/1/input", "GET /2022/day/1"]);
    project.aoc("").exits(0).says("not solved yet");

    // Right for the example, and wrong for the real input.
    project.day(1, &SUM.replace("lines()", "lines().take(2)"));
    project.aoc("-e").answers(&["7"]);
    project.aoc("submit").exits(1).prints("30 is wrong: too low");
    assert_eq!(mock.take_posts(), ["level=1&answer=30"]);
    project.aoc("submit 31").exits(5).says("--wait");
    mock.assert_untouched();
    project.aoc("").exits(1).says("30 is too low");

    project
        .day(1, SUM)
        .end_lock_out_in(3)
        .aoc("submit --wait")
        .exits(0)
        .prints("33 is the right answer")
        .says("part 2 in input/2022/day1.md");
    project.aoc("read --offline").exits(0).prints("Multiplied");

    project.append("src/day1.rs", &day(1, PRODUCT).replace("part1", "part2"));
    project.aoc("-e").answers(&["7", "10"]);
    assert_eq!(project.aoc("submit --json").exits(0).column("verdict"), ["right"]);
    assert_eq!(mock.take_posts(), ["level=1&answer=33", "level=2&answer=600"]);

    project.aoc("check").exits(0).prints("4 right, 0 wrong, 0 unknown");
    project.aoc("status").exits(0).prints("2 of 50 stars");
}
