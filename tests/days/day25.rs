use crate::support::{assert_robust, example, seeded};
use aoc_2022::day25::{parse, part1};
use aoc_2022::error::Result;
use proptest::collection::vec;
use proptest::prelude::*;

fn solve(input: &str) -> Result<String> {
    parse(input).map(|columns| part1(&columns))
}

fn value(number: &str) -> i128 {
    number.chars().fold(0, |value, digit| 5 * value + "=-012".find(digit).unwrap() as i128 - 2)
}

#[test]
fn solves_the_example() {
    assert_eq!(solve(&example(25)).as_deref(), Ok("11-220"));
    assert_robust(&example(25), solve);
}

#[test]
fn takes_any_length() {
    assert_eq!(solve(&format!("{}\n1", "2".repeat(200))), Ok(format!("1{}", "=".repeat(200))));
    assert_eq!(solve("21\n=-").as_deref(), Ok("0"));
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn agrees_with_integers(numbers in vec("[-=012]{1,40}", 1..20)) {
        let sum = solve(&numbers.join("\n")).unwrap();
        prop_assert_eq!(value(&sum), numbers.iter().map(|number| value(number)).sum::<i128>());
        prop_assert!(sum == "0" || !sum.starts_with('0'));
    }
}
