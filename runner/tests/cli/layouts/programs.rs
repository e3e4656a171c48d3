use super::{part, repository};
use crate::support::mock::{Mock, SUM};
use crate::support::{Project, package};

const BY_PATH: &str = "std::fs::read_to_string(\"input.txt\").unwrap()";

/// Prints the sum of the lines, and their count, amid other lines.
fn program(read: &str) -> String {
    format!(
        "fn main() {{\n    let input = {read};\n    println!(\"reading 1 file\\nPart 1: {{}} (2 ms)\", {SUM});\n    \
         println!(\"part two = {{}}\", input.lines().count());\n}}\n"
    )
}

/// A crate for each of the `mains`, all of one name, with no workspace.
fn crates(mains: &[String]) -> Project {
    let project = Project::empty();
    for (day, main) in (1..).zip(mains) {
        project.write(&format!("2022/day{day}/Cargo.toml"), package("solution", ""));
        project.write(&format!("2022/day{day}/src/main.rs"), main);
        project.write(&format!("2022/day{day}/input.txt"), format!("{day}\n10\n"));
    }
    project
}

#[test]
fn each_way_to_read_the_input_works_and_another_input_is_never_faked() {
    let mut project = crates(
        &[
            BY_PATH,
            "std::io::read_to_string(std::io::stdin()).unwrap()",
            "std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap()",
            "include_str!(\"../input.txt\")",
            "\"5\\n10\"",
        ]
        .map(program),
    );
    project.write("other.txt", "1\n2\n3\n").write("2022/day4/example.txt", "1\n");
    let before = project.files("");
    let all = project.aoc("--all --json").exits(0);
    assert_eq!(all.column("answer"), ["11", "2", "12", "2", "13", "2", "14", "2", "15", "2"]);
    assert_eq!(all.records()[0]["from_output"], true);
    for day in 1..=3 {
        project
            .aoc(&format!("-d {day} -i other.txt"))
            .prints("reading 1 file")
            .answers(&["6", "3"]);
    }
    project.aoc("-d 4 -e").answers(&["1", "1"]);
    project.aoc("-d 5 -i other.txt").exits(2).says("cannot be replaced").never_says("Part 1");
    assert_eq!(project.files(""), before);

    project.write("2022/day4/input.txt", "7\n");
    project.here = "2022/day4/src".into();
    project.aoc("").answers(&["7", "1"]);
    project.aoc("bench -d 1").exits(0).says("whole process");
}

#[test]
fn a_path_from_the_package_s_folder_takes_an_example_with_or_without_the_input() {
    let read =
        "std::fs::read_to_string(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/input.txt\")).unwrap()";
    let project = crates(&[program(read)]);
    project.write("2022/day1/example.txt", "1\n").aoc("").answers(&["11", "2"]);
    project.aoc("-e").answers(&["1", "1"]);
    std::fs::remove_file(project.path("2022/day1/input.txt")).unwrap();
    project.aoc("-e").answers(&["1", "1"]);
}

#[test]
fn a_part_s_own_copy_of_the_input_may_have_other_line_ends() {
    let project = Project::empty();
    for (part, input) in [(1, "1\n10\n"), (2, "1\r\n10")] {
        project.write(&format!("2022/day1-part{part}/Cargo.toml"), package("solution", ""));
        project.write(&format!("2022/day1-part{part}/src/main.rs"), program(BY_PATH));
        project.write(&format!("2022/day1-part{part}/input.txt"), input);
    }
    project.aoc("").answers(&["11", "2"]);
    project.write("2022/day1-part2/input.txt", "1\n").aoc("-p 2").says("not the day's input");

    for part in [1, 2] {
        project.write(&format!("2022/day1-part{part}/input.txt"), b"\xff\xfe7\0\n\0");
    }
    project.aoc("").answers(&["7", "1"]);
}

#[test]
fn a_program_that_calls_its_day_in_the_library_is_that_day() {
    let main = "use advent_2022::day1;\nfn main() { println!(\"{0}\\n{0}1\", day1::part1(\"\")) }";
    let project = repository(&[
        ("src/lib.rs", "pub mod day1;"),
        ("src/day1.rs", &part("part1", "4")),
        ("src/bin/day1.rs", main),
    ]);
    project.aoc("").says("the days are in src/bin/").answers(&["4", "41"]);
}

#[test]
fn an_answer_that_was_read_is_confirmed_before_it_is_sent() {
    let mock = Mock::start();
    let project = crates(&[program("include_str!(\"../input.txt\")")]).logged_in(&mock);
    std::fs::remove_file(project.path("2022/day1/input.txt")).unwrap();
    project.aoc("-p 1").says("Downloaded 2022/day1/input.txt").answers(&["33"]);
    project.aoc("submit").exits(2).says("Part 1: 33 (2 ms)").says("--force");
    assert_eq!(mock.take_posts(), [""; 0]);
    project.aoc("submit --force").exits(0);
    assert_eq!(mock.take_posts(), ["level=1&answer=33"]);

    project.aoc("new").exits(0).says("Downloaded 2022/day2/input.txt");
    project.aoc("").says("Part 1 : unsolved").answers(&[]);
}

#[test]
fn a_candidate_is_no_answer_until_something_shows_its_line() {
    let mock = Mock::start();
    let main = format!(
        "fn main() {{ let input = std::fs::read_to_string(\"in/1.txt\").unwrap();
            println!(\"Lines: {{}}\\nSum: {{}}\\nin 9 steps\", input.lines().count(), {SUM}) }}"
    );
    let mut project = repository(&[
        ("src/bin/day1_1.rs", &main),
        (
            "src/bin/day1_2.rs",
            "fn main() { std::fs::read(\"in/1-2.txt\").unwrap(); print!(\"42\") }",
        ),
        ("src/bin/day2_1.rs", "fn main() { println!(\"Part 1: 1\"); loop {} }"),
        ("in/2.txt", "a\n"),
    ])
    .logged_in(&mock);
    let output = project.aoc("-d 1 --json").exits(0).says("Copied the input to in/1-2.txt");
    assert_eq!(output.column("answer"), ["-", "42"]);
    assert!(output.records()[0]["candidates"].as_array().unwrap().contains(&"33".into()));
    project.aoc("submit -d 1 --force").exits(2).says("only candidates");
    assert_eq!(mock.take_posts(), [""; 0]);
    let public = project.set("CI", "true").aoc("check -d 1").exits(0).screen();
    assert!(!public.contains("33"), "{public}");

    project.write("aoc.toml", "version = 1\nanswer = ['in {answer} steps']");
    project.aoc("-d 1").answers(&["9", "42"]);
    project.write("aoc.toml", "version = 1");
    project.write("input/2022/examples/day1.txt", "2\n5\n");
    project.write("input/2022/examples/day1.toml", "part1 = \"7\"");
    project.aoc("-d 1").answers(&["33", "42"]);
    assert_eq!(project.aoc("--timeout 0.2 --json").exits(1).column("status"), ["timeout"]);
}

#[test]
fn a_shared_program_runs_a_day_only_if_it_is_told_which() {
    let main = |day: &str| {
        format!(
            "mod day1; mod day2;\nfn main() {{\n    let day: u8 = {day};\n    \
             if day == 1 {{ day1::run() }} else {{ day2::run() }}\n}}\n"
        )
    };
    let run = |answer: u8| format!("pub fn run() {{ println!(\"Part 1: {answer}\") }}");
    let project = repository(&[
        ("src/main.rs", &main("std::env::args().nth(1).unwrap().parse().unwrap()")),
        ("src/day1.rs", &run(10)),
        ("src/day2.rs", &run(20)),
        ("inputs/1.txt", "a\n"),
        ("inputs/2.txt", "a\n"),
    ]);
    project.write("aoc.toml", "version = 1\nargs = ['{day}']");
    assert_eq!(project.aoc("--all -p 1 --json").exits(0).column("answer"), ["10", "20"]);

    // Without `args` it could run any day, so the day's own entry point is called.
    project.write("src/main.rs", main("2")).write("aoc.toml", "version = 1\nrun = 'program'");
    project.aoc("-d 1 -p 1").answers(&["10"]);
}

#[test]
fn a_program_s_source_stands_for_an_input_that_is_written_in_it() {
    let project = crates(&[program("\"5\\n10\""), program(BY_PATH)]);
    for day in 1..=2 {
        std::fs::remove_file(project.path(&format!("2022/day{day}/input.txt"))).unwrap();
    }
    let output = project.aoc("-d 1 --json").exits(0);
    assert_eq!(output.column("answer"), ["15", "2"]);
    assert_eq!(output.column("input")[0], "2022/day1/src/main.rs");
    project.aoc("-d 2").exits(4).says("2022/day2/input.txt is missing");
}

#[test]
fn adopt_moves_a_day_only_if_its_functions_give_the_same_answers() {
    let day = |prepare: &str| {
        let main = format!(
            "fn main() {{ let input = {BY_PATH}; println!(\"P1: {{}}\", part1({prepare})) }}\n"
        );
        main + &part("part1", "input.len()")
    };
    let project = crates(&[day("&input"), day("input.trim()"), day("&input.repeat(2)")]);
    let mut before = project.files("");
    let table = project.aoc("adopt").exits(0).stdout;
    assert!(table.contains("its functions give 5 for part 1, not 10"), "{table}");
    let written = "version = 1\ndays = \"{year}/day{day}/src/main.rs\"\n\
        input = \"{year}/day{day}/input.txt\"\n\n[day.1]\nrun = \"functions\"\n\n\
        [day.2]\nrun = \"functions\"\ntrim = true\n";
    assert_eq!(project.read("aoc.toml"), written);
    project.write("aoc.toml", "damaged").aoc("adopt").exits(3);
    project.write("aoc.toml", "version = 1").aoc("adopt").exits(2).says("--force");
    before.insert(project.path("aoc.toml"), b"version = 1".into());
    assert_eq!(project.files(""), before);
}

#[test]
fn a_new_day_gets_a_package_for_each_part_and_an_unfinished_one_is_left_alone() {
    let project = Project::empty();
    let members = "members = ['day1/part1', 'day1/part2', 'day2/part1']";
    project.write("Cargo.toml", format!("[workspace]\n{members}\n"));
    for folder in ["day1/part1", "day1/part2", "day2/part1"] {
        project.write(&format!("{folder}/Cargo.toml"), package(&folder.replace('/', "-"), ""));
        project.write(&format!("{folder}/src/main.rs"), "fn main() {}");
    }
    project.aoc("new -y 2022").exits(0).says("day3/part2/Cargo.toml").never_says("day2");
    project.cargo("check --quiet --package day3-part2").exits(0);
}

#[test]
fn a_program_that_falls_back_to_its_example_gives_no_answer() {
    let read = |at: u8| {
        program(&format!(
            "std::fs::read_to_string(std::env::args().nth({at}).unwrap_or(\"ex.txt\".into())).unwrap()"
        ))
    };
    let project = repository(&[
        ("src/bin/day1.rs", &read(1)),
        ("src/bin/day2.rs", &read(2)),
        ("inputs/day1.txt", "30\n3\n"),
        ("inputs/day2.txt", "30\n3\n"),
        ("ex.txt", "7\n"),
    ]);
    assert_eq!(project.aoc("-d 1 -p 1 --json").exits(0).column("answer"), ["33"]);
    let record = project.aoc("-d 2 -p 1 --json").says("reads ex.txt").records().remove(0);
    assert!(record["answer"].is_null(), "{record}");
}

#[test]
fn code_that_splits_at_crlf_gets_its_input_unrepaired() {
    let main = |separator: &str| {
        format!(
            "fn main() {{ let text = std::fs::read_to_string(\"inputs/day1.txt\").unwrap();
                println!(\"Part 1: {{}}\", text.split({separator:?}).count()) }}"
        )
    };
    let project = repository(&[("inputs/day1.txt", "1\r\n\r\n2\r\n\r\n3")]);
    for separator in ["\r\n\r\n", "\n\n"] {
        let run = project.write("src/bin/day1.rs", main(separator)).aoc("-p 1 --json");
        assert_eq!(run.exits(0).column("answer"), ["3"], "{separator:?}");
    }
}
