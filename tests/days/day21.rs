use crate::support::{assert_robust, example, seeded};
use aoc_2022::day21::{parse, part1, part2};
use aoc_2022::error::Result;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

fn solve(input: &str) -> Result<(i64, i64)> {
    let riddle = parse(input)?;
    Ok((part1(&riddle)?, part2(&riddle)?))
}

/// An operator, a number, and whether the number is the left operand.
type Step = (char, i64, bool);

/// A riddle that compares `target` with the result of doing `steps` to the human's number.
fn describe(steps: &[Step], target: i64) -> String {
    let name = |prefix: char, index: usize| -> String {
        let letters = index.to_string().into_bytes().into_iter().map(|digit| digit - b'0' + b'a');
        [prefix].into_iter().chain(letters.map(char::from)).collect()
    };
    let mut input = format!("humn: 1\ngoal: {target}\n");
    let mut last = "humn".to_owned();
    for (index, &(operator, number, is_left)) in steps.iter().enumerate() {
        let (step, leaf) = (name('s', index), name('n', index));
        let (left, right) = if is_left { (&leaf, &last) } else { (&last, &leaf) };
        input += &format!("{step}: {left} {operator} {right}\n{leaf}: {number}\n");
        last = step;
    }
    input + &format!("root: goal + {last}\n")
}

fn naive(steps: &[Step], human: i64) -> Option<i64> {
    steps.iter().try_fold(human, |value, &(operator, number, is_left)| {
        let (left, right) = if is_left { (number, value) } else { (value, number) };
        match operator {
            '+' => left.checked_add(right),
            '-' => left.checked_sub(right),
            '*' => left.checked_mul(right),
            _ => left.checked_div(right),
        }
    })
}

fn human(input: &str) -> Result<i64, usize> {
    parse(input).and_then(|riddle| part2(&riddle)).map_err(|error| error.line())
}

#[test]
fn solves_the_example() {
    assert_eq!(solve(&example(21)), Ok((444, 48)));
    assert_robust(&example(21), solve);
}

#[test]
fn prefers_exact_divisions() {
    assert_eq!(human(&describe(&[('/', 100, true)], 4)), Ok(25));
    assert_eq!(human(&describe(&[('-', 50, true), ('/', 10, false)], 3)), Ok(20));
    assert_eq!(human(&describe(&[('*', 7, false), ('/', 5, false)], 4)), Ok(3));
    assert_eq!(human(&describe(&[('*', 2, false)], 5)), Err(5));
}

#[test]
fn takes_a_deep_chain() {
    assert_eq!(solve(&describe(&[('+', 1, true); 50_000], 7)), Ok((50_008, -49_993)));
}

#[test]
fn solves_a_linear_equation_that_uses_the_human_twice() {
    let input = "root: a + b\na: humn * c\nb: d - e\ne: humn / c\nc: 3\nd: 40\nhumn: 1\n";
    assert_eq!(human(input), Ok(12));
    assert_eq!(human(&input.replace("humn * c", "humn * humn")), Err(1));
}

#[test]
fn a_linear_equation_is_solved_beyond_floating_point() {
    let input = "root: a + b\na: c + humn\nc: humn * d\nd: 2\nb: 900000000000000003\nhumn: 1\n";
    assert_eq!(human(input), Ok(300_000_000_000_000_001));
    assert_eq!(human(&input.replace("003", "004")), Err(1));
}

#[test]
fn rejects_faults_in_the_tree() {
    let line = |input: &str| solve(input).unwrap_err().line();
    assert_eq!(line("root: a + humn\na: humn * a\nhumn: 1"), 2);
    assert_eq!(line("humn: 1\nroot: a + humn"), 2);
    assert_eq!(line("root: 1\nhumn: 1\nhumn: 2"), 3);
    assert_eq!(line("humn: 1\nroot: 1"), 2);
    assert_eq!(line(&describe(&[('/', 0, false)], 1)), 3);
    assert_eq!(line(&describe(&[('*', 1 << 40, false); 2], 1)), 5);
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn finds_an_answer_whenever_there_is_one(
        steps in vec((select(vec!['+', '-', '*', '/']), -40..40_i64, any::<bool>()), 0..7),
        secret in -60..60_i64,
        miss in 0..2_i64,
    ) {
        let target = naive(&steps, secret).unwrap_or(0) + miss;
        match human(&describe(&steps, target)) {
            Ok(answer) => prop_assert_eq!(naive(&steps, answer), Some(target)),
            Err(_) => prop_assert!((-500..500).all(|guess| naive(&steps, guess) != Some(target))),
        }
    }
}
