//! `--watch`

use crate::support::{Project, eventually};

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
    project.write("src/.draft", crate::support::day(1, "format!(\"two {input}\")"));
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
            "{{ println!(\"{name} {{}}.\", std::process::id()); while input != \"\" {{ std::thread::park() }} 0 }}"
        )
    };
    let project = Project::with_days(&[&endless("first")]);
    let watcher = project.start("-w");
    let pid_of = |name: &str| {
        watcher.wait_for(name);
        watcher.printed().split_once(name).unwrap().1.split('.').next().unwrap().trim().to_owned()
    };
    let first = pid_of("first ");
    project.day(1, &endless("second"));
    let second = pid_of("second ");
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
