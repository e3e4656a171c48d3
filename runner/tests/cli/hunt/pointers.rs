use crate::support::Project;
use crate::support::mock::{self, Mock};

#[test]
fn a_wrong_verdict_points_to_checked_only_without_overflow_checks() {
    let mock = Mock::start();
    let project = Project::with_days(&["1"]).on_own_macros().logged_in(&mock);
    project.write("input/2022/day1.txt", mock::INPUT);
    project.aoc("submit -p 1 5").exits(1).says("`cargo aoc -d 1 -p 1 --checked`");

    let other = Mock::start();
    let project = Project::with_days(&["1"]).on_own_macros().logged_in(&other);
    project.write("input/2022/day1.txt", mock::INPUT);
    project.append("Cargo.toml", "[profile.release]\noverflow-checks = true\n");
    project.aoc("submit -p 1 5").exits(1).never_says("--checked");
}
