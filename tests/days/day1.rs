use crate::support::{assert_robust, example, seeded};
use aoc_2022::day1::{parse, part1, part2};
use aoc_2022::error::Result;
use proptest::collection::vec;
use proptest::prelude::*;

fn solve(input: &str) -> Result<(u64, u64)> {
    parse(input).map(|podium| (part1(&podium), part2(&podium)))
}

#[test]
fn solves_the_example() {
    assert_eq!(solve(&example(1)), Ok((700, 1440)));
    assert_robust(&example(1), solve);
}

#[test]
fn crlf_separates_groups() {
    assert_eq!(solve("1\r\n2\r\n\r\n4\r\n\r\n5\r\n"), Ok((5, 12)));
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn agrees_with_sorting(elves in vec(vec(any::<u32>(), 1..5), 1..9)) {
        let group = |items: &Vec<u32>| items.iter().map(|item| format!("{item}\n")).collect();
        let input = elves.iter().map(group).collect::<Vec<String>>().join("\n");
        let mut totals: Vec<u64> =
            elves.iter().map(|items| items.iter().copied().map(u64::from).sum()).collect();
        totals.sort_unstable_by(|a, b| b.cmp(a));
        prop_assert_eq!(solve(&input), Ok((totals[0], totals.iter().take(3).sum())));
    }
}
