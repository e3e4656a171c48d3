use super::scope::{Located, Scope, SharedFile};
use super::{Functions, Rejections};
use crate::failure::join;
use crate::project::layout::settings::Settings;
use crate::puzzle::{Puzzle, Year};
use crate::testing::day;
use std::path::Path;

const PARTS: &str = "pub fn part1(text: &str) -> u8 {} pub fn part2(text: &str) -> u8 {}";

/// What day 3 is called as, if the compiler rejects the calls that lack the text `needed`.
fn called(source: &str, dispatcher: &str, settings: &str, needed: &str) -> String {
    let file = Path::new("day3.rs");
    let scope = Scope {
        puzzle: Puzzle { year: Year(2020), day: day(3) },
        settings: &Settings::parse(&format!("version = 1\n{settings}"), "").unwrap(),
        file,
        modules: vec!["day3".into()],
        has_unique_name: true,
        functions: Located::all_in(file, "day3.rs", &[], source),
        shared: &[SharedFile { modules: Vec::new(), is_in_crate: true, text: dispatcher.into() }],
        only_part: None,
        template: None,
    };
    let Some(functions) = Functions::of(&scope, "[day.3]".into()) else { return "none".into() };
    let mut rejections = Rejections::new();
    loop {
        let calls = functions.calls(&rejections).into_iter().map(|(_, call)| call);
        let calls = calls.collect::<Result<Vec<_>, _>>();
        let calls = match functions.require_one_entry(&rejections).and(calls) {
            Ok(calls) => calls,
            Err(failure) => return format!("{} / {}", failure.message, failure.hint),
        };
        let readings = calls.iter().flat_map(|call| &call.readings);
        let unfit: Vec<_> = readings.filter(|reading| !reading.shown.contains(needed)).collect();
        if unfit.is_empty() {
            let shown = calls.iter().map(|call| {
                let readings = join(call.readings.iter().map(|reading| &reading.shown), " | ");
                format!("{}: {readings}", join(&call.parts, "+"))
            });
            return join(shown, "; ");
        }
        rejections.extend(unfit.iter().map(|reading| (reading.line.key.clone(), "no".into())));
    }
}

#[test]
fn an_entry_point_is_what_nothing_else_in_the_day_calls() {
    let run = "pub fn run() { println!(\"{}\", read().lines().map(part1).sum::<u8>()) }";
    for (source, expected) in [
        (PARTS, "1: part1(input); 2: part2(input)"),
        (&format!("{PARTS} {run}"), "1+2: run()"),
        (
            "fn advent3_2() {} fn advent3_1() {} fn unused(a: &str) {}",
            "1: advent3_1(); 2: advent3_2()",
        ),
        (
            "pub fn solve_day_three() { step2() } fn step2() {} fn step1() {}",
            "1+2: solve_day_three()",
        ),
        ("fn part1() -> u8 {} fn part2() -> u8 { part1() }", "1: part1(); 2: part2()"),
        ("fn go() { go1(); go2() } fn go1() -> u8 {} fn go2() -> u8 {}", "1+2: go()"),
        ("fn run(day: usize) {}", "1+2: run(3)"),
        ("fn count() -> u8 {} fn count2() -> u8 {}", "1: count(); 2: count2()"),
        (
            "mod part1 { fn go() { help() } fn help() {} } mod part2 { fn go() {} }",
            "1: part1::go(); 2: part2::go()",
        ),
        (
            "fn solve(file: &str, day: u8, part: u8) {}",
            "1: solve(path, 3, 1); 2: solve(path, 3, 2)",
        ),
        ("fn solve(input: &str) { open(input) }", "1+2: solve(path)"),
        ("fn go(text: &str, is_part2: bool) {}", "1: go(input, false); 2: go(input, true)"),
        ("impl Display for A { fn fmt(&self) {} } fn parse(a: &str) -> (u8, u8) {}", "none"),
    ] {
        assert_eq!(called(source, "", "trim = false", ""), expected, "{source}");
    }
}

#[test]
fn the_compiler_picks_among_parsers_and_receivers() {
    let by_parser = "fn load(a: &str) -> Result<A> {} fn part1(a: &A, b: &mut B) -> u8 {}";
    let loaded = "impl Day for D { fn init(&mut self, a: &str) {} fn part1(&self) -> u8 {} }";
    for (source, needed, expected) in [
        (
            "fn part1(a: Vec<String>) -> u8 {}",
            "collect",
            "1: part1(input.lines().map(Into::into).collect::<Vec<_>>())",
        ),
        (
            by_parser,
            "",
            "1: { let mut parsed = load(input).unwrap(); part1(&parsed.0, &mut parsed.1) }",
        ),
        (
            "impl D { fn new(a: &str) -> D {} fn p1(&self) -> u8 {} }",
            "",
            "1: D::p1(&D::new(input))",
        ),
        (
            loaded,
            "",
            "1: { let mut solver = D {}; let mut _loaded = D::init(&mut solver, input); D::part1(&solver) }",
        ),
        (
            "fn tidy(a: &str) -> String {} fn part1(a: &str) -> u8 {}",
            "",
            "1: part1(input) | part1(&tidy(input))",
        ),
        (
            "fn test_data() -> A { read() } fn part1(a: A) -> u8 {}",
            "test_data",
            "day 3 cannot call",
        ),
    ] {
        let called = called(source, "trait Day {}", "trim = false", needed);
        assert!(called.starts_with(expected), "{called}");
    }
}

#[test]
fn the_dispatcher_s_own_call_is_copied() {
    let parsed = "pub fn parse(a: &str) -> A {} pub fn part1(a: &mut A) -> u8 {} pub fn part2(a: &A) -> u8 {}";
    let unnamed = "pub fn sum(a: &str) -> u8 {} pub fn grow(a: &str, days: u8) -> u8 {}";
    for (source, body, expected) in [
        (
            PARTS,
            "let s = fs::read_to_string(f(n)).unwrap(); match n { 2 => x(), 3 => show(day3::part1(s.trim())), }",
            "1: part1(input.to_owned().trim()); 2: part2(input",
        ),
        (
            PARTS,
            "show(include_str!(\"a\").lines().map(day3::part1).sum::<u8>());",
            "1: input.lines().map(part1).sum::<u8>();",
        ),
        (PARTS, "for line in s.lines() { total += day3::part1(line); }", "day 3 cannot call"),
        (
            PARTS,
            "let mut s = String::new(); stdin().read_to_string(&mut s)?; day3::part1(&s);",
            "1: { let mut s = String::new(); s.push_str(input); part1(&s) };",
        ),
        (
            PARTS,
            "day3::part1(&load(day));",
            "1: part1(&input) | part1(&input.trim_end_matches('\\n'));",
        ),
        (
            parsed,
            "let mut a = day3::parse(include_str!(\"a\")); show(day3::part1(&mut a)); day3::part2(&a);",
            "1: part1(&mut parse(input)); 2: { let mut a = parse(input); part1(&mut a); part2(&a) }",
        ),
        (
            unnamed,
            "let s = include_str!(\"a\"); show(day3::sum(s)); show(day3::grow(s, 80));",
            "1: sum(input); 2: grow(input, 80)",
        ),
        (
            unnamed,
            "let s = include_str!(\"a\"); show(\"Part 2\", day3::grow(s, 9)); let p1 = day3::grow(s, 8);",
            "1: grow(input, 8); 2: grow(input, 9)",
        ),
    ] {
        let called = called(source, &format!("fn main() {{ {body} }}"), "", "");
        assert!(called.starts_with(expected), "{called}");
    }
}

#[test]
fn what_the_source_leaves_open_has_two_readings() {
    let one = "fn part1(a: &str) -> u8 {}";
    let both = "1: part1(input) | part1(input.trim_end_matches('\\n'))";
    assert_eq!(called(one, "", "", ""), both);
    assert_eq!(called(one, "fn a() { read_to_string(b) }", "", ""), "1: part1(input)");
    assert_eq!(
        called(one, "fn a() { read_to_string(b)?.trim() }", "", ""),
        "1: part1(input.trim())"
    );
    assert_eq!(called(one, "fn a() { let c = read_to_string(b); c.pop(); }", "", ""), both);
    let changes = "fn parse(a: &str) -> A {} fn part1(a: &mut A) -> u8 {} fn part2(a: &A) -> u8 {}";
    assert_eq!(
        called(changes, "", "trim = false", "(input)")
            .split_once("2: ")
            .unwrap()
            .1
            .split(" | ")
            .last(),
        Some("{ let mut parsed = parse(input); part1(&mut parsed); part2(&parsed) }")
    );
}

#[test]
fn settings_call_functions_by_name_on_the_text_as_it_is() {
    let source = "fn parse(a: &str) -> Vec<u8> {} fn part1(a: &[u8]) -> u8 {} fn x(n: u8, a: &str) -> u8 {} \
                  fn main() { part1(&parse(b)); x(1, b); }";
    for (settings, needed, expected) in [
        ("run = 'functions'", "bytes", "1: part1(input.as_bytes())"),
        ("parse = 'parse'", "", "1: part1(&parse(input))"),
        ("parse = ''\ntrim = true", "bytes", "1: part1(input.trim_end_matches('\\n').as_bytes())"),
        ("parts = ['x', 'unwritten']\nparams = { n = 1 }", "", "1: x(Clone::clone(&n), input)"),
        ("parts = ['x({day}, input) // why', 'x(2, input)']", "", "1: x(3, input); 2: x(2, input)"),
    ] {
        assert_eq!(called(source, "", settings, needed), expected);
    }
}

#[test]
fn a_failure_names_the_function_and_the_setting_that_helps() {
    for (source, words) in [
        ("fn part1(a: &str, w: u8) -> u8 {}", "`fn part1(a: &str, w: u8) -> u8` (day3.rs:1)"),
        ("fn part1(a: &str, w: u8) -> u8 {}", "[day.3] in aoc.toml, set params = { w = … }"),
        ("fn silver() {} fn gold() {}", "set parts = [\"silver\", \"gold\"]"),
    ] {
        let called = called(source, "", "", "");
        assert!(called.contains(words), "{called}");
    }
}

#[test]
fn a_folder_is_asked_for_and_a_pair_is_for_both_parts() {
    let by_folder = called("pub fn go(data_dir: &str) {}", "fn f(a: A) { day3::go(&a.b) }", "", "");
    assert!(by_folder.contains("params = { data_dir = … }"), "{by_folder}");
    let pair = "pub fn go(text: Option<u8>) -> (u8, u8) {}";
    assert_eq!(called(pair, "fn f() { let part1 = day3::go(None); }", "", "None"), "1+2: go(None)");
}

#[test]
fn a_part_that_comes_from_the_command_line_is_given_as_text() {
    let dispatcher =
        "fn main() { let args: Vec<_> = std::env::args().collect(); day3::go(&args[2]) }";
    let calls = called("pub fn go(part: &str) {}", dispatcher, "", "go(\"");
    assert_eq!(calls, r#"1: go("1"); 2: go("2")"#);
}

#[test]
fn a_call_that_reads_the_command_line_is_not_copied() {
    let dispatcher = |steps| format!("fn main() {{ day3::go(&read(\"in\"), {steps}) }}");
    let source = "pub fn go(text: &str, steps: usize) -> (u8, u8) {}";
    assert!(called(source, &dispatcher("7"), "", "").contains("7)"));
    let calls = called(source, &dispatcher("std::env::args().count()"), "", "");
    assert!(!calls.contains("args()"), "{calls}");
}
