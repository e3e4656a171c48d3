use crate::allocations::measure;
use crate::support::{assert_robust, error_line, example, seeded};
use aoc_2022::day2::rules::{Outcome, Shape};
use aoc_2022::day2::table::{score_round, score_strategy};
use aoc_2022::day2::{modular, part1, part2, rules, table};
use aoc_2022::error::Result;
use proptest::prelude::*;

/// Runs all four variants, which must agree on answers and on errors.
fn solve(input: &str) -> Result<(u64, u64)> {
    let default = [part1(input), part2(input)];
    assert_eq!([rules::part1(input), rules::part2(input)], default, "Rules on {input:?}");
    let [first, second] = default;
    let answers = first.and_then(|first| Ok((first, second?)));
    let table = table::parse(input).map(|rounds| (table::part1(&rounds), table::part2(&rounds)));
    assert_eq!(table, answers, "Table on {input:?}");
    let modular = modular::parse(input).map(|all| (modular::part1(&all), modular::part2(&all)));
    assert_eq!(modular, answers, "Modular on {input:?}");
    answers
}

#[test]
fn solves_the_example() {
    assert_eq!(solve(&example(2)), Ok((15, 12)));
    assert_robust(&example(2), solve);
}

#[test]
fn scores_all_nine_rounds() {
    let rounds = ["A X", "A Y", "A Z", "B X", "B Y", "B Z", "C X", "C Y", "C Z"];
    let scores = [(4, 3), (8, 4), (3, 8), (1, 1), (5, 5), (9, 9), (7, 2), (2, 6), (6, 7)];
    assert_eq!(rounds.map(solve), scores.map(Ok));
}

#[test]
fn looks_up_single_rounds() {
    let shapes = [Shape::Paper, Shape::Rock, Shape::Scissors];
    assert_eq!(shapes.map(|yours| score_round(Shape::Rock, yours)), [8, 4, 3]);
    let outcomes = [Outcome::Loss, Outcome::Draw, Outcome::Win];
    assert_eq!(outcomes.map(|wanted| score_strategy(Shape::Rock, wanted)), [3, 4, 8]);
}

#[test]
fn accepts_irregular_text() {
    for input in [
        "A Y\r\nB X\r\nC Z\r\n",
        "A Y\r\nB X\r\nC Z\r",
        "A Y\rB X\rC Z",
        "A Y\nB X\nC Z",
        "\u{feff}A Y\nB X\nC Z\n",
        "a y\nb X\nC z\n",
        "A\tY\nB,X\nC;Z\n",
        "A Y\n  B ,  X\t\nC   Z \n",
        "\n\nA Y\n \t\nB X\n\r\nC Z\n\n",
    ] {
        assert_eq!(solve(input), Ok((15, 12)), "{input:?}");
    }
}

#[test]
fn errors_name_the_line_and_what_was_expected() {
    for (input, message) in [
        ("A Y\nB Q\nC Z", r#"line 2: expected X, Y or Z, found "Q""#),
        ("A Y\rB X\r\n\rD Z", r#"line 4: expected A, B or C, found "D Z""#),
        ("Guide\nA Y", r#"line 1: expected A, B or C, found "Guide""#),
        ("A Y\nBX", r#"line 2: expected a space and then X, Y or Z, found "X""#),
        ("A Y B X", r#"line 1: expected the end of the line, found "B X""#),
        ("A Y\nB ", "line 2: expected X, Y or Z, found the end of the input"),
        ("A \nY", "line 1: expected X, Y or Z, found the end of the line"),
        ("", "line 1: expected A, B or C, found the end of the input"),
        ("\u{feff} \n", "line 2: expected A, B or C, found the end of the input"),
    ] {
        assert_eq!(solve(input).unwrap_err().to_string(), message);
    }
}

/// The guide outlasts the kernels' narrow sums, and the steps reach every byte of a block.
#[test]
fn variants_agree_on_a_fault_anywhere_in_a_long_guide() {
    let guide = "A Y\nB X\nC Z\nB Z\nC X\n".repeat(200);
    for at in (0..guide.len()).step_by(7) {
        for new in [' ', '?'] {
            let outcome = solve(&format!("{}{new}{}", &guide[..at], &guide[at..]));
            assert_eq!(error_line(outcome), (new == '?').then_some(at / 4 + 1));
        }
    }
}

#[test]
fn sums_outgrow_narrow_lanes() {
    assert_eq!(solve(&"B Z\n".repeat(300_000)), Ok((2_700_000, 2_700_000)));
}

#[test]
fn the_default_and_rules_allocate_nothing() {
    let input = example(2).repeat(1000) + "a,y\r\n";
    let run = || [part1, part2, rules::part1, rules::part2].map(|part| part(&input));
    assert_eq!(measure(run), ([15_008, 12_004, 15_008, 12_004].map(Ok), 0));
}

#[test]
fn generators_store_two_bytes_a_round() {
    let input = example(2).repeat(1000);
    assert_eq!(measure(|| table::parse(input.trim_end()).is_ok()), (true, 2 * 3000));
    assert_eq!(measure(|| modular::parse(input.trim_end()).is_ok()), (true, 2 * 3000));
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn layout_does_not_change_the_answers(
        input in "([ABC] [XYZ]\n){0,80}([ \t]?[ABCabc][ \t,;]{1,2}[XYZxyz] ?[\r\n]{1,3}){1,9}"
    ) {
        let letters: Vec<char> =
            input.to_uppercase().chars().filter(|c| c.is_alphabetic()).collect();
        let tidy: String =
            letters.chunks(2).map(|two| format!("{} {}\n", two[0], two[1])).collect();
        prop_assert_eq!(solve(&input).unwrap(), solve(&tidy).unwrap());
    }
}
