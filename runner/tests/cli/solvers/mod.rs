//! Solvers that misbehave.

mod environment;
mod limits;
#[cfg(target_os = "linux")]
mod terminal;

use crate::support::{Output, Project};

/// Day 1 part 1, with a variant for each name, return type and body.
fn variants(solvers: &[(&str, &str, &str)]) -> Project {
    let solver = |(name, kind, body): &(&str, &str, &str)| {
        format!(
            "#[aoc(day1, part1, {name})] #[allow(warnings)] fn {}(input: &str) -> {kind} {{ {body} }}\n",
            name.to_lowercase()
        )
    };
    Project::with_lib(&solvers.iter().map(solver).collect::<String>())
}

const DESCEND: &str = "fn descend(left: u64) -> u64 { let frame = std::hint::black_box([left; 64]); \
                       if left == 0 { 0 } else { std::hint::black_box(descend(left - 1)) + 1 + frame[9] - left } }";

#[test]
fn each_failure_is_named_and_the_others_still_run() {
    let endless = format!("{DESCEND} descend(u64::MAX)");
    let project = variants(&[
        ("A", "Result<u8, String>", "Err(\"no path\".into())"),
        ("B", "Option<u8>", "None"),
        ("C", "u8", "panic!(\"at {input}\")"),
        ("D", "u64", &endless),
        ("E", "u8", "std::process::abort()"),
        ("F", "u8", "std::process::exit(0)"),
        ("G", "u8", "{ let _ = std::thread::spawn(|| panic!(\"harmless\")).join(); 7 }"),
    ]);
    let output = project.aoc("--json").exits(1);
    assert_eq!(
        output.column("status"),
        ["error", "error", "panic", "crash", "crash", "crash", "ok"]
    );
    let killed = if cfg!(unix) { "SIGABRT" } else { "aborted" };
    let causes = [
        "no path",
        "returned None",
        "at abc",
        "overflowed its stack",
        killed,
        "exited with code 0",
    ];
    for (message, cause) in output.column("message").iter().zip(causes) {
        assert!(message.contains(cause), "{message}");
    }
    project.aoc("--name c").exits(1).says("Day 1 - Part 1 - C : FAILED").says("lib.rs:4:");
}

#[test]
fn a_generator_s_failure_is_told_from_the_solver_s() {
    let project = Project::with_lib(
        "#[aoc_generator(day1)] fn parse(input: &str) -> Result<u8, std::num::ParseIntError> { input.parse() }\n#[aoc(day1, part1)] fn one(n: &u8) -> u8 { *n }",
    );
    project.aoc("").exits(1).says("the generator returned an error: invalid digit");
}

#[test]
fn deep_recursion_works() {
    variants(&[("Deep", "u64", &format!("{DESCEND} descend(200_000)"))])
        .aoc("")
        .answers(&["200000"]);
}

#[test]
fn what_a_solver_prints_stays_apart_from_its_answer() {
    let project = variants(&[
        ("A", "u8", "print!(\"no newline\"); 1"),
        ("B", "u8", "for n in 0..100_000 { println!(\"line {n}\") } 1"),
        (
            "C",
            "u8",
            "std::io::Write::write_all(&mut std::io::stdout(), b\"\\xff\\xfe{\").unwrap(); eprint!(\"aside\"); 1",
        ),
    ]);
    project
        .aoc("")
        .answers(&["1", "1", "1"])
        .prints("no newline\nDay 1")
        .prints("line 99999\nDay 1")
        .says("aside\n");
    assert_eq!(project.aoc("--json").exits(0).says("line 99999").column("answer"), ["1", "1", "1"]);
}

#[test]
fn standard_input_stays_the_solver_s() {
    let project = Project::with_days(&["std::io::read_to_string(std::io::stdin()).unwrap()"]);
    project.aoc_with_stdin("", b"north").answers(&["north"]);
}

#[test]
fn drawings_line_up_and_letters_are_read() {
    let drawing = "#  # ####\n#  # #   \n#### ### \n#  # #   \n#  # #   \n#  # ####";
    let project = Project::with_days(&[&format!("{:?}", format!("\n{drawing}\n")), "\" b\\ncd\""]);
    project.aoc("-d 1").exits(0).prints(&format!("Day 1 - Part 1 : HE\n{drawing}\n\tgenerator"));
    project.aoc("-d 2").exits(0).prints("Day 2 - Part 1 : \n b\ncd\n\tgenerator");
    assert_eq!(project.aoc("-d 2 --json").column("answer"), [" b\ncd"]);
    let output = project.aoc("-d 1 --json");
    assert_eq!(
        (output.column("answer"), output.column("picture")),
        (vec!["HE".into()], vec![drawing.into()])
    );
}

#[test]
fn variants_that_disagree_fail_the_run() {
    let project = variants(&[("A", "u8", "1"), ("B", "u8", "2")]);
    for line in ["", "--json", "--all", "check", "bench"] {
        project
            .aoc(line)
            .exits(1)
            .says("disagree")
            .says("A gives 1, B gives 2")
            .never_says("fastest");
    }
}

#[test]
fn a_solver_that_prints_for_ever_ends_with_its_reader() {
    let project = variants(&[("Chatty", "u8", "loop { println!(\"again\") }")]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    Output::from(project.command("").stdout(writer).output().unwrap())
        .exits(1)
        .says("output could not be written");
}
