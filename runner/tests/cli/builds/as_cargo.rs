//! What cargo builds and runs, Sleigh does too, however it reads its input.

use crate::support::{Project, package};

fn with_programs(manifest: &str, files: &[(&str, &str)]) -> Project {
    let project = Project::empty();
    project.write("Cargo.toml", package("aoc-2022", manifest));
    files.iter().for_each(|(path, text)| _ = project.write(path, text));
    project
}

fn program(reading: &str) -> String {
    format!(
        "fn main() {{ let text = {reading}; assert!(!text.contains('!'));\n\
         println!(\"Part 1: {{}}\", text.split(\"\\n\\n\").count()); }}"
    )
}

#[test]
fn any_input_reaches_a_program_however_it_finds_its_own() {
    let read = |path: &str| format!("std::fs::read_to_string({path}).unwrap()");
    let ways = [
        "include_str!(\"../inputs/1.txt\")".to_owned(),
        format!("[{}, {}][1].clone()", read("\"inputs/1.txt\""), read("\"inputs/2.txt\"")),
        read("std::env::current_exe().unwrap().ancestors().nth(4).unwrap().join(\"inputs/3.txt\")"),
        read("std::path::Path::new(file!()).with_file_name(\"../inputs/4.txt\")"),
        read("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/inputs/5.txt\")"),
    ];
    let project = with_programs("", &[("other", "a\n\nb\n\nc\n"), ("bad", "a\n!\nb\n")]);
    for (day, reading) in (1..).zip(&ways) {
        project.write(&format!("examples/day{day}.rs"), program(reading));
        project.write(&format!("inputs/{day}.txt"), "a\r\n\r\nb\r\n");
    }
    project.write("src/lib.rs", "");
    let before = project.files("");
    assert_eq!(project.aoc("--all -p 1 --json").exits(0).column("answer"), ["2"; 5]);
    for day in 1..=ways.len() {
        project.aoc(&format!("-d {day} -p 1 -i other")).answers(&["3"]);
    }
    assert_eq!(project.aoc("shrink -d 1 -i bad").exits(0).stdout, "!\n");
    assert_eq!(project.files(""), before);
}

#[test]
fn lints_build_scripts_a_macro_library_and_cargo_s_variables_are_as_with_cargo() {
    let library = "#[proc_macro] pub fn seven(_: proc_macro::TokenStream) -> proc_macro::TokenStream {\n\
                   \"7\".parse().unwrap() }";
    let day = "fn unused() {}\npub fn part1(_: &str) -> u8 { aoc_2022::seven!() }\n\
        fn depth(n: u32) -> u32 { if n == 0 { 0 } else { std::hint::black_box(depth(n - 1)) + 1 } }\n\
        pub fn part2(_: &str) -> u32 { std::thread::spawn(|| depth(300_000)).join().unwrap() }\n\
        fn main() {}\n\
        #[test] fn named() { assert_eq!((env!(\"CARGO_BIN_NAME\"), depth(300_000)), (\"day1\", 300_000)) }";
    let manifest = "[lib]\nproc-macro = true\n[dependencies]\nspare = { path = \"spare\" }\n\
                    [lints.rust]\ndead_code = \"allow\"\n";
    let project = with_programs(
        manifest,
        &[
            ("aoc.toml", "version = 1\nrun = \"functions\"\n"),
            ("build.rs", "//! A script.\nfn main() {}"),
            ("spare/Cargo.toml", &package("spare", "")),
            ("spare/src/lib.rs", ""),
            ("src/lib.rs", library),
            ("src/bin/day1.rs", day),
            ("inputs/1.txt", "a\n"),
        ],
    );
    project.aoc("").answers(&["7", "300000"]).never_says("warning");
    project.aoc("test").exits(0).prints("named ... ok");
}

#[test]
fn a_local_macro_with_a_well_known_name_keeps_its_day_in_the_build() {
    let project = Project::with_lib(&format!("{} mod day1; mod day2;", super::GRID));
    project.append("Cargo.toml", "util = { path = \"util\" }\n");
    let rules = format!(
        "#[macro_export] macro_rules! iproduct {{ ($name:ty) => {{ impl $name {} }} }}",
        super::OWN_SIZE
    );
    project.write("util/Cargo.toml", package("util", "")).write("util/src/lib.rs", rules);
    project
        .day(1, super::SIZE)
        .day(2, "2")
        .append("src/day2.rs", "use util::*;\niproduct!(crate::Grid);");
    super::edited(project).aoc("-d 1").answers(&["99"]);
}
