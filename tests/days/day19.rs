use crate::support::{assert_robust, example};
use aoc_2022::day19::{parse, part1, part2};
use aoc_2022::error::Result;
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};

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

/// The answers agree with those of a plain depth-first branch and bound.
#[test]
fn takes_prices_that_need_more_plans_than_can_wait() {
    let prices = [[3, 9, 0, 14, 6, 12], [5, 5, 7, 19, 9, 0], [4, 1, 0, 12, 6, 11]];
    let input: String = (1..).zip(prices).map(|(id, prices)| describe(id, prices)).collect();
    assert_eq!(solve(&input), Ok((116, 78_440)));
}

/// Tries every order of robots, each built as soon as it can be paid for.
fn naive(prices: &[[u32; 4]; 4], minutes: u32, stock: [u32; 4], robots: [u32; 4]) -> u32 {
    let mut best = stock[3] + robots[3] * minutes;
    for (robot, price) in prices.iter().enumerate() {
        let can_pay = |wait: &u32| (0..4).all(|i| stock[i] + robots[i] * wait >= price[i]);
        if let Some(wait) = (0..minutes.saturating_sub(1)).find(can_pay) {
            let stock = std::array::from_fn(|i| stock[i] + robots[i] * (wait + 1) - price[i]);
            let robots = std::array::from_fn(|i| robots[i] + u32::from(i == robot));
            best = best.max(naive(prices, minutes - wait - 1, stock, robots));
        }
    }
    best
}

/// Dear robots for ore and clay keep the number of orders within the twin's reach.
#[test]
fn agrees_with_trying_every_order() {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let (mut with_geodes, mut all, mut quality) = (0, String::new(), 0);
    for id in 1..=40 {
        let [a, b, c, d, e, f] = [5, 3, 2, 1, 2, 0].map(|least| least + random.next_u32() % 6);
        let prices = [[a, 0, 0, 0], [b, 0, 0, 0], [c, d, 0, 0], [e, 0, f, 0]];
        let expected = naive(&prices, 24, [0; 4], [1, 0, 0, 0]);
        assert_eq!(
            part1(&parse(&describe(1, [a, b, c, d, e, f])).unwrap()),
            expected.into(),
            "{prices:?}"
        );
        all += &describe(id, [a, b, c, d, e, f]);
        quality += u128::from(id * expected);
        with_geodes += usize::from(expected > 0);
    }
    assert!(with_geodes > 25);
    // Searches that share their lanes must not disturb each other.
    assert_eq!(part1(&parse(&all).unwrap()), quality);
}
