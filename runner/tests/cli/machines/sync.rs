//! `sync`

use crate::support::mock::{LOGIN_NOTICE, Mock};
use crate::support::{AOC_LIB, DEPENDENCIES, Project, day, package};
use serde_json::json;

#[test]
fn sync_asks_only_for_what_is_missing_and_goes_on_where_it_stopped() {
    let mock = Mock::start();
    let project = Project::with_days(&["1"]).without_inputs().logged_in(&mock);
    let asked =
        || mock.take_lines().iter().map(|line| line.replace("GET /2022", "")).collect::<Vec<_>>();
    mock.state().stars.insert(7, 1);
    mock.script("/day/7/input", 503, "");
    project.aoc("sync").exits(4);
    assert_eq!(asked(), ["", "/day/1/input", "/day/1", "/day/7/input"]);

    let report = project.aoc("sync --json").exits(0).records();
    assert_eq!(report, [json!({"year": 2022, "days": [1, 7], "inputs": [7], "pages": [7]})]);
    assert_eq!(asked(), ["", "/day/7/input", "/day/7"]);
    assert!(project.read("input/2022/day7.md").contains("Part Two"));
    assert!(project.path("input/2022/examples/day7.txt").exists());
    project.aoc("sync").exits(0).prints("nothing to fetch");
    assert_eq!(asked(), [""]);

    mock.state().stars.insert(7, 2);
    project.write("input/2022/day1.txt", "\0GITCRYPT\0").aoc("sync").exits(4).says("encrypted");
    assert_eq!(asked(), ["", "/day/7"]);
    assert!(project.read("input/2022/answers.toml").contains("right = \"600\""));
}

#[test]
fn a_workspace_is_synced_and_sealed_as_one_and_a_missing_secret_is_told_once() {
    let mock = Mock::start();
    let mut project = Project::empty();
    project.write("Cargo.toml", "[workspace]\nmembers = [\"y*\"]\nresolver = \"2\"\n");
    for year in ["2021", "2022"] {
        project
            .write(&format!("y{year}/Cargo.toml"), package(&format!("y{year}"), DEPENDENCIES))
            .write(&format!("y{year}/src/lib.rs"), day(1, "1") + &AOC_LIB.replace("2022", year));
    }
    let errors =
        |project: &Project, line| project.aoc(line).exits(4).stderr.matches("error:").count();
    assert_eq!(errors(&project, "sync --workspace"), 1);
    project = project.logged_in(&mock);
    mock.script("/2021", 400, LOGIN_NOTICE);
    assert_eq!((errors(&project, "sync --workspace"), mock.take_lines().len()), (1, 1));

    project.aoc("sync --workspace").exits(0);
    assert_eq!(project.aoc("seal --workspace").exits(0).stderr.matches("keep a copy").count(), 1);
    project.aoc("seal").exits(0).says("this leaves out y2021; --workspace");
    project.aoc("seal -y 2022").exits(0).never_says("leaves out");
    let inputs = || ["y2021/input", "y2022/input"].map(|folder| project.files(folder));
    let (before, env) = (inputs(), project.read(".env"));
    std::fs::remove_dir_all(project.path("y2021/input")).unwrap();
    assert_eq!(errors(project.write(".env", ""), "unseal --workspace"), 1);
    project.write(".env", env).aoc("unseal --workspace").exits(0);
    assert_eq!(inputs(), before);
}
