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
    let first =
        project.aoc("").says("src/bin/{day:02}.rs").says("part_one(input)").says("unsolved");
    first.never_says("warning").answers(&["4"]);
    let records = project.aoc("--json").never_says("part_one(input)").exits(0).records();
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

/// Each of these days counts the lines of its input in part 1, and its bytes in part 2.
const ENTRY_POINTS: [&str; 9] = [
    "pub fn part1(text: impl std::io::BufRead) -> usize { text.lines().count() }\n\
     pub fn part2(text: &mut dyn std::io::Read) -> std::io::Result<usize> { Ok(std::io::read_to_string(text)?.len()) }",
    "pub fn solve(text: String) -> (usize, Option<usize>) { (text.lines().count(), Some(text.len())) }",
    "fn read() -> String { std::fs::read_to_string(\"inputs/3.txt\").unwrap() }\n\
     pub fn advent3_1() -> usize { read().lines().count() }\npub fn advent3_2() -> usize { read().len() }",
    "fn part1(_: &str) -> usize { 1 }\npub fn run(file: &str) -> std::io::Result<()> {\n\
     let text = std::fs::read_to_string(file)?;\n\
     Ok(println!(\"Part 1: {}\\nPart 2: {}\", text.lines().map(part1).sum::<usize>(), text.len())) }",
    "pub struct Day5;\nimpl crate::Day for Day5 { type Data = Vec<usize>;\n\
     fn load(&self, text: &str) -> Vec<usize> { text.lines().map(|line| line.len() + 1).collect() }\n\
     fn part1(&self, data: &Vec<usize>) -> usize { data.len() }\n\
     fn part2(&self, data: &Vec<usize>) -> usize { data.iter().sum() } }",
    "pub struct Text(String);\nimpl Text { pub fn new(text: &str) -> Self { Self(text.into()) }\n\
     pub fn first(&self) -> usize { self.0.lines().count() }\npub fn second(self) -> usize { self.0.len() } }",
    "pub fn task1(lines: &[String]) { println!(\"{}\", lines.len()) }\n\
     pub fn task2(text: &'static str) -> usize { text.len() }",
    "pub fn count(text: &str, of: fn(&str) -> usize) -> usize { of(text) }",
    "pub fn part1(text: &str) -> usize { super::lines(text) }\npub fn part2(text: &[u8]) -> usize { text.len() }",
];

#[test]
fn entry_points_of_every_kind_run_on_any_input() {
    let shared = "pub trait Day { type Data; fn load(&self, text: &str) -> Self::Data;\n\
        fn part1(&self, data: &Self::Data) -> usize; fn part2(&self, data: &Self::Data) -> usize; }\n\
        pub fn lines(text: &str) -> usize { text.lines().count() }\n";
    let settings = "version = 1\ntrim = false\n[day.8]\n\
        parts = ['(count(input, |text| text.lines().count()), count(input, str::len) + {day} - 8)']";
    // The last day has no `mod` line.
    let mod_lines: String =
        (1..ENTRY_POINTS.len()).map(|day| format!("pub mod day{day};\n")).collect();
    let project = repository(&[("src/lib.rs", &(mod_lines + shared)), ("aoc.toml", settings)]);
    for (day, source) in (1..).zip(ENTRY_POINTS) {
        project
            .write(&format!("src/day{day}.rs"), source)
            .write(&format!("inputs/{day}.txt"), "a\nbc\n");
    }
    project.write("other.txt", "1\n2\n3\n");
    let before = project.files("");
    let all = project.aoc("--all --json").exits(0).never_says("__sleigh");
    assert_eq!(all.column("answer"), ["2", "5"].repeat(ENTRY_POINTS.len()));
    let is_printed = |row: usize| all.records()[row]["from_output"] == true;
    assert_eq!([4, 6, 12, 13].map(is_printed), [false, true, true, false]);
    for day in [3, 4] {
        project.aoc(&format!("-d {day} -i other.txt")).answers(&["3", "6"]);
    }
    assert_eq!(project.files(""), before);
}

#[test]
fn two_readings_that_differ_are_shown_until_something_decides() {
    let mock = Mock::start();
    let sum = "input.split('\\n').map(|line| line.parse::<usize>().unwrap()).sum()";
    let changes = "pub fn parse(text: &str) -> usize { text.lines().count() }\n\
        pub fn part1(count: &mut usize) -> usize { *count += 1; *count }\n\
        pub fn part2(count: &usize) -> usize { count * 10 }";
    let project = repository(&[
        ("src/lib.rs", "pub mod day1;\npub mod day2;\npub mod day3;\n"),
        ("src/day1.rs", &part("part1", sum)),
        ("src/day2.rs", &part("part1", "input.len()")),
        ("src/day3.rs", changes),
        ("inputs/1.txt", "1\n2\n"),
        ("inputs/2.txt", "abc\n"),
        ("inputs/3.txt", "abc\n"),
    ])
    .logged_in(&mock);
    let all =
        project.aoc("--all --json").exits(2).says("day 1 fails with the input's last line feed");
    assert_eq!(all.column("answer"), ["3", "2"]);
    let all =
        all.says("4 from part1(input)").says("3 from part1(input.trim_end").says("trim = true");
    all.says("10 from part2(&parse(input))").says("20 from { let mut parsed");
    project.aoc("submit -d 2 --force").exits(2);
    assert_eq!(mock.take_posts(), [""; 0]);

    // An example's answer decides for the real input too.
    project.write("input/2022/examples/day2.txt", "ab\n");
    project
        .write("input/2022/examples/day2.toml", "part1 = \"2\"\n")
        .aoc("-d 2 -e")
        .answers(&["2"]);
    project.aoc("-d 2").answers(&["3"]);
    project.write("aoc.toml", "version = 1\ntrim = false\n");
    project.aoc("-d 1").exits(1).says("runs without the input's last line feed");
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
fn functions_behind_a_dispatcher_are_called_as_it_calls_them() {
    let parsed = "pub fn parse(text: String) -> Vec<usize> { text.lines().map(str::len).collect() }\n\
        pub fn part_1(sizes: &[usize]) -> Result<usize, String> { Ok(sizes[0]) }\n\
        fn part_2(mut sizes: Vec<usize>, top: usize) -> String { sizes.push(top); format!(\"{sizes:?}\") }";
    let main = "mod d1;\nmod d2;\nmod d3;\nfn main() {\n    \
        let text = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();\n    \
        let mut sizes = d1::parse(text.clone());\n    sizes.sort();\n    \
        println!(\"{:?} {}\", d1::part_1(&sizes), d3::first(text.trim()));\n    \
        let _ = d2::p1;\n}\n";
    let project = repository(&[
        ("src/main.rs", main),
        ("src/d1.rs", parsed),
        ("src/d2.rs", "pub fn p1(_: &str) -> (u8, u8) { (1, 2) }"),
        ("src/d3.rs", &part("first", "include_str!(\"../notes.md\").len() + input.len()")),
        ("notes.md", "1234567890"),
        ("inputs/d1.txt", "ab\nc\n"),
        ("inputs/d2.txt", "x\n"),
        ("inputs/d3.txt", " x\n"),
    ]);
    let all = project.aoc("--all --json").exits(3).never_says("__sleigh");
    assert_eq!(all.column("answer"), ["1", "11", "-", "-"]);
    all.says("top: usize) -> String` (src/d1.rs:3)")
        .says("{ top = … }")
        .says("fn p1(_: &str) -> (u8, u8)");
    project.write("aoc.toml", "version = 1\n[day.1]\nparams = { top = 7 }\n");
    project.aoc("-d 1 -p 2").answers(&["[2, 1, 7]"]);

    project.write("src/d2.rs", "pub fn p1() { nonsense }");
    project.aoc("-d 3").exits(3).says("d2.rs:1:15").says("main.rs uses `d2`");
    project.aoc("new --offline").exits(0);
    assert!(project.read("src/main.rs").contains("mod d3;\nmod d4;\n"));
}

#[test]
fn a_crate_for_each_day_keeps_its_build_script_and_its_library() {
    let script = "fn main() { println!(\"cargo:rustc-env=SIZE={}\", std::fs::read(\"table\").unwrap().len()) }";
    let manifest = package("day-01", "");
    let day = part("part1", "env!(\"SIZE\").parse().unwrap()") + &part("part2", "input.len() - 9");
    let project = repository(&[
        ("Cargo.toml", "[workspace]\nresolver = \"2\"\nmembers = [\n    \"day01\",\n]\n"),
        ("aoc.toml", "version = 1\nyear = 2022\nrun = \"functions\"\n"),
        ("day01/Cargo.toml", &manifest),
        ("day01/build.rs", script),
        ("day01/table", "abc"),
        ("day01/src/lib.rs", &day),
        ("day01/src/main.rs", "fn main() {}"),
        ("day01/input", "a\n"),
    ]);
    project.aoc("-p 1").answers(&["3"]);
    project.write("day01/table", "abcd").aoc("-p 1").answers(&["4"]);
    project.aoc("-p 2").exits(1).says("lib.rs:7:5").says("overflow");
    project.aoc("new --offline").exits(0).says("Added it to the workspace");
    assert!(project.read("Cargo.toml").contains("    \"day01\",\n    \"day02\",\n]"));
    assert!(project.read("day02/Cargo.toml").contains("name = \"day-02\""));
    project.write("day02/input", "a\n").aoc("").says("Part 2 : unsolved").answers(&[]);
}

#[test]
fn a_pair_that_the_player_names_otherwise_is_no_answer_and_a_helper_s_folder_is_found() {
    let main = |names: &str| {
        format!(
            "mod day1;\nfn main() {{ let ({names}) = day1::measure(\"day1.txt\"); }}\n\
            fn read(name: &str) -> String {{ std::fs::read_to_string(std::path::Path::new(\"in\").join(name)).unwrap() }}"
        )
    };
    let project = repository(&[
        ("src/main.rs", &main("width, depth")),
        (
            "src/day1.rs",
            "pub fn measure(file: &str) -> (usize, u8) { (crate::read(file).len(), 9) }",
        ),
    ]);
    project.write("in/day1.txt", "abc");
    let records = project.aoc("--json").exits(0).records();
    assert!(records[0]["answer"].is_null() && records[0]["candidates"][0] == "3", "{records:?}");
    project.write("src/main.rs", main("one, two")).aoc("").answers(&["3", "9"]);
}
