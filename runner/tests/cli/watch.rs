//! `--watch`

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

#[cfg(target_os = "linux")]
#[test]
fn on_a_terminal_a_flood_goes_to_a_file_and_keys_work() {
    use std::io::Write;
    let mock = Mock::start();
    let flood = format!("{{ for n in 0..50_000 {{ println!(\"line {{n}}.\") }} {} }}", mock::SUM);
    let project = Project::with_days(&["0", "0"]).logged_in(&mock);
    project.write("input/2022/day1.txt", mock::INPUT).write("input/2022/examples/day1.txt", "4");
    let mut command = project.on_terminal("--watch");
    command.stdin(std::process::Stdio::piped());
    let mut watcher = project.start_command(command);
    let mut keyboard = watcher.child.stdin.take().unwrap();
    watcher.wait_for("quit");

    let printed = pass(&watcher, || _ = project.day(1, &flood));
    assert_has(
        &printed,
        &["line 11.", "line 49999.", "\x1b[1m33\x1b"],
        &["line 12.", "line 49994."],
    );
    let file = printed.rsplit("all of it goes to ").next().unwrap().lines().next().unwrap();
    let whole: String = (0..50_000).map(|n| format!("line {n}.\n")).collect();
    assert!(std::fs::read_to_string(project.root.join(file)).unwrap() == whole);

    let (example, input) = ("examples/day1.txt", "2022/day1.txt");
    let mut press = |key: &[u8]| pass(&watcher, || keyboard.write_all(key).unwrap());
    assert_has(&press(b"e"), &[example], &[input]);
    assert_has(&press(b"i"), &[input], &[example]);
    assert_has(&press(b"r"), &[input], &[example]);
    assert_has(&press(b"i"), &[input, example], &[]);
    assert_has(&press(b"s"), &["right answer"], &[]);
    assert_eq!(mock.take_posts(), ["level=1&answer=33"]);
    keyboard.write_all(b"q").unwrap();
    assert!(watcher.child.wait().unwrap().success());
}
