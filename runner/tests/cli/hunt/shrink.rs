use super::repository;
use crate::support::Project;

fn numbers() -> String {
    (1000..2000).map(|it| format!("{it}\n")).collect()
}

const DAYS: &str = r#"
fn has(input: &str, line: &str) -> bool { input.lines().any(|it| it == line) }
#[aoc(day1, part1)]
fn fine(input: &str) -> usize { input.len() }
#[aoc(day1, part2)]
fn fast(input: &str) -> usize {
    println!("noise");
    assert!(has(input, "1500"), "another failure");
    input.len() + usize::from(has(input, "1234") && has(input, "1777"))
}
#[aoc(day1, part2, plain)]
fn plain(input: &str) -> usize { input.len() }
#[aoc(day2, part1)]
fn sum(input: &str) -> u8 {
    input.split(',').fold(0, |sum, it| sum + it.parse::<u8>().unwrap())
}
#[aoc(day3, part1)]
fn stuck(input: &str) -> u8 {
    while !has(input, "b") {}
    panic!("always")
}
"#;

#[test]
fn an_input_is_cut_down_while_the_same_failure_stays() {
    let project = Project::with_lib(DAYS).on_own_macros();
    project
        .write("input/2022/day1.txt", numbers())
        .write("input/2022/day2.txt", "1,200,2,3,100,4\n");
    project.aoc("-d 1").exits(1).says("`cargo aoc shrink -d 1 -p 2` finds a small input");
    let shrunk = project.aoc("shrink -d 1 --save small").exits(0).never_says("noise");
    assert_eq!(shrunk.says("1000 lines (5000 bytes) to 3 lines").stdout, "1234\n1500\n1777\n");
    project.aoc("-d 1 -e=small").exits(1).says("disagree").never_says("aoc shrink");

    project.aoc("shrink -d 1 -p 1").exits(2).says("nothing to shrink");
    project.aoc("check -d 2").exits(1).says("overflow").never_says("aoc shrink");
    let overflow = project.aoc("shrink -d 2 --json").exits(0);
    assert_eq!(overflow.column("text"), ["200,100\n"]);
    assert!(overflow.column("message")[0].contains("attempt to add with overflow"));

    project.write("input/2022/day3.txt", "a\nb\nc\n");
    assert_eq!(project.aoc("shrink -d 3").exits(0).stdout, "b\n");
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_best_so_far() {
    // On half of the input or less, it never ends.
    let solver = "{ assert!(input.len() < 2600, \"long\"); std::thread::sleep(std::time::Duration::MAX); 0 }";
    let project = Project::with_days(&[solver]).on_own_macros();
    project.write("input/2022/day1.txt", numbers());
    let mut running = project.start("shrink");
    running.wait_for("Shrinking");
    let id = running.child.id().to_string();
    assert!(project.program("kill").args(["-INT", &id]).status().unwrap().success());
    running.wait_for("cut short");
    assert!(running.child.wait().unwrap().success());
    assert!(running.printed().contains("\n1000\n1001\n"));
}

#[test]
fn a_program_is_shrunk_however_it_reads_its_input() {
    let main = |read: &str| format!("fn main() {{\n    assert!(!{read}.contains(\"1234\"));\n}}\n");
    let project = repository(&[
        ("src/bin/day1.rs", &main("std::fs::read_to_string(\"input/2022/day1.txt\").unwrap()")),
        ("src/bin/day2.rs", &main("include_str!(\"../../input/2022/day2.txt\")")),
        ("input/2022/day1.txt", &numbers()),
        ("input/2022/day2.txt", "1233\n1234\n"),
    ]);
    let before = project.files("");
    assert_eq!(project.aoc("shrink -d 1").exits(0).says("day1.rs:2:5").stdout, "1234\n");
    assert_eq!(project.aoc("shrink -d 2").exits(0).stdout, "1234\n");
    assert_eq!(project.files(""), before);
}
