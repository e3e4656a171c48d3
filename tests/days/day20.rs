use crate::support::{assert_robust, example, seeded};
use aoc_2022::day20::{parse, part1, part2};
use aoc_2022::error::Result;
use proptest::collection::vec;
use proptest::prelude::*;
use std::collections::VecDeque;

fn solve(input: &str) -> Result<(i64, i64)> {
    parse(input).map(|file| (part1(&file), part2(&file)))
}

/// Turns the circle until the number is in front, and then past the others.
fn naive(numbers: &[i32], key: i64, rounds: usize) -> i64 {
    let mut circle = VecDeque::from_iter(numbers.iter().map(|&n| i64::from(n) * key).enumerate());
    for id in (0..rounds).flat_map(|_| 0..numbers.len()) {
        circle.rotate_left(circle.iter().position(|entry| entry.0 == id).unwrap());
        let entry = circle.pop_front().unwrap();
        circle.rotate_left(entry.1.rem_euclid(circle.len().max(1) as i64) as usize);
        circle.push_front(entry);
    }
    let from_zero = circle.iter().map(|entry| entry.1).cycle().skip_while(|&value| value != 0);
    from_zero.step_by(1000).take(4).sum()
}

#[test]
fn solves_the_example() {
    assert_eq!(solve(&example(20)), Ok((-11, 16_231_783_060)));
    assert_robust(&example(20), solve);
}

#[test]
fn needs_exactly_one_zero() {
    assert_eq!(solve("0"), Ok((0, 0)));
    assert_eq!(solve("4\n5\n6\n").unwrap_err().line(), 3);
    assert_eq!(solve("0\n0\n6\n").unwrap_err().line(), 2);
}

#[test]
fn mixes_lists_of_several_blocks() {
    for length in [78, 79, 80, 158, 700] {
        // Scattered, and then with every number landing in one place, which fills its block.
        let spreads: [fn(i32) -> i32; 2] = [|id| id * id * 7 - id * 1000, |id| -id];
        for numbers in spreads.map(|spread| Vec::from_iter((0..length).map(spread))) {
            let input: String = numbers.iter().map(|number| format!("{number}\n")).collect();
            assert_eq!(
                solve(&input),
                Ok((naive(&numbers, 1, 1), naive(&numbers, 811_589_153, 10)))
            );
        }
    }
}

/// The longest list for the AVX2 kernel, and the shortest that any processor mixes without it.
#[test]
fn mixes_lists_around_the_usual_length() {
    for length in [5056, 5057] {
        let spreads: [fn(i32) -> i32; 2] = [|id| id * id * 7 - id * 1000, |id| -id];
        for numbers in spreads.map(|spread| Vec::from_iter((0..length).map(spread))) {
            let input: String = numbers.iter().map(|number| format!("{number}\n")).collect();
            assert_eq!(part1(&parse(&input).unwrap()), naive(&numbers, 1, 1));
        }
    }
}

#[test]
fn mixes_a_list_too_long_for_16_bits() {
    let numbers = Vec::from_iter((0..33_000).map(|id| if id == 0 { 0 } else { -1 - id % 9 }));
    let input: String = numbers.iter().map(|number| format!("{number}\n")).collect();
    assert_eq!(part1(&parse(&input).unwrap()), naive(&numbers, 1, 1));
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn agrees_with_turning_a_circle(
        mut numbers in vec(prop_oneof![-9..0, 1..9, i32::MIN..0, Just(i32::MAX)], 0..80),
        zero in 0..80_usize,
    ) {
        numbers.insert(zero % (numbers.len() + 1), 0);
        let input: String = numbers.iter().map(|number| format!("{number}\n")).collect();
        let expected = (naive(&numbers, 1, 1), naive(&numbers, 811_589_153, 10));
        prop_assert_eq!(solve(&input), Ok(expected));
    }
}
