//! Not Enough Minerals. A branch and bound search chooses the next robot to build, and skips the
//! minutes spent saving for it.
//!
//! Both of its cuts are sound. One robot is built each minute, so there is no use in mining more of
//! a mineral in a minute than any robot costs. And no plan beats an easier game, in which ore is
//! free and each kind of robot has its own factory: there, building at once is best.

use crate::error::Result;
use crate::scan::Scanner;
use aoc_runner_derive::{aoc, aoc_generator};

/// What each robot costs.
pub struct Blueprint {
    id: u32,
    /// The price in ore of each kind of robot.
    ore: [i16; 4],
    clay_for_obsidian: i16,
    obsidian_for_geode: i16,
}

const ORE: usize = 0;
const CLAY: usize = 1;
const OBSIDIAN: usize = 2;
const GEODE: usize = 3;

/// More than the 1 + 2 + ... + 32 that can ever be mined. Higher prices are lowered to this, which
/// changes nothing and keeps all the arithmetic within 16 bits.
const UNAFFORDABLE: u64 = 32 * 33 / 2 + 1;

/// Reads blueprints, each on one line or wrapped between its sentences.
#[aoc_generator(day19)]
pub fn parse(input: &str) -> Result<Vec<Blueprint>> {
    let mut scanner = Scanner::new(input);
    let mut blueprints = Vec::new();
    while blueprints.is_empty() || !scanner.is_done() {
        scanner.literal("Blueprint ")?;
        let id = scanner.unsigned()?;
        scanner.literal(":")?;
        let mut price = |before: &str, after: &str| -> Result<i16> {
            scanner.take_while(|byte| byte.is_ascii_whitespace());
            scanner.literal(before)?;
            let price = scanner.unsigned::<u64>()?;
            scanner.literal(after)?;
            Ok(price.min(UNAFFORDABLE) as i16)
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

/// The start of a minute. The default is a dead end, with no time and no geodes.
#[derive(Clone, Copy, Default)]
struct State {
    minutes_left: i16,
    /// Ore, clay and obsidian.
    stock: [i16; 3],
    robots: [i16; 3],
    /// All that the geode robots so far will have cracked when the time is up.
    geodes: i16,
}

fn most_geodes(blueprint: &Blueprint, minutes_left: i16) -> u32 {
    let mut best = 0;
    let start = State { minutes_left, stock: [0; 3], robots: [1, 0, 0], geodes: 0 };
    search(blueprint, start, &mut best);
    best.unsigned_abs().into()
}

fn search(blueprint: &Blueprint, state: State, best: &mut i16) {
    *best = state.geodes.max(*best);
    // Good plans build their ore robots early, and a good record cuts the other plans short.
    let choices = [
        blueprint.build(ORE, state).unwrap_or_default(),
        blueprint.build(GEODE, state).unwrap_or_default(),
        blueprint.build(OBSIDIAN, state).unwrap_or_default(),
        blueprint.build(CLAY, state).unwrap_or_default(),
    ];
    for (&choice, ceiling) in choices.iter().zip(blueprint.ceilings(&choices)) {
        if ceiling > *best {
            search(blueprint, choice, best);
        }
    }
}

impl Blueprint {
    /// Saves for a robot and builds it, if it can still make a difference.
    #[inline(always)]
    fn build(&self, robot: usize, mut state: State) -> Option<State> {
        if robot != GEODE && self.has_enough(robot, &state) {
            return None;
        }
        let price = match robot {
            OBSIDIAN => [self.ore[robot], self.clay_for_obsidian, 0],
            GEODE => [self.ore[robot], 0, self.obsidian_for_geode],
            _ => [self.ore[robot], 0, 0],
        };
        let mut wait = 0;
        for ((price, stock), robots) in price.into_iter().zip(state.stock).zip(state.robots) {
            if price > stock {
                wait = wait.max((price - stock + robots - 1).checked_div(robots)?);
            }
        }
        state.minutes_left -= wait + 1;
        if state.minutes_left <= 0 {
            return None;
        }
        for (mineral, stock) in state.stock.iter_mut().enumerate() {
            *stock += state.robots[mineral] * (wait + 1) - price[mineral];
        }
        match robot {
            GEODE => state.geodes += state.minutes_left,
            _ => state.robots[robot] += 1,
        }
        Some(state)
    }

    /// Whether a mineral lasts even if the most is spent in every minute left.
    #[inline]
    fn has_enough(&self, mineral: usize, state: &State) -> bool {
        let most_spent = match mineral {
            ORE => self.ore[CLAY].max(self.ore[OBSIDIAN]).max(self.ore[GEODE]),
            CLAY => self.clay_for_obsidian,
            _ => self.obsidian_for_geode,
        };
        let (stock, robots) = (state.stock[mineral], state.robots[mineral]);
        // What is mined in the last minute comes too late to be spent.
        robots >= most_spent
            || stock + robots * (state.minutes_left - 1) >= most_spent * state.minutes_left
    }

    /// The geodes in the easier game. The games are played side by side, and each twice: the
    /// compiler makes vector code of this only if they fill a 128-bit register.
    #[inline(never)]
    fn ceilings(&self, states: &[State; 4]) -> [i16; 8] {
        let games: [&State; 8] = std::array::from_fn(|game| &states[game % states.len()]);
        let mut minutes_left = games.map(|state| state.minutes_left);
        let mut clay = games.map(|state| state.stock[CLAY]);
        let mut clay_robots = games.map(|state| state.robots[CLAY]);
        let mut obsidian = games.map(|state| state.stock[OBSIDIAN]);
        let mut obsidian_robots = games.map(|state| state.robots[OBSIDIAN]);
        let mut geodes = games.map(|state| state.geodes);
        for _ in 1..minutes_left.into_iter().fold(0, i16::max) {
            for game in 0..games.len() {
                minutes_left[game] = (minutes_left[game] - 1).max(0);
                // All ones if the robot is built, and otherwise zero.
                let for_geode = -i16::from(obsidian[game] >= self.obsidian_for_geode);
                let for_obsidian = -i16::from(clay[game] >= self.clay_for_obsidian);
                geodes[game] += for_geode & minutes_left[game];
                obsidian[game] += obsidian_robots[game] - (for_geode & self.obsidian_for_geode);
                obsidian_robots[game] += for_obsidian & 1;
                clay[game] += clay_robots[game] - (for_obsidian & self.clay_for_obsidian);
                clay_robots[game] += 1;
            }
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
    fn naive(prices: &[[i16; 4]; 4], minutes: i16, stock: [i16; 4], robots: [i16; 4]) -> i16 {
        let mut best = stock[3] + robots[3] * minutes;
        for (robot, price) in prices.iter().enumerate() {
            let can_pay = |wait: &i16| (0..4).all(|i| stock[i] + robots[i] * wait >= price[i]);
            if let Some(wait) = (0..minutes.saturating_sub(1)).find(can_pay) {
                let stock = std::array::from_fn(|i| stock[i] + robots[i] * (wait + 1) - price[i]);
                let robots = std::array::from_fn(|i| robots[i] + i16::from(i == robot));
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
            let [a, b, c, d, e, f] = [(); 6].map(|()| (random.next_u32() % 5) as i16);
            let minutes = 7 + a.min(b) + (a + b + c + d + e + f) / 5;
            let blueprint =
                Blueprint { id: 1, ore: [a, b, c, e], clay_for_obsidian: d, obsidian_for_geode: f };
            let prices = [[a, 0, 0, 0], [b, 0, 0, 0], [c, d, 0, 0], [e, 0, f, 0]];
            let expected = naive(&prices, minutes, [0; 4], [1, 0, 0, 0]).unsigned_abs();
            assert_eq!(most_geodes(&blueprint, minutes), expected.into(), "{prices:?}");
        }
    }
}
