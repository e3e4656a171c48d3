//! Many runs at once, kills and a full disk lose nothing.

#[cfg(unix)]
use crate::support::Output;
use crate::support::mock::{INPUT, Mock, SUM};
use crate::support::{Project, TOKEN};

#[test]
fn twenty_runs_at_once_each_print_their_own() {
    let project = Project::with_days(&["format!(\"1 {input}\")", "format!(\"2 {input}\")"]);
    for edit in ["", "// and again, narrowly"] {
        project.append("src/lib.rs", edit);
        let line = |run: usize| {
            project.write(&format!("{run}.txt"), format!("run {run}\r\n"));
            format!("-d {} -i {run}.txt", 1 + run % 2)
        };
        for (run, output) in project.aoc_at_once((0..20).map(line)).into_iter().enumerate() {
            output.answers(&[&format!("{} run {run}", 1 + run % 2)]);
        }
    }
}

#[test]
fn twenty_runs_at_once_download_once() {
    let mock = Mock::start();
    let project = Project::with_days(&[SUM]).without_inputs().logged_in(&mock);
    for output in project.aoc_at_once(std::iter::repeat_n(String::new(), 20)) {
        output.answers(&["33"]);
    }
    assert_eq!(mock.take_lines(), ["GET /2022/day/1/input"]);
    assert_eq!(project.stored("input").into_values().collect::<Vec<_>>(), [INPUT.as_bytes()]);
}

#[test]
fn a_kill_at_any_moment_leaves_a_build_that_answers_rightly() {
    let project = Project::with_days(&["0", "0"]);
    project.aoc("-d 1").answers(&["0"]);
    let mut builds_hit = 0;
    for step in 1..=8 {
        // A new name changes the table of solvers too.
        project.day(1, &step.to_string()).write(
            "src/day1.rs",
            project.read("src/day1.rs").replace("part1)", &format!("part1, V{step})")),
        );
        let victim = project.start("-d 1");
        let is_building = || {
            let copy = std::fs::read_to_string(project.mirror().join("src/day1.rs"));
            copy.is_ok_and(|text| text.contains(&format!("V{step})")))
        };
        // The first two are killed while the mirror is being brought up to date, or before that.
        crate::support::eventually("the build starts", || step <= 2 || is_building());
        std::thread::sleep(std::time::Duration::from_millis(step * step * 4));
        builds_hit += u8::from(is_building() && !victim.printed().contains("Part 1"));
        drop(victim);
        project.aoc("-d 1").answers(&[&step.to_string()]).prints(&format!("V{step} "));
    }
    assert!(builds_hit > 0, "every kill came too late");
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_leaves_no_input() {
    let mock = Mock::start();
    let project = Project::with_lib("").without_inputs().logged_in(&mock);
    mock.script("/input", 200, &INPUT.repeat(20_000));
    // A limit on the size of files fails a write as a full disk does.
    let mut limited = project.program("sh");
    limited.args([
        "-c",
        "trap '' XFSZ; ulimit -f 64; exec \"$0\" input -d 1",
        env!("CARGO_BIN_EXE_cargo-aoc"),
    ]);
    Output::from(limited.output().unwrap()).exits(4).says("could not write");
    assert!(project.stored("input").is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn results_that_cannot_be_written_are_not_a_success() {
    let full = std::fs::File::create("/dev/full").unwrap();
    Output::from(Project::with_days(&["1"]).command("").stdout(full).output().unwrap())
        .exits(4)
        .says("free some disk space");
}

#[test]
fn the_token_reaches_no_build_script_and_no_solver() {
    const LEAKS: &str = "std::env::vars().filter(|(_, value)| value.contains(\"5ec2e7\")).count()";
    let mock = Mock::start();
    let mut project = Project::with_days(&[&format!(
        "format!(\"{{}} {{}} {{:?}}\", env!(\"LEAKS\"), {LEAKS}, option_env!(\"AOC_SESSION\"))"
    )])
    .without_inputs()
    .logged_in(&mock);
    project.write(
        "build.rs",
        format!("fn main() {{ println!(\"cargo:rustc-env=LEAKS={{}}\", {LEAKS}); }}"),
    );
    project.write(".env", format!("AOC_SESSION={TOKEN}"));
    project.set("ADVENT_OF_CODE_SESSION", TOKEN);
    project.aoc("").answers(&["0 0 None"]).never_says(TOKEN);
}

#[cfg(unix)]
#[test]
fn the_cache_of_an_interrupted_compilation_is_not_used_again() {
    use std::os::unix::fs::PermissionsExt;
    // In place of the compilation after `interrupt` appears, this spoils the cache and is killed.
    let script = r#"#!/bin/sh
        for word; do case "$word" in incremental=*) cache="${word#incremental=}";; esac; done
        if [ -n "$cache" ] && rm "${0%/*}/interrupt" 2>/dev/null; then touch "$cache/spoilt"; kill -9 $$; fi
        [ ! -e "$cache/spoilt" ] && exec "$@""#;
    let project = Project::with_days(&["1"]);
    project
        .write("../rustc", script)
        .write(".cargo/config.toml", "build.rustc-wrapper = \"../rustc\"");
    std::fs::set_permissions(project.path("../rustc"), PermissionsExt::from_mode(0o755)).unwrap();
    project.aoc("").answers(&["1"]);
    project.day(1, "2").write("../interrupt", "").aoc("");
    assert!(!project.path("../interrupt").exists());
    project.aoc("").answers(&["2"]);
}
