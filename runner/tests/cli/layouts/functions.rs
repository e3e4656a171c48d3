use super::{part, repository};
use crate::support::mock::{Mock, SUM};
use crate::support::package;

/// A library with a macro that makes each day's `main`, as the template has.
const TEMPLATE: &str = "#[macro_export]\nmacro_rules! solution {\n    ($day:expr) => {\n        \
    fn main() { println!(\"{:?} {:?}\", part_one(\"\"), part_two(\"\")) }\n    };\n}\n";

fn template_day(number: u8, body: &str) -> String {
    format!(
        "advent_of_code::solution!({number});\n\npub fn part_one(input: &str) -> Option<u64> {{\n    \
         Some({body})\n}}\n\npub fn part_two(_: &str) -> Option<u64> {{\n    None\n}}\n"
    )
}

#[test]
fn the_template_runs_with_no_settings() {
    let mock = Mock::start();
    let project = repository(&[
        ("Cargo.toml", &package("advent_of_code", "")),
        (".cargo/config.toml", "[env]\nAOC_YEAR = \"2022\"\n"),
        ("src/lib.rs", TEMPLATE),
        ("src/bin/01.rs", &template_day(1, SUM)),
        ("src/bin/02.rs", &template_day(2, "input.len() as u64")),
        ("data/inputs/01.txt", ""),
        ("data/inputs/02.txt", "abc\n"),
        ("data/examples/01.txt", "2\r\n5"),
        ("data/examples/02.txt", ""),
    ])
    .logged_in(&mock);
    let before = project.files("");
    let first = project.aoc("").says("src/bin/{day:02}.rs").says("part_one(text)").says("unsolved");
    first.never_says("warning").answers(&["4"]);
    let records = project.aoc("--json").never_says("part_one(text)").exits(0).records();
    assert_eq!((&records[1]["unsolved"], &records[1]["answer"]), (&true.into(), &().into()));
    assert_eq!(project.files(""), before);
    project.aoc("check -d 2").exits(0).prints("0 failed, 1 unsolved");
    project.aoc("check -d 2 --strict").exits(1).says("no answer was given for day 2 part 2");

    // The empty file is a missing input, and the player's example takes the page's answer.
    project.aoc("new -d 1").exits(0).says("Downloaded data/inputs/01.txt");
    let example = project.aoc("-d 1 -p 1 -e --json").exits(0).records();
    assert_eq!((example.len(), &example[0]["input"]), (1, &"data/examples/01.txt".into()));
    assert_eq!(example[0]["correct"], true);
    project.aoc("submit -d 1").exits(0).prints("33 is the right answer");

    project.write("src/bin/02.rs", template_day(2, "input.parse::<u64>().unwrap()"));
    project.aoc("-p 1").exits(1).says("02.rs:4:");
    project.write("src/bin/02.rs", template_day(2, "missing"));
    project.aoc("--all").exits(3).says("02.rs:4:10").prints("33").never_says("__sleigh");
    project.aoc("new --offline").exits(0).says("Created src/bin/03.rs");
    assert!(project.read("src/bin/03.rs").starts_with("advent_of_code::solution!(3);"));
}

#[test]
fn a_function_is_measured_as_a_solver_is() {
    let body = "(0..100_000).fold(std::hint::black_box(vec![0_u8; 300]).len() as u64, \
                |n, step| std::hint::black_box(n ^ step)) + input.len() as u64";
    let project = repository(&[
        ("Cargo.toml", &package("advent_of_code", "")),
        ("aoc.toml", "version = 1\nyear = 2022\n"),
        ("src/lib.rs", TEMPLATE),
        ("src/bin/01.rs", &template_day(1, body)),
        ("data/inputs/01.txt", "abc\n"),
    ]);
    let record = project.aoc("bench -p 1 --json").exits(0).records().remove(0);
    assert_eq!((&record["allocations"], &record["peak_bytes"]), (&1.into(), &300.into()));
    if cfg!(target_os = "linux") {
        let output = project.aoc("bench -p 1 --flame").exits(0);
        let path = output.stdout.lines().find_map(|line| line.strip_prefix("Flame graph: "));
        let svg = std::fs::read_to_string(path.unwrap()).unwrap();
        assert!(svg.contains("::part_one, ") && !svg.contains("__sleigh"), "{svg}");
    }
}

#[test]
fn a_function_may_take_a_reader_or_answer_both_parts() {
    let day = "use std::io::{self, BufRead};\n\
        pub fn part1(input: impl BufRead) -> usize { input.lines().count() }\n\
        pub fn part2(input: &mut dyn io::Read) -> io::Result<usize> { Ok(io::read_to_string(input)?.len()) }\n";
    let project = repository(&[
        ("src/lib.rs", "pub mod day1;"),
        ("src/day1.rs", day),
        ("inputs/1.txt", "a\nb\n"),
    ]);
    project.aoc("").answers(&["2", "4"]);
    project.write(
        "src/day1.rs",
        "pub fn solve(input: &str) -> (usize, &str) { (input.len(), &input[..1]) }",
    );
    project.aoc("").says("solve(text)").answers(&["4", "a"]);
    project.aoc("-p 2").answers(&["a"]);
}

#[test]
fn the_template_s_inputs_go_to_their_folder_though_none_is_there() {
    let first_form = "pub fn part_one(_: &str) -> Option<u8> { None }\nfn main() {\n    \
        let input = &aoc::read_file(\"inputs\", 1);\n    aoc::solve!(1, part_one, input);\n}\n";
    for (day, folder) in [(first_form, "src"), (&template_day(1, "1"), "data")] {
        let mock = Mock::start();
        let project = repository(&[("src/bin/01.rs", day)]).logged_in(&mock);
        project.aoc("new").exits(0).says(&format!("Downloaded {folder}/inputs/02.txt"));
        let new = project.read("src/bin/02.rs");
        assert!(new.contains("solution!(2)") || new.contains("(\"inputs\", 2)"), "{new}");
    }
}

#[test]
fn private_functions_behind_a_dispatcher_are_called() {
    let parsed = "fn parse(text: String) -> Vec<usize> { text.lines().map(str::len).collect() }\n\
        fn part_1(sizes: &[usize]) -> Result<usize, String> { Ok(sizes[0]) }\n\
        fn part_2(mut sizes: Vec<usize>, top: usize) -> String { sizes.push(top); format!(\"{sizes:?}\") }\n\
        pub fn run() { let _ = (part_1(&parse(String::new())), part_2(vec![], 1)); }";
    let pair = "pub fn p1(_: &str) -> (u8, u8) { (1, 2) }\npub fn run() { p1(\"\"); }";
    let embedded = part("first", "include_str!(\"../notes.txt\").len() + input.len()")
        + "pub fn run() { first(\"\"); }";
    let project = repository(&[
        ("src/main.rs", "mod d1;\nmod d2;\nmod d3;\nfn main() { d1::run(); d2::run(); d3::run() }"),
        ("src/d1.rs", parsed),
        ("src/d2.rs", pair),
        ("src/d3.rs", &embedded),
        ("notes.txt", "1234567890"),
        ("inputs/d1.txt", "ab\nc\n"),
        ("inputs/d2.txt", "x\n"),
        ("inputs/d3.txt", "x\n"),
    ]);
    project.aoc("-d 1").exits(3).says("top: usize) -> String` (src/d1.rs:3)").says("{ top = … }");
    project.write("aoc.toml", "version = 1\n[day.1]\nparams = { top = 7 }\n[day.3]\ntrim = true\n");
    let all = project.aoc("--all --json").exits(3).says("fn p1(_: &str) -> (u8, u8)");
    assert_eq!(all.column("answer")[..3], ["2", "[2, 1, 7]", "11"]);
    all.never_says("__sleigh");

    project.write("src/d2.rs", "pub fn run() { nonsense }");
    project.aoc("-d 3").exits(3).says("d2.rs:1:16").says("main.rs uses `d2`");
    project.aoc("new --offline").exits(0).says("Added it beside the other days in src/main.rs");
    assert!(
        project
            .read("src/main.rs")
            .ends_with("mod d4;\nfn main() { d1::run(); d2::run(); d3::run(); d4::run() }")
    );
}

#[test]
fn a_crate_for_each_day_keeps_its_build_script_and_its_library() {
    let script = "fn main() { println!(\"cargo:rustc-env=SIZE={}\", std::fs::read(\"Cargo.toml\").unwrap().len()) }";
    let manifest = package("day-01", "");
    let day = part("part1", "env!(\"SIZE\").parse().unwrap()") + &part("part2", "input.len() - 9");
    let project = repository(&[
        ("Cargo.toml", "[workspace]\nresolver = \"2\"\nmembers = [\n    \"day01\",\n]\n"),
        ("aoc.toml", "version = 1\nyear = 2022\nrun = \"functions\"\n"),
        ("day01/Cargo.toml", &manifest),
        ("day01/build.rs", script),
        ("day01/src/lib.rs", &day),
        ("day01/src/main.rs", "fn main() {}"),
        ("day01/input", "a\n"),
    ]);
    project.aoc("-p 1").answers(&[&manifest.len().to_string()]);
    project.aoc("-p 2").exits(1).says("lib.rs:7:5").says("overflow");
    project.aoc("new --offline").exits(0).says("Added it to the workspace");
    assert!(project.read("Cargo.toml").contains("    \"day01\",\n    \"day02\",\n]"));
    assert!(project.read("day02/Cargo.toml").contains("name = \"day-02\""));
    project.write("day02/input", "a\n").aoc("").says("Part 2 : unsolved").answers(&[]);
}
