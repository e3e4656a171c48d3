use crate::support::{assert_robust, error_line, example, seeded};
use aoc_2022::day9::{parse, part1, part2};
use aoc_2022::error::Result;
use proptest::collection::vec;
use proptest::prelude::*;
use std::collections::HashSet;

fn solve(input: &str) -> Result<(usize, usize)> {
    parse(input).map(|motions| (part1(&motions), part2(&motions)))
}

#[test]
fn solves_the_example() {
    assert_eq!(solve(&example(9)), Ok((105, 58)));
    assert_robust(&example(9), solve);
}

#[test]
fn the_rope_may_travel_far_but_not_for_ever() {
    assert_eq!(solve("L 100000\nU 100000"), Ok((199_999, 199_983)));
    assert_eq!(error_line(solve("R 20000000\nL 1")), Some(2));
}

fn move_every_knot(motions: &[(usize, u32)], knots: usize) -> usize {
    let mut rope = vec![(0_i32, 0_i32); knots];
    let mut visited = HashSet::from([(0, 0)]);
    for &(direction, steps) in motions {
        let (dx, dy) = [(0, 1), (0, -1), (-1, 0), (1, 0)][direction];
        for _ in 0..steps {
            rope[0] = (rope[0].0 + dx, rope[0].1 + dy);
            for knot in 1..knots {
                let (x, y) = rope[knot];
                let (dx, dy) = (rope[knot - 1].0 - x, rope[knot - 1].1 - y);
                if dx.abs() > 1 || dy.abs() > 1 {
                    rope[knot] = (x + dx.signum(), y + dy.signum());
                }
            }
            visited.insert(rope[knots - 1]);
        }
    }
    visited.len()
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn agrees_with_moving_every_knot(motions in vec((0..4_usize, 0..25_u32), 1..80)) {
        let line =
            |&(way, steps): &(usize, u32)| format!("{} {steps}\n", ['U', 'D', 'L', 'R'][way]);
        let input: String = motions.iter().map(line).collect();
        let expected = (move_every_knot(&motions, 2), move_every_knot(&motions, 10));
        prop_assert_eq!(solve(&input), Ok(expected));
    }
}
