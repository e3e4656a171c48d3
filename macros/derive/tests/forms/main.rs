//! Runs the forms that the published macros lack.

#![forbid(unsafe_code, unknown_lints, mismatched_lifetime_syntaxes)]

extern crate aoc_sleigh_macros as aoc_runner_derive;

aoc_runner_derive::aoc_lib! { year = 2022 }

mod days;

use aoc_runner::ArcStr;

/// What each of a day's solvers gives for `input`. A second call must give the same.
fn outcomes(day: u8, input: &str) -> Vec<String> {
    outcomes_in(__aoc_lib::library_of(2022), day, input)
}

fn outcomes_in(library: aoc_runner::__host::Library, day: u8, input: &str) -> Vec<String> {
    let input = ArcStr::from(input);
    let solvers = library.solvers.into_iter().filter(|solver| solver.day == day);
    let outcome = |solver: &aoc_runner::__host::Solver| {
        let mut prepared = (solver.prepare)(&input)?;
        let mut calls = Vec::new();
        for refreshes in [false, true, false] {
            if refreshes {
                prepared.refresh();
            }
            prepared.solve(&mut |answers| {
                calls.push(answers.iter().map(|it| it.to_string()).collect::<Vec<_>>().join(" "));
            })?;
        }
        calls.dedup();
        Ok::<_, Box<dyn std::error::Error>>(calls.join(" then "))
    };
    solvers.map(|it| outcome(it).unwrap_or_else(|error| format!("error: {error}"))).collect()
}

#[test]
fn a_generator_may_borrow_and_stand_below() {
    assert_eq!(outcomes(1, "size:2\nsize:3 colour:red\n"), ["3", "red"]);
    assert_eq!(outcomes(1, "size:2"), ["1", "error: the function returned `None`"]);
}

#[test]
fn each_call_gets_a_fresh_input() {
    assert_eq!(outcomes(2, "1\n2\n4"), ["4", "4", "4", "7"]);
}

#[test]
fn an_alias_of_result_is_opened() {
    let error = format!("error: {}", "x".parse::<u32>().unwrap_err());
    assert_eq!(outcomes(2, "x\n4"), [&error, &error, "4", &error]);
}

#[test]
fn parameters_have_their_defaults() {
    assert_eq!(outcomes(3, "a b c"), ["a+b", "50", "50"]);
}

#[test]
fn one_call_gives_both_parts() {
    assert_eq!(outcomes(4, "abc|de"), ["3 de", "3 de"]);
    assert_eq!(outcomes(4, "abc")[0], "error: abc");
    let parts = [Factory::day4_part1, Factory::day4_part2, Factory::day4_part2_lazy];
    let answers = parts.map(|part| part(ArcStr::from("abc|de")).unwrap().run().to_string());
    assert_eq!(answers, ["3", "de", "de"]);
}

#[test]
fn the_narrowest_generator_serves() {
    assert_eq!(outcomes(5, "text"), ["day", "name", "part", "part", "variant"]);
}

#[test]
fn an_error_needs_only_debug_or_display() {
    assert_eq!(outcomes(6, "12"), ["2", "2", "12"]);
    assert_eq!(outcomes(6, ""), ["error: NoLines", "0", "error: no number"]);
}

#[test]
fn factory_reports_failures_and_repeats_calls() {
    assert!(Factory::day2_part1(ArcStr::from("x")).is_err());
    assert!(Factory::day2_part1(ArcStr::from("")).unwrap().try_run().is_err());
    let runner = Factory::day2_part1(ArcStr::from("1\n2")).unwrap();
    runner.bench(|answer| assert_eq!(answer.to_string(), "2"));
    assert_eq!(runner.run().to_string(), "2");
}

#[test]
fn the_text_may_be_a_string() {
    assert_eq!(outcomes(7, "abcd\n"), ["cd", "4", "abcd!", "abcd"]);
}

#[test]
fn an_alias_is_opened_for_a_generic_container() {
    assert_eq!(outcomes(8, "1\n2"), ["2"]);
}

#[test]
fn each_year_has_its_own_solvers_and_generators() {
    let of = |year| outcomes_in(__aoc_lib::library_of(year), 10, "abc");
    assert_eq!(outcomes(10, "abc"), ["2022", "2022"]);
    assert_eq!(of(2022), ["2022", "2022"]);
    assert_eq!(of(2023), ["2023", "2023"]);
    assert_eq!(of(2015), ["abc 3"]);
    assert!(__aoc_lib::library_of(2016).solvers.is_empty());
    assert_eq!(__aoc_lib::library_of(2023).year, 2023);
    for part in [Factory::day10_part1, Factory::day10_part1_fast] {
        assert_eq!(part(ArcStr::from("")).unwrap().run().to_string(), "2022");
    }
}
