use crate::support::{assert_robust, error_line, example, seeded};
use aoc_2022::day8::{parse, part1, part2};
use aoc_2022::error::Result;
use proptest::collection::vec;
use proptest::prelude::*;

fn solve(input: &str) -> Result<(usize, u128)> {
    parse(input).map(|forest| (part1(&forest), part2(&forest)))
}

#[test]
fn solves_the_example() {
    assert_eq!(solve(&example(8)), Ok((40, 72)));
    assert_robust(&example(8), solve);
}

#[test]
fn rows_have_equal_lengths() {
    assert_eq!(error_line(solve("123\n45\n678")), Some(2));
    assert_eq!(error_line(solve("123\n456\n7890")), Some(3));
}

#[test]
fn views_may_be_long() {
    let flat = format!("{}\n", "0".repeat(601)).repeat(300);
    let input = format!("{flat}{0}1{0}\n{flat}", "0".repeat(300));
    assert_eq!(solve(&input), Ok((4 * 600 + 1, 300_u128.pow(4))));
}

fn look_from_every_tree(rows: &[Vec<u8>]) -> (usize, u128) {
    let (mut visible, mut best) = (0, 0);
    for (y, row) in rows.iter().enumerate() {
        for (x, &tree) in row.iter().enumerate() {
            let column: Vec<u8> = rows.iter().map(|row| row[x]).collect();
            let reversed = |trees: &[u8]| trees.iter().rev().copied().collect::<Vec<_>>();
            let lines =
                [&reversed(&row[..x]), &row[x + 1..], &reversed(&column[..y]), &column[y + 1..]];
            let lower = |line: &[u8]| line.iter().take_while(|&&other| other < tree).count();
            visible += usize::from(lines.iter().any(|line| lower(line) == line.len()));
            best = lines
                .iter()
                .map(|line| line.len().min(lower(line) + 1))
                .product::<usize>()
                .max(best);
        }
    }
    (visible, best as u128)
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn agrees_with_looking_from_every_tree(
        rows in (1..40_usize).prop_flat_map(|width| vec(vec(b'0'..=b'9', width), 1..20))
    ) {
        let input = String::from_utf8(rows.join(&b'\n')).unwrap();
        prop_assert_eq!(solve(&input), Ok(look_from_every_tree(&rows)));
    }
}
