use super::repository;
use crate::support::{Output, Project};
use serde_json::Value;
use std::path::Path;

/// Once it has stopped: where it is, what the solver sees, and the rest of the run.
const GDB: &str =
    "--debugger \"gdb -nx -batch -ex 'info args' -ex next -ex 'info locals' -ex continue\"";

const BODY: &str = "{\n    let size = input.len();\n    size * 1000 + width\n}\n";

#[test]
#[ignore = "needs gdb; .ci/run installs it and runs this"]
fn gdb_stops_in_the_solver_on_an_example_with_its_parameters() {
    let mut project = Project::with_days(&["1", "2"]).on_own_macros();
    let solver = format!(
        "#[aoc_runner_derive::aoc(day1, part1)]\nfn part1(input: &str, #[param(9)] width: usize) -> usize {BODY}"
    );
    project
        .append("Cargo.toml", "[profile.dev]\nopt-level = 3\ndebug = false\n")
        .write("src/day1.rs", solver)
        .write("input/2022/examples/day1-small.txt", "ab\r\n")
        .write("input/2022/examples/day1-small.toml", "[params]\nwidth = 5\n");
    let stopped = project.aoc(&format!("debug -d 1 -e=small {GDB}")).exits(0);
    stopped.prints("day1.rs:3").prints("width = 5").prints("size = 2").prints("answer: 2005");

    let [one, two] = ["-d 1 -e", "-d 2"].map(|flags| {
        let launch = project.aoc(&format!("debug --json {flags}")).exits(0).records().remove(0);
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let mut command = project.program(text(&launch["program"]));
        command.args(launch["args"].as_array().unwrap().iter().map(text));
        command.envs(launch["env"].as_object().unwrap().iter().map(|(name, it)| (name, text(it))));
        let output = Output::from(command.current_dir(text(&launch["cwd"])).output().unwrap());
        (text(&launch["program"]), output.exits(0).stdout)
    });
    assert!(one.1.contains("answer: 2005") && two.1.contains("answer: 2\n"), "{one:?} {two:?}");
    assert_eq!(one.0, two.0);
    assert_vs_code_finds(one.0.as_ref());

    let said = project.aoc("-d 1 -e --profile").exits(0).stderr;
    let line = said.lines().find(|it| it.contains("gdb --args")).expect(&said);
    let line = line.replace("gdb --args", "gdb -nx -batch -ex 'info files' -ex run --args");
    let in_gdb = Output::from(project.program("sh").args(["-c", &line]).output().unwrap());
    in_gdb.prints("/host-").prints("answer: 2005").never_says("bin/env");

    project
        .aoc("debug --debugger absent-debugger")
        .exits(2)
        .says("could not start absent-debugger");
    project.set("PATH", "");
    project.aoc("debug").exits(2).says("no debugger was found").says("install gdb or lldb");
}

#[test]
#[ignore = "needs gdb; .ci/run installs it and runs this"]
fn gdb_stops_in_a_function_and_in_a_program_that_gets_another_input() {
    let function = format!("const width: usize = 1;\npub fn part1(input: &str) -> usize {BODY}");
    let program = "fn main() {\n    let size = std::io::stdin().lines().count();\n    \
                   println!(\"Part 1: {}\", size * 10 + std::fs::read(\"input/2022/day2.txt\").unwrap().len());\n}\n";
    let project = repository(&[
        ("aoc.toml", "version = 1\n[day.1]\nrun = 'functions'"),
        ("src/bin/day1.rs", &format!("{function}fn main() {{}}")),
        ("src/bin/day2.rs", program),
        ("input/2022/day1.txt", "abc\n"),
        ("input/2022/day2.txt", "1\n"),
        ("other.txt", "1\n2\n3\n"),
    ]);
    let before = project.files("");
    project.aoc(&format!("debug -d 1 {GDB}")).exits(0).prints("day1.rs:3").prints("size = 4");
    let stopped = project.aoc(&format!("debug -d 2 -i other.txt {GDB}")).exits(0);
    stopped.prints("day2.rs:2").prints("size = 3").prints("Part 1: 36");
    assert_eq!(project.files(""), before);
}

/// What F5 starts in a new project is where `debug` has left the `program`.
fn assert_vs_code_finds(program: &Path) {
    let new = Project::empty();
    new.aoc("init -y 2022").exits(0);
    let [launch, tasks] = ["launch", "tasks"].map(|name| {
        serde_json::from_str::<Value>(&new.read(&format!(".vscode/{name}.json"))).unwrap()
    });
    let (launch, task) = (&launch["configurations"][0], &tasks["tasks"][0]);
    assert_eq!(launch["preLaunchTask"], task["label"]);
    let target = program.ancestors().nth(3).unwrap();
    for named in [&launch["program"], &launch["processCreateCommands"][0]] {
        let below = named.as_str().unwrap().split("${workspaceFolder}/target/").nth(1).unwrap();
        assert!(target.join(below.trim_end_matches('"')).is_file(), "{named}");
    }
}
