//! No secret gets to git, or to a child process.

use super::{git, key_of};
use crate::support::mock::Mock;
use crate::support::{Project, TOKEN};

#[test]
fn no_secret_is_written_or_left_where_git_would_take_it() {
    let project = Project::with_lib("");
    git(&project, "init -q");
    project.aoc("seal").exits(4).says("git does not ignore it").says("add the line `.env`");
    assert!(!project.path(".env").exists() && !project.path("sealed").exists());

    // What a seal leaves when it is killed, and what one of the first release left.
    let draft = format!("AOC_SESSION={TOKEN}\nAOC_KEY=AGE-SECRET-KEY-1ABC\n");
    project
        .write(".env.sleigh-draft/.gitignore", "*\n")
        .write(".env.sleigh-draft/.tmpAbc123", &draft);
    project.write(".tmpAbc123", &draft).write("sealed/2022/.tmpAbc123", "age-encryption.org/v1");
    project.write(".tmpPlayer", "not ours").write(".gitignore", ".env\ninput/\n");
    project.aoc("seal").exits(0);
    for gone in [".env.sleigh-draft", ".tmpAbc123", "sealed/2022/.tmpAbc123"] {
        assert!(!project.path(gone).exists(), "{gone}");
    }
    assert_eq!(project.read(".tmpPlayer"), "not ours");

    project.aoc("input -d 1").exits(0).never_says("warning");
    git(&project, "add -f .env input/2022/day1.txt");
    project.aoc("input -d 1").exits(0).says("git rm -r --cached .env").says("--cached input/");
    project.aoc("seal").exits(4).says("git tracks it").never_says(&key_of(&project));
    project.write(".env", "AOC_SESSION=\"encrypted:BDqDBibm4wsYqMpCjTQ6BsDHmMadg9K3dAt+Z9HPMfLE\"");
    project.aoc("credentials").exits(4).says("is no token").never_says("git tracks");

    // A repository of dotfiles.
    git(&project, "init -q ../home");
    project.aoc(&format!("credentials {TOKEN}")).exits(4).says("the line `credentials.toml`");
    assert!(!project.path(&project.credentials()).exists());
}

#[test]
fn a_puzzle_s_text_that_git_would_take_is_warned_of() {
    let mock = Mock::start();
    let project = Project::with_days(&["1"]).logged_in(&mock);
    git(project.write(".gitignore", "input/**/*.txt\n"), "init -q");
    project.aoc("new").exits(0).says("input/2022/day2.md should not be published").says("`input/`");
}

#[cfg(unix)]
#[test]
fn a_piped_dot_env_is_read_once_when_needed_and_no_child_gets_a_secret() {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt};
    let mock = Mock::start();
    let mut project = Project::with_days(&["1"]).on_own_macros();
    let (pipe, browser) = (project.path(".env"), project.path("../browser"));
    assert!(project.program("mkfifo").arg(&pipe).status().unwrap().success());
    project.set("AOC_BASE_URL", &mock.address);
    // Opening the pipe once more than it is served never returns.
    let served = |project: &Project, line: &str, times: usize, words: &str| {
        let pipe = pipe.clone();
        let serve = move |_| std::fs::write(&pipe, format!("AOC_SESSION={TOKEN}\n")).unwrap();
        std::thread::spawn(move || (0..times).for_each(serve));
        project.start(line).wait_for(words);
    };
    served(&project, "", 0, "Part 1");
    served(&project, "input -d 5", 1, "Downloaded");
    served(&project, "seal", 1, ".env is a named pipe");
    assert!(pipe.metadata().unwrap().file_type().is_fifo());

    project.write("../browser", "#!/bin/sh\nenv > \"$0.part\" && mv \"$0.part\" \"$0.saw\"\n");
    std::fs::set_permissions(&browser, PermissionsExt::from_mode(0o755)).unwrap();
    project.set("BROWSER", browser).set("AOC_SESSION", TOKEN).set("AOC_KEY", TOKEN);
    project.aoc("bench -o").exits(0);
    crate::support::eventually("the browser starts", || project.path("../browser.saw").exists());
    let seen = project.read("../browser.saw");
    assert!(seen.contains("AOC_BASE_URL") && !seen.contains(TOKEN));
}
