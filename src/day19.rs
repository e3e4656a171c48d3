//! Not Enough Minerals. A branch and bound search chooses the next robot to build, and skips the
//! minutes spent saving for it.
//!
//! Both of its cuts are sound. One robot is built each minute, so there is no use in mining more of
//! a mineral in a minute than any robot costs. And no plan beats an easier game, in which each kind
//! of robot has a factory and a copy of the minerals to itself: there, building at once is best.

use crate::error::Result;
use crate::scan::Scanner;
use aoc_runner_derive::{aoc, aoc_generator};

/// What each robot costs.
pub struct Blueprint {
    id: u32,
    /// The price in ore of each kind of robot.
    ore: [i32; 4],
    clay_for_obsidian: i32,
    obsidian_for_geode: i32,
}

const ORE: usize = 0;
const CLAY: usize = 1;
const OBSIDIAN: usize = 2;
const GEODE: usize = 3;

/// Reads blueprints, each on one line or wrapped between its sentences.
#[aoc_generator(day19)]
pub fn parse(input: &str) -> Result<Vec<Blueprint>> {
    let mut scanner = Scanner::new(input);
    let mut blueprints = Vec::new();
    while blueprints.is_empty() || !scanner.is_done() {
        scanner.literal("Blueprint ")?;
        let id = scanner.unsigned()?;
        scanner.literal(":")?;
        let mut price = |before: &str, after: &str| -> Result<i32> {
            scanner.take_while(|byte| byte.is_ascii_whitespace());
            scanner.literal(before)?;
            let price = scanner.unsigned::<u16>()?;
            scanner.literal(after)?;
            Ok(price.into())
        };
        let mut ore = [0; 4];
        ore[ORE] = price("Each ore robot costs ", " ore.")?;
        ore[CLAY] = price("Each clay robot costs ", " ore.")?;
        ore[OBSIDIAN] = price("Each obsidian robot costs ", " ore")?;
        let clay_for_obsidian = price("and ", " clay.")?;
        ore[GEODE] = price("Each geode robot costs ", " ore")?;
        let obsidian_for_geode = price("and ", " obsidian.")?;
        blueprints.push(Blueprint { id, ore, clay_for_obsidian, obsidian_for_geode });
        scanner.end_line()?;
        while scanner.eat_line_end() {}
    }
    Ok(blueprints)
}

/// The sum of each blueprint's number times its geodes in 24 minutes.
#[aoc(day19, part1)]
pub fn part1(blueprints: &[Blueprint]) -> u128 {
    let quality =
        |blueprint: &Blueprint| u128::from(blueprint.id) * u128::from(most_geodes(blueprint, 24));
    blueprints.iter().map(quality).sum()
}

/// The product of the geodes in 32 minutes, for the first three blueprints.
#[aoc(day19, part2)]
pub fn part2(blueprints: &[Blueprint]) -> u32 {
    // Each factor is below 32 * 32 / 2.
    blueprints.iter().take(3).map(|blueprint| most_geodes(blueprint, 32)).product()
}

/// The start of a minute.
#[derive(Clone, Copy)]
struct State {
    minutes_left: i32,
    /// Ore, clay and obsidian.
    stock: [i32; 3],
    robots: [i32; 3],
    /// All that the geode robots so far will have cracked when the time is up.
    geodes: i32,
}

fn most_geodes(blueprint: &Blueprint, minutes_left: i32) -> u32 {
    let mut best = 0;
    let start = State { minutes_left, stock: [0; 3], robots: [1, 0, 0], geodes: 0 };
    search(blueprint, start, &mut best);
    best.unsigned_abs()
}

fn search(blueprint: &Blueprint, state: State, best: &mut i32) {
    *best = state.geodes.max(*best);
    for robot in [GEODE, OBSIDIAN, CLAY, ORE] {
        if blueprint.has_use_for(robot, &state)
            && let Some(next) = state.build(robot, blueprint.price(robot))
            && blueprint.ceiling(&next) > *best
        {
            search(blueprint, next, best);
        }
    }
}

impl State {
    /// Saves for a robot and builds it, if that leaves it time to work.
    #[inline]
    fn build(mut self, robot: usize, price: [i32; 3]) -> Option<Self> {
        let mut wait = 0;
        for ((price, stock), robots) in price.into_iter().zip(self.stock).zip(self.robots) {
            if price > stock {
                wait = wait.max((price - stock + robots - 1).checked_div(robots)?);
            }
        }
        self.minutes_left -= wait + 1;
        for (mineral, stock) in self.stock.iter_mut().enumerate() {
            *stock += self.robots[mineral] * (wait + 1) - price[mineral];
        }
        match robot {
            GEODE => self.geodes += self.minutes_left,
            _ => self.robots[robot] += 1,
        }
        (self.minutes_left > 0).then_some(self)
    }
}

impl Blueprint {
    #[inline]
    fn price(&self, robot: usize) -> [i32; 3] {
        match robot {
            OBSIDIAN => [self.ore[robot], self.clay_for_obsidian, 0],
            GEODE => [self.ore[robot], 0, self.obsidian_for_geode],
            _ => [self.ore[robot], 0, 0],
        }
    }

    /// Whether the robot's mineral could run short, if the most were spent in every minute left.
    #[inline]
    fn has_use_for(&self, robot: usize, state: &State) -> bool {
        let most_spent = match robot {
            ORE => self.ore[CLAY].max(self.ore[OBSIDIAN]).max(self.ore[GEODE]),
            CLAY => self.clay_for_obsidian,
            OBSIDIAN => self.obsidian_for_geode,
            _ => return true,
        };
        let shortfall = (most_spent - state.robots[robot]) * state.minutes_left;
        state.stock[robot] < shortfall + state.robots[robot] && state.robots[robot] < most_spent
    }

    /// The geodes in the easier game.
    fn ceiling(&self, state: &State) -> i32 {
        let State { stock: [ore, mut clay, mut obsidian], mut robots, mut geodes, .. } = *state;
        let mut ore = [ore; 4];
        for minutes_left in (1..state.minutes_left).rev() {
            let mut builds =
                [ORE, CLAY, OBSIDIAN, GEODE].map(|robot| ore[robot] >= self.ore[robot]);
            builds[OBSIDIAN] &= clay >= self.clay_for_obsidian;
            builds[GEODE] &= obsidian >= self.obsidian_for_geode;
            let built = builds.map(i32::from);
            for (robot, ore) in ore.iter_mut().enumerate() {
                *ore += robots[ORE] - built[robot] * self.ore[robot];
            }
            clay += robots[CLAY] - built[OBSIDIAN] * self.clay_for_obsidian;
            obsidian += robots[OBSIDIAN] - built[GEODE] * self.obsidian_for_geode;
            robots = [ORE, CLAY, OBSIDIAN].map(|robot| robots[robot] + built[robot]);
            geodes += built[GEODE] * minutes_left;
        }
        geodes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::{RngAlgorithm, TestRng};

    /// Tries every order of robots, each built as soon as it can be paid for.
    fn naive(prices: &[[i32; 4]; 4], minutes: i32, stock: [i32; 4], robots: [i32; 4]) -> i32 {
        let mut best = stock[3] + robots[3] * minutes;
        for (robot, price) in prices.iter().enumerate() {
            let can_pay = |wait: &i32| (0..4).all(|i| stock[i] + robots[i] * wait >= price[i]);
            if let Some(wait) = (0..minutes.saturating_sub(1)).find(can_pay) {
                let stock = std::array::from_fn(|i| stock[i] + robots[i] * (wait + 1) - price[i]);
                let robots = std::array::from_fn(|i| robots[i] + i32::from(i == robot));
                best = best.max(naive(prices, minutes - wait - 1, stock, robots));
            }
        }
        best
    }

    /// Low prices and few minutes keep the number of orders within the twin's reach.
    #[test]
    fn agrees_with_trying_every_order() {
        let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
        for _ in 0..300 {
            let [a, b, c, d, e, f] = [(); 6].map(|()| (random.next_u32() % 5) as i32);
            let minutes = 7 + a.min(b) + (a + b + c + d + e + f) / 5;
            let blueprint =
                Blueprint { id: 1, ore: [a, b, c, e], clay_for_obsidian: d, obsidian_for_geode: f };
            let prices = [[a, 0, 0, 0], [b, 0, 0, 0], [c, d, 0, 0], [e, 0, f, 0]];
            let expected = naive(&prices, minutes, [0; 4], [1, 0, 0, 0]).unsigned_abs();
            assert_eq!(most_geodes(&blueprint, minutes), expected, "{prices:?}");
        }
    }
}
