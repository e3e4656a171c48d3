use super::*;
use crate::project::scaffold::numbers::between;

/// `expected` marks what is added with `«` and `»`.
fn assert_adds(numbers: &Renumbering, is_only_day: bool, expected: &str) {
    let old: String = expected.split(['«', '»']).step_by(2).collect();
    let extend = |text: &str| {
        let found = additions(text, numbers, is_only_day);
        assert!(!found.is_in_doubt, "{text}");
        syntax::apply(text, [found.mod_lines, found.imports, found.uses].concat())
    };
    let new = extend(&old);
    assert_eq!(new, expected.replace(['«', '»'], ""));
    assert_eq!(extend(&new), new, "a second time adds nothing");
}

#[test]
fn a_day_joins_each_kind_of_list() {
    for expected in [
        "mod day4;\r\n#[cfg(x)]\r\npub mod day5; // hard«\r\npub mod day6;»\r\nmod util;\r\n",
        "mod days {\n\tpub mod day05;«\n\tpub mod day06;»\n\tpub mod day09;\n}",
        "use days::{day4::Day4, day5::Day5«, day6::Day6»};",
        "fn f() { match n {\n  4 => day4::run(),\n  5 => day5::run(5),«\n  6 => day6::run(6),»\n  _ => {}\n} }",
        "fn f() { match n {\n \"d5p1\" => { day5::a() }\n \"d5p2\" => { day5::b() }«\n \"d6p1\" => { day6::a() }\n \"d6p2\" => { day6::b() }»\n} }",
        "fn f() { vec![\n  Box::new(Day4 {}),\n  Box::new(Day5 {})«,\n  Box::new(Day6 {})»\n] }",
        "fn f() {\n  println!(\"Day 4\");\n  day4::a();\n\n  println!(\"Day 5\");\n  day5::a();«\n\n  println!(\"Day 6\");\n  day6::a();»\n  done();\n}",
        "fn f() {\n  if n == 4 { day4::a() }\n  else if n == 5 { day5::a() }«\n  else if n == 6 { day6::a() }»\n  else { b() }\n}",
        "fn f() { let all: Vec<[F; 3]> = vec![[day4::a; 3], [day5::a; 3]«, [day6::a; 3]»]; }",
        "days!(day4, day5«, day6»);",
        "mod y2020 { mod day5; }\nmod y2021 { mod day5;« mod day6;» }",
        "#[test]\nfn day4() {}\n#[test]\nfn day5() {}",
    ] {
        assert_adds(&between((2021, 5), (2021, 6)), false, expected);
    }
    let earlier = "//! Docs\n«mod day2;\n»/// Five\nmod day5;";
    assert_adds(&between((2021, 5), (2021, 2)), false, earlier);
}

#[test]
fn the_second_day_follows_the_first() {
    for expected in [
        "use day1::Day1;«\nuse day2::Day2;»\nfn f() { [day1::run«, day2::run»] }",
        "fn f() { match n {\n (1, 1) => day1::part1(),\n (1, 2) => day1::part2(),«\n (2, 1) => day2::part1(),\n (2, 2) => day2::part2(),»\n _ => {}\n} }",
    ] {
        assert_adds(&between((2021, 1), (2021, 2)), true, expected);
    }
}

#[test]
fn an_array_gets_its_new_length() {
    let text = "const ALL: [fn(); 2] = [day4::run, day5::run];";
    let found = additions(text, &between((2021, 5), (2021, 6)), false);
    let expected = "const ALL: [fn(); 3] = [day4::run, day5::run, day6::run];";
    assert_eq!(syntax::apply(text, found.uses), expected);
}

#[test]
fn a_year_starts_with_one_day() {
    for expected in [
        "mod y2021 {\n  mod day4;\n  mod day5;\n}«\nmod y2022 {\n  mod day1;\n}»",
        "fn f() { match n {\n (2021, 5) => y2021::day05::a(),\n (2021, 6) => y2021::day06::a(),«\n (2022, 1) => y2022::day01::a(),»\n} }",
        "fn f() { match y {\n 2021 => match d {\n  4 => y2021::Day4,\n  5 => y2021::Day5,\n },«\n 2022 => match d {\n  1 => y2022::Day1,\n },»\n} }",
    ] {
        assert_adds(&between((2021, 5), (2022, 1)), false, expected);
    }
}

#[test]
fn what_is_no_certain_list_is_only_shown() {
    for (code, is_in_doubt, line) in [
        ("day5::run();", false, "day7::run();"),
        ("match n { 4 => day4::a(),\n5 => day5::a(),\n7 => todo!() }", true, "7 => day7::a(),"),
        ("let a = day4::a(); show(a);\nlet a = day5::a(); show(a);", true, "let a = day7::a();"),
        ("check(day4::a(), 17);\ncheck(day5::a(), 4711);", true, "check(day7::a(), 4711);"),
        // Day 7 would be taken for day 6.
        ("[day4::a, day5::a][n]", true, "day7::a"),
        ("let all: [_; N] = [(4, day4::a), (5, day5::a)];", true, "(7, day7::a)"),
    ] {
        let text = format!("mod day4;\nmod day5;\nfn main() {{\n{code}\n}}");
        let found = additions(&text, &between((2021, 5), (2021, 7)), false);
        assert_eq!((found.mod_lines.len(), found.uses.len()), (1, 0), "{code}");
        assert_eq!((found.is_in_doubt, found.lines), (is_in_doubt, vec![line.to_owned()]));
    }
}
