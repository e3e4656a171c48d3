use crate::support::{assert_robust, error_line, example, seeded};
use aoc_2022::day14::{parse, part1, part2};
use aoc_2022::error::Result;
use proptest::collection::vec;
use proptest::prelude::*;
use std::collections::HashSet;

fn solve(input: &str) -> Result<(usize, usize)> {
    parse(input).map(|cave| (part1(&cave), part2(&cave)))
}

#[test]
fn solves_the_example() {
    assert_eq!(solve(&example(14)), Ok((25, 79)));
    assert_robust(&example(14), solve);
}

#[test]
fn walls_are_straight_and_not_too_deep() {
    for path in ["1,1 -> 2,2", "1,1", "1,1 -> 1,10001", "1,1 -> 1,2 ->"] {
        assert_eq!(error_line(solve(&format!("1,1 -> 1,2\n{path}"))), Some(2), "{path}");
    }
}

#[test]
fn a_wall_may_be_wider_than_the_sand_can_spread() {
    assert_eq!(solve("0,100 -> 4000000000,100"), Ok((100 * 100, 100 * 100)));
}

#[test]
fn sand_may_spread_to_negative_columns() {
    assert_eq!(solve("9000,998 -> 9001,998"), Ok((0, 1000 * 1000)));
}

fn drop_every_grain(mut blocked: HashSet<(i32, i32)>, has_floor: bool) -> usize {
    let rock = blocked.len();
    let last_row = blocked.iter().map(|&(_, y)| y).max().unwrap() + 1;
    while !blocked.contains(&(500, 0)) {
        let (mut x, mut y) = (500, 0);
        while y < last_row
            && let Some(next) =
                [x, x - 1, x + 1].into_iter().find(|&x| !blocked.contains(&(x, y + 1)))
        {
            (x, y) = (next, y + 1);
        }
        if y == last_row && !has_floor {
            break;
        }
        blocked.insert((x, y));
    }
    blocked.len() - rock
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn agrees_with_dropping_every_grain(
        walls in vec((480..520_i32, 0..45, -20..20, any::<bool>()), 1..20)
    ) {
        let (mut input, mut rock) = (String::new(), HashSet::new());
        for (x, y, length, is_level) in walls {
            let (x2, y2) =
                if is_level { (x + length, y) } else { (x, i32::max(0, y + length / 3)) };
            input += &format!("{x},{y} -> {x2},{y2}\n");
            for column in x.min(x2)..=x.max(x2) {
                rock.extend((y.min(y2)..=y.max(y2)).map(|row| (column, row)));
            }
        }
        let expected = (drop_every_grain(rock.clone(), false), drop_every_grain(rock, true));
        prop_assert_eq!(solve(&input), Ok(expected));
    }
}
