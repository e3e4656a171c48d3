//! `git add -A` takes nothing private, and `--force` loses nothing.

use crate::support::mock::{INPUT, Mock};
use crate::support::{Project, TOKEN, package};

/// A project whose token is in `.env`.
fn on_macros(mock: &Mock) -> Project {
    let mut project = Project::with_days(&["1"]).without_inputs();
    project.set("AOC_BASE_URL", &mock.address).write(".env", format!("AOC_SESSION={TOKEN}\n"));
    project
}

fn commit(project: &Project) {
    ["init -q", "add -A", "commit -qm work"].iter().for_each(|line| _ = project.git(line));
}

/// The files that `git add -A` would add or change.
fn taken(project: &Project) -> Vec<String> {
    let status = project.git("status --porcelain --untracked-files=all");
    status.lines().map(|line| line[3..].to_owned()).collect()
}

/// Stores a puzzle's input, text, example and answer, and a copy of the text.
fn play(project: &Project) {
    for line in ["input -d 1", "read -d 1", "submit -d 1 33"] {
        project.aoc(line).exits(0).never_says("warning");
    }
    project.append("input/2022/day1.md", "My note.").aoc("read -d 1 --force").exits(0);
    for name in ["day1.txt", "day1.md.replaced", "answers.toml", "examples/day1.txt"] {
        assert!(project.path(&format!("input/2022/{name}")).exists(), "{name}");
    }
}

#[test]
fn nothing_private_is_taken_when_git_comes_later_or_the_project_moves() {
    let mock = Mock::start();
    let project = on_macros(&mock);
    play(&project);
    project.git("init -q ..");
    std::fs::create_dir(project.path("../moved")).unwrap();
    for name in [".env", ".gitignore", "input"] {
        std::fs::rename(project.path(name), project.path(&format!("../moved/{name}"))).unwrap();
    }
    assert_eq!(project.git("-C ../moved ls-files --others --exclude-standard"), ".gitignore\n");
}

#[test]
fn a_token_is_hidden_from_a_later_repository_by_any_command() {
    for is_in_dotfiles in [false, true] {
        let project = Project::with_days(&["1"]).without_inputs();
        if is_in_dotfiles {
            project.write("../.gitignore", "*\n").git("init -q ..");
        }
        project.write(".env", "AOC_SESSION=abc").aoc("example --offline").exits(0);
        project.git("init -q");
        assert_eq!(taken(&project), [".gitignore", "Cargo.toml", "src/day1.rs", "src/lib.rs"]);
    }
}

#[test]
fn a_rule_that_forces_a_secret_into_git_is_named_once_and_gets_no_key() {
    let project = Project::with_days(&["1"]);
    commit(project.write(".gitignore", "!.env\n"));
    let output = project.write(".env", "AOC_SESSION=abc").aoc("seal --workspace").exits(4);
    assert_eq!(output.says("git check-ignore -v .env").stderr.matches("warning").count(), 1);
    assert_eq!(project.read(".env"), "AOC_SESSION=abc");
}

#[test]
fn no_tracked_file_is_edited_and_the_player_s_own_files_are_still_taken() {
    let this_repository = include_str!("../../../.gitignore");
    for rules in ["inputs/\n", this_repository, "*\n!*/\n!*.rs\n!*.toml\n!*.md\n!*.txt\n"] {
        let mock = Mock::start();
        let project = on_macros(&mock);
        let settings = project.read(".env");
        std::fs::remove_file(project.path(".env")).unwrap();
        commit(project.write(".gitignore", rules));
        play(project.write(".env", settings));
        project.write("input/2022/examples/day1-mine.txt", "1\n").aoc("status").exits(0);
        assert_eq!(taken(&project), ["input/2022/examples/day1-mine.txt"], "{rules}");
    }
}

#[test]
fn files_that_are_there_already_are_hidden_by_any_command() {
    let mut project = Project::with_days(&["1"]).without_inputs();
    commit(&project);
    project.here = "src".into();
    for (name, text) in [
        ("src/.env", "AOC_SESSION=abc"),
        (".env", "AOC_SESSION=abc"),
        ("input/2021/day1.txt", "1"),
        ("input/2022/day1.md", "## Day 1"),
        ("input/2022/answers.toml", "version = 1"),
        ("input/2022/examples/day1.txt", "1"),
        ("input/2022/examples/day1.toml", "source = \"page\""),
        ("input/2022/examples/.day1.json", "{}"),
        ("input/2022/notes.md", "mine"),
    ] {
        project.write(name, text);
    }
    project.aoc("status --offline").exits(0).never_says("warning");
    assert_eq!(taken(&project), ["input/2022/notes.md"]);
}

#[test]
fn an_input_is_taken_only_where_the_player_tracks_inputs() {
    let mock = Mock::start();
    let project = Project::empty().logged_in(&mock);
    project.write("aoc.toml", "version = 1\nyear = 2022\ninput = 'day{day}/[my] input'\n");
    for day in 1..=3 {
        project.write(&format!("day{day}/Cargo.toml"), package(&format!("day{day}"), ""));
        project.write(&format!("day{day}/src/main.rs"), "fn main() {}");
    }
    commit(project.write("day1/.gitignore", "target\n").write("day1/example", "1"));
    project.aoc("input -d 1").exits(0);
    project.aoc("input -d 2").exits(0);
    assert_eq!((taken(&project), project.read("day2/[my] input")), (vec![], INPUT.into()));

    project.git("--literal-pathspecs add -f 'day1/[my] input'");
    commit(&project);
    project.aoc("input -d 3").exits(0);
    project.write("day1/[my] input", "another account's").aoc("input -d 1 --force").exits(0);
    assert_eq!(project.read("day1/[my] input.replaced"), "another account's");
    assert_eq!(taken(&project), ["\"day3/[my] input\""]);
}

#[test]
fn a_worktree_and_a_linked_folder_are_covered() {
    let mock = Mock::start();
    let mut project = Project::with_days(&["1"]).without_inputs().logged_in(&mock);
    commit(project.write(".gitignore", "target\n"));
    project.git("worktree add -q ../second");
    project.here = "../second".into();
    project.write("../second/.env", "AOC_SESSION=abc");
    #[cfg(unix)]
    {
        project.git("init -q ../elsewhere");
        std::os::unix::fs::symlink("../elsewhere", project.path("../second/input")).unwrap();
        project.git("add input");
        project.git("commit -qm link");
    }
    project.aoc("sync").exits(0);
    assert!(project.path("../second/input/2022/day1.md").exists());
    assert_eq!(project.git("-C input status --porcelain") + &project.git("status --porcelain"), "");
}
