use crate::support::{assert_robust, example};
use aoc_2022::day19::{parse, part1, part2};
use aoc_2022::error::Result;

fn solve(input: &str) -> Result<(u128, u32)> {
    parse(input).map(|blueprints| (part1(&blueprints), part2(&blueprints)))
}

fn describe(id: u32, [a, b, c, d, e, f]: [u32; 6]) -> String {
    format!(
        "Blueprint {id}: Each ore robot costs {a} ore. Each clay robot costs {b} ore. \
         Each obsidian robot costs {c} ore and {d} clay. \
         Each geode robot costs {e} ore and {f} obsidian.\n"
    )
}

#[test]
fn solves_the_example() {
    assert_eq!(solve(&example(19)), Ok((43, 6142)));
    assert_robust(&example(19), solve);
}

#[test]
fn a_blueprint_may_wrap() {
    let wrapped = example(19).replace('\n', "\n\n").replace(" Each", "\n  Each");
    assert_eq!(solve(&wrapped), solve(&example(19)));
    assert_eq!(solve(&wrapped.replace('\n', "\r\n")), solve(&example(19)));
}

#[test]
fn takes_extreme_prices() {
    // A free geode robot every minute cracks 23 + 22 + ... + 1 geodes, or 31 + 30 + ... + 1.
    assert_eq!(solve(&describe(7, [0; 6])), Ok((7 * 276, 496)));
    assert_eq!(solve(&describe(1, [0; 6]).repeat(4)), Ok((4 * 276, 496 * 496 * 496)));
    assert_eq!(solve(&describe(1, [65535; 6])), Ok((0, 0)));
}
