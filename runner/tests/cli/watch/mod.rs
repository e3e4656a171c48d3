//! `--watch`

#[cfg(target_os = "linux")]
mod keys;
#[cfg(target_os = "linux")]
mod play;
#[cfg(target_os = "linux")]
mod player;

use crate::support::mock::{self, Mock};
use crate::support::{Project, Running, day, eventually};

/// What the pass printed that `cause` starts.
fn pass(watcher: &Running, cause: impl FnOnce()) -> String {
    let seen = watcher.printed().len();
    cause();
    let latest = || watcher.printed()[seen..].rsplit("Changed").next().unwrap().to_owned();
    eventually("a pass ends", || latest().contains("Watching"));
    latest()
}

/// The times are left out, as their digits could pass for an answer's.
#[track_caller]
fn assert_has(printed: &str, present: &[&str], absent: &[&str]) {
    let is_time = |line: &&str| line.starts_with("\tgenerator:") || line.starts_with("\trunner:");
    let printed: String = printed.split_inclusive('\n').filter(|line| !is_time(line)).collect();
    assert!(present.iter().all(|text| printed.contains(text)), "{present:?} in:\n{printed}");
    assert!(!absent.iter().any(|text| printed.contains(text)), "{absent:?} in:\n{printed}");
}

#[test]
fn each_save_runs_examples_then_input_and_a_compile_error_does_not_end_it() {
    let project = Project::with_days(&[
        "{ std::fs::write(\"notes.txt\", input).unwrap(); format!(\"one {input}\") }",
    ]);
    project.write("input/2022/examples/day1.txt", "example");
    let watcher = project.start("--watch");
    watcher.wait_for("Watching");
    let printed = watcher.printed();
    assert!(printed.find("one example").unwrap() < printed.find("one abc").unwrap(), "{printed}");
    assert!(!printed.contains("Changed"), "what the solver writes is no save: {printed}");

    project.day(1, "mistyped");
    watcher.wait_for("error[E0425]");
    // As editors save: to another file, which is then renamed.
    project.write("src/.draft", day(1, "format!(\"two {input}\")"));
    std::fs::rename(project.path("src/.draft"), project.path("src/day1.rs")).unwrap();
    watcher.wait_for("two abc");
    project.write("input/2022/examples/day1.txt", "edited");
    watcher.wait_for("two edited");
}

#[cfg(target_os = "linux")]
#[test]
fn a_save_cancels_the_run_and_the_end_leaves_no_process() {
    use crate::support::is_alive;
    let endless = |name: &str| {
        format!(
            "{{ println!(\"{name} pid {{}} ok\", std::process::id()); while input != \"\" {{ std::thread::park() }} 0 }}"
        )
    };
    let project = Project::with_days(&[&endless("first")]);
    let watcher = project.start("-w");
    let pid_of = |name: &str| {
        let pid = || {
            let printed = watcher.printed();
            Some(printed.split_once(&format!("{name} pid "))?.1.split_once(" ok")?.0.to_owned())
        };
        eventually(name, || pid().is_some());
        pid().unwrap()
    };
    let first = pid_of("first");
    project.day(1, &endless("second"));
    let second = pid_of("second");
    assert!(!is_alive(&first) && is_alive(&second) && watcher.printed().contains("cancelled"));
    drop(watcher);
    eventually("the solver ends", || !is_alive(&second));
}

#[test]
fn what_cannot_be_repeated_is_not_watched() {
    let project = Project::with_days(&["1"]);
    project.aoc("-w -i -").exits(2);
    project.aoc("submit -w").exits(2);
    project.aoc("play --all").exits(2);
}

#[test]
fn the_saved_day_runs_and_no_file_that_the_build_reads_is_missed() {
    let included = "include_str!(\"../data/word.dat\")";
    let project = Project::with_days(&["\"one\"", included, "\"three\""]);
    project.write("data/word.dat", "before");
    let watcher = project.start("--watch");
    watcher.wait_for("Watching");
    assert_has(&watcher.printed(), &["Day 3"], &["Day 1"]);
    let printed = pass(&watcher, || _ = project.day(2, &format!("{included}.trim()")));
    assert_has(&printed, &["src/day2.rs", ": before"], &["Day 3"]);
    assert_has(&pass(&watcher, || _ = project.write("data/word.dat", "after")), &[": after"], &[]);

    for (path, content) in project.files("src") {
        project.write(&format!("../next/{}", path.file_name().unwrap().display()), content);
    }
    project.write("../next/day2.rs", day(2, "\"swapped\""));
    std::fs::rename(project.path("src"), project.path("../old")).unwrap();
    std::fs::rename(project.path("../next"), project.path("src")).unwrap();
    let last_pass = || watcher.printed().rsplit("Changed").next().unwrap().to_owned();
    eventually("the new folder runs", || {
        last_pass().contains(": swapped") && last_pass().contains("Watching")
    });
    assert_has(&pass(&watcher, || _ = project.day(1, "\"again\"")), &[": again"], &["Day 2"]);
}

#[test]
fn a_part_that_fails_its_own_example_stops_there() {
    let project = Project::with_days(&["input.len()"]);
    project.append("src/day1.rs", &day(1, "input.to_uppercase()").replace("part1", "part2"));
    let expect = |text: &str| _ = project.write("input/2022/examples/day1.toml", text);
    project.write("input/2022/examples/day1.txt", "x");
    expect("part1 = \"9\"");
    let watcher = project.start("--watch");
    watcher.wait_for("Watching");
    assert_has(&watcher.printed(), &["part 1 fails an example"], &["Part 1 : 3", "ABC"]);
    let printed = pass(&watcher, || expect("part1 = \"1\"\npart2 = \"Y\""));
    assert_has(&printed, &["Part 1 : 3", "part 2 fails an example"], &["ABC"]);

    // Without an answer, the example may be meant for the other part.
    pass(&watcher, || expect(""));
    let printed = pass(&watcher, || _ = project.day(1, "&input[2..]"));
    assert_has(&printed, &["FAILED", "Part 1 : c"], &["fails an example"]);
}

#[test]
fn a_guess_stops_nothing_and_confirming_it_is_no_save() {
    let mock = Mock::start();
    let project = Project::with_days(&["input.len() + 100"]).without_inputs().logged_in(&mock);
    project.aoc("new -d 1").exits(0);
    let watcher = project.start("--watch");
    watcher.wait_for("Watching");
    assert_has(&watcher.printed(), &["DOUBT", "Part 1 : 107"], &["fails an example"]);
    assert_has(&pass(&watcher, || _ = project.day(1, mock::SUM)), &["src/day1.rs", ": 33"], &[]);
    assert!(!project.read("input/2022/examples/day1.toml").contains("Guess"));
}

#[test]
fn what_a_pass_writes_does_not_keep_the_watch_from_resting() {
    let log = "std::fs::write(\"src/log.txt\", std::process::id().to_string()).unwrap()";
    let project = Project::with_days(&["\"plain\""]).on_own_macros();
    project
        .write("src/table.rs", "// made")
        .write("build.rs", "fn main() { std::fs::write(\"src/table.rs\", \"// made\").unwrap() }");
    let watcher = project.start("--watch");
    watcher.wait_for("Watching");
    assert_has(&watcher.printed(), &[": plain"], &["Changed"]);

    pass(&watcher, || _ = project.day(1, &format!("{{ {log}; \"logged\" }}")));
    let seen = watcher.printed().len();
    pass(&watcher, || _ = project.day(1, &format!("{{ {log}; \"again\" }}")));
    assert_has(&watcher.printed()[seen..], &[": again"], &[]);
    assert_eq!(watcher.printed().matches("Changed").count(), 2);
}

#[cfg(unix)]
#[test]
fn a_pass_has_the_token_and_its_children_do_not_and_a_pipe_is_read_once() {
    use crate::support::TOKEN;
    let mock = Mock::start();
    let secret =
        "format!(\"{:?}\", (std::env::var(\"AOC_SESSION\").ok(), option_env!(\"AOC_SESSION\")))";
    let mut project =
        Project::with_days(&[secret; 3]).on_own_macros().without_inputs().logged_in(&mock);
    let watcher = project.start("--watch");
    watcher.wait_for("Watching");
    assert_has(&watcher.printed(), &["Downloaded", ": (None, None)"], &[]);
    drop(watcher);

    // Whoever opens the pipe waits for ever, except for the one time that it is served.
    project.environment.remove("AOC_SESSION");
    let pipe = project.path(".env");
    assert!(project.program("mkfifo").arg(&pipe).status().unwrap().success());
    let watcher = project.start("--watch");
    watcher.wait_for("Watching");
    std::thread::spawn(move || std::fs::write(pipe, format!("AOC_SESSION={TOKEN}")).unwrap());
    for number in [1, 2] {
        let seen = watcher.printed().len();
        project.append(&format!("src/day{number}.rs"), "\n");
        let answer = format!("Day {number} - Part 1 : (None, None)");
        eventually(&answer, || watcher.printed()[seen..].contains(&answer));
    }
    assert_eq!(mock.take_lines(), [3, 1, 2].map(|day| format!("GET /2022/day/{day}/input")));
}
