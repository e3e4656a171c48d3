use crate::support::{assert_robust, error_line, example, seeded};
use aoc_2022::day6::{parse, part1, part2};
use aoc_2022::error::Result;
use proptest::prelude::*;
use std::collections::HashSet;

fn solve(input: &str) -> Result<(usize, usize)> {
    parse(input).and_then(|signal| Ok((part1(&signal)?, part2(&signal)?)))
}

#[test]
fn solves_the_example() {
    assert_eq!(solve(&example(6)), Ok((10, 34)));
    assert_robust(&example(6), solve);
}

#[test]
fn a_marker_may_fill_the_signal_but_not_be_missing() {
    assert_eq!(solve("abcdefghijklmn"), Ok((4, 14)));
    assert_eq!(error_line(solve("abcdefghijklm")), Some(1));
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn agrees_with_trying_every_window(input in "[a-c]{1,20}[a-z]{0,200}") {
        let naive = |length| {
            let is_marker = |window: &[u8]| window.iter().collect::<HashSet<_>>().len() == length;
            input.as_bytes().windows(length).position(is_marker).map(|start| start + length)
        };
        let signal = parse(&input).unwrap();
        prop_assert_eq!((part1(&signal).ok(), part2(&signal).ok()), (naive(4), naive(14)));
    }
}
