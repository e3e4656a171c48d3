//! No secret gets to git, or to a child process.

use super::key_of;
#[cfg(unix)]
use crate::support::mock::Mock;
use crate::support::{Project, TOKEN};

#[test]
fn no_secret_is_written_or_left_where_git_would_take_it() {
    let project = Project::with_lib("");
    project.git("init -q");
    // What a seal leaves when it is killed.
    project
        .write(".env.sleigh-draft/.gitignore", "*\n")
        .write(".env.sleigh-draft/.tmpAbc123", "AOC_KEY=AGE-SECRET-KEY-1ABC\n")
        .write("sealed/2022/.tmpAbc123", "age-encryption.org/v1")
        .write("sealed/2022/.tmpPlayer", "not ours");
    project.aoc("seal").exits(0);
    for gone in [".env.sleigh-draft", "sealed/2022/.tmpAbc123"] {
        assert!(!project.path(gone).exists(), "{gone}");
    }
    assert_eq!(project.read("sealed/2022/.tmpPlayer"), "not ours");
    assert_eq!(project.git("ls-files --others --exclude-standard .env input"), "");

    project.git("add -f .env");
    project.aoc("input -d 1").exits(0).says("git rm --cached .env");
    project.aoc("seal").exits(4).says("git tracks .env").never_says(&key_of(&project));
    project.write(".env", "AOC_SESSION=\"encrypted:BDqDBibm4wsYqMpCjTQ6BsDHmMadg9K3dAt+Z9HPMfLE\"");
    project.aoc("credentials").exits(4).says("is no token").never_says("git tracks");

    // A repository of dotfiles.
    project.git("init -q ../home");
    project.aoc(&format!("credentials {TOKEN}")).exits(0);
    project.git("-C ../home add -A");
    assert!(!project.git("-C ../home ls-files").contains("credentials"));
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
