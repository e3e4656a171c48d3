//! Not Enough Minerals. A plan is an order of robots, each built as soon as it can be paid for.
//!
//! 1. Every plan has a ceiling: the geodes that it would reach in an easier game, where ore is free
//!    and each kind of robot has its own factory. There, building at once is best.
//! 2. The plans with the highest ceiling go on first, with each kind of robot. A kind is left out
//!    once its mineral lasts even if the most is spent in every minute that is left.
//! 3. The search ends when no ceiling lies above the best plan. If one has 9 geodes, and those that
//!    wait have ceilings of 9, 8 and 5, the answer is 9.
//!
//! One search seldom has more than a plan or two at its highest ceiling. So all the blueprints are
//! searched at once, and share the lanes of the vectors.

use crate::cpu::vectorised;
use crate::error::Result;
use crate::scan::Scanner;
use aoc_runner_derive::{aoc, aoc_generator};
use std::array::from_fn;

/// What each robot costs.
pub struct Blueprint {
    id: u32,
    ore: [i16; ROBOTS],
    /// The highest price in the mineral that each robot mines. Only one robot costs clay and one
    /// obsidian, so these are their prices. Geodes have no stock, and never reach the 1.
    most_spent: [i16; ROBOTS],
}

const ROBOTS: usize = 4;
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
    Scanner::new(input).lines(|scanner| {
        scanner.literal("Blueprint ")?;
        let id = scanner.unsigned()?;
        scanner.literal(":")?;
        let ore = price(scanner, "Each ore robot costs ", " ore.")?;
        let clay = price(scanner, "Each clay robot costs ", " ore.")?;
        let obsidian = price(scanner, "Each obsidian robot costs ", " ore")?;
        let in_clay = price(scanner, "and ", " clay.")?;
        let geode = price(scanner, "Each geode robot costs ", " ore")?;
        let in_obsidian = price(scanner, "and ", " obsidian.")?;
        let most_spent = [clay.max(obsidian).max(geode), in_clay, in_obsidian, 1];
        Ok(Blueprint { id, ore: [ore, clay, obsidian, geode], most_spent })
    })
}

/// Inlined, so that the words are compared as constants.
#[inline(always)]
fn price(scanner: &mut Scanner, before: &str, after: &str) -> Result<i16> {
    scanner.skip_space();
    scanner.literal(before)?;
    let price = scanner.unsigned::<u64>()?;
    scanner.literal(after)?;
    Ok(price.min(UNAFFORDABLE) as i16)
}

/// The sum of each blueprint's number times its geodes in 24 minutes.
#[aoc(day19, part1)]
pub fn part1(blueprints: &[Blueprint]) -> u128 {
    // A real input is one group. More at once would only need more memory.
    let geodes = blueprints.chunks(32).flat_map(|group| most_geodes(group, 24));
    blueprints.iter().zip(geodes).map(|(print, n)| u128::from(print.id) * u128::from(n)).sum()
}

/// The product of the geodes in 32 minutes, for the first three blueprints.
#[aoc(day19, part2)]
pub fn part2(blueprints: &[Blueprint]) -> u32 {
    // Each factor is below `CEILINGS`.
    most_geodes(&blueprints[..blueprints.len().min(3)], 32).into_iter().product()
}

/// Four plans go on at a time, and their four choices each fill a 256-bit vector.
const PARENTS: usize = 4;
const LANES: usize = PARENTS * ROBOTS;
type Lanes = [i16; LANES];
/// The plans that go on in one turn, shared among the searches that are not over. Fewer leave lanes
/// empty, and more include some that a better plan is about to rule out.
const TURN: usize = 3 * PARENTS;
/// More than the 1 + 2 + ... + 31 geodes that are possible. As a power of two, it spares checks.
const CEILINGS: usize = 512;
/// The plan in which nothing has happened yet.
const START: usize = 1;
/// For each robot, a mask of the lanes that build it.
const BUILDS: [[[i16; ROBOTS]; PARENTS]; ROBOTS] =
    [[[-1, 0, 0, 0]; _], [[0, -1, 0, 0]; _], [[0, 0, -1, 0]; _], [[0, 0, 0, -1]; _]];

/// A plan in each lane, at the start of a minute. One without minutes left is a dead end.
#[derive(Clone, Copy, Default)]
struct Plans {
    minutes_left: Lanes,
    /// Ore, clay and obsidian.
    stock: [Lanes; 3],
    robots: [Lanes; 3],
    /// All that the geode robots so far will have cracked when the time is up.
    geodes: Lanes,
}

struct Search<'a> {
    blueprint: &'a Blueprint,
    best: usize,
    /// No plan that waits has a higher one.
    ceiling: usize,
    /// A linked stack of waiting plans for each ceiling. Plan 0, a dead end, lies under them all.
    tops: [u16; CEILINGS],
}

/// The number of a search, and that of a plan. Plan `n` is lane `n % LANES` of entry `n / LANES`.
type Parents = [(usize, usize); PARENTS];

fn most_geodes(blueprints: &[Blueprint], minutes: i16) -> Vec<u32> {
    // The plans, and the number of the plan under each. Real inputs need a few hundred entries.
    let (mut pool, mut under) = (Vec::with_capacity(400), Vec::with_capacity(400));
    pool.push(Plans::default());
    under.push([0; LANES]);
    (pool[0].minutes_left[START], pool[0].robots[ORE][START]) = (minutes, 1);
    let search = |blueprint| Search { blueprint, best: 0, ceiling: 0, tops: [0; _] };
    let mut searches = Vec::from_iter(blueprints.iter().map(search));
    let mut busy = Vec::from_iter(0..searches.len());
    let mut chosen = Vec::from_iter(busy.iter().map(|&number| (number, START)));
    vectorised!(while !busy.is_empty() {
        chosen.resize(chosen.len().next_multiple_of(PARENTS), (0, 0));
        for parents in chosen.as_chunks().0 {
            let Ok(first) = u16::try_from(pool.len() * LANES) else {
                dive(&mut searches, &mut pool, parents);
                continue;
            };
            let (ceilings, mut links) = (branch(&mut searches, &mut pool, parents), [0; LANES]);
            for (own, &(number, plan)) in (0..).step_by(ROBOTS).zip(parents) {
                let Search { ceiling, tops, .. } = &mut searches[number];
                for lane in own..own + ROBOTS {
                    let level = ceilings[lane] as usize % CEILINGS;
                    links[lane] = std::mem::replace(&mut tops[level], first + lane as u16);
                }
                // After the start, no plan has a higher ceiling than its parent.
                if plan == START {
                    *ceiling = ceilings[own..][..ROBOTS].iter().fold(0, |a, &b| a.max(b as usize));
                }
            }
            under.push(links);
        }
        chosen.clear();
        let share = TURN.div_ceil(busy.len());
        for &number in &busy {
            let Search { best, ceiling, tops, .. } = &mut searches[number];
            while *ceiling > *best && tops[*ceiling % CEILINGS] == 0 {
                *ceiling -= 1;
            }
            let (best, mut level, mut left) = (*best, *ceiling, share);
            while level > best && left > 0 {
                let plan = usize::from(tops[level % CEILINGS]);
                if plan == 0 {
                    level -= 1;
                    continue;
                }
                chosen.push((number, plan));
                (tops[level % CEILINGS], left) = (under.as_flattened()[plan], left - 1);
            }
        }
        busy.retain(|&number| searches[number].ceiling > searches[number].best);
    });
    searches.iter().map(|search| search.best as u32).collect()
}

/// Adds the plans that build each robot after each of the `parents`, and returns their ceilings.
#[inline(always)]
fn branch(searches: &mut [Search], pool: &mut Vec<Plans>, parents: &Parents) -> Lanes {
    let (mut plans, mut prices) = (Plans::default(), [[0; LANES]; 4]);
    for (parent, &(number, plan)) in parents.iter().enumerate() {
        let (from, lane) = (&pool[plan / LANES], plan % LANES);
        let Blueprint { ore, most_spent, .. } = searches[number].blueprint;
        let own = || parent * ROBOTS..(parent + 1) * ROBOTS;
        plans.minutes_left[own()].fill(from.minutes_left[lane]);
        plans.geodes[own()].fill(from.geodes[lane]);
        for m in ORE..GEODE {
            plans.stock[m][own()].fill(from.stock[m][lane]);
            plans.robots[m][own()].fill(from.robots[m][lane]);
            prices[m][own()].fill(most_spent[m]);
        }
        prices[ORE][own()].copy_from_slice(ore);
        prices[3][own()].copy_from_slice(most_spent);
    }
    let plans = plans.build(&prices);
    pool.push(plans);
    for (geodes, &(number, _)) in plans.geodes.as_chunks::<ROBOTS>().0.iter().zip(parents) {
        searches[number].best = searches[number].best.max(geodes[GEODE] as usize);
    }
    plans.ceilings(&prices)
}

/// Odd prices can need millions of plans. Going on with each at once needs no room for them.
#[cold]
fn dive(searches: &mut [Search], pool: &mut Vec<Plans>, parents: &Parents) {
    let (first, ceilings) = (pool.len() * LANES, vectorised!(branch(searches, pool, parents)));
    for robot in (0..ROBOTS).rev() {
        let children = from_fn(|parent| {
            let (number, lane) = (parents[parent].0, parent * ROBOTS + robot);
            let can_win = ceilings[lane] as usize > searches[number].best;
            if can_win { (number, first + lane) } else { (0, 0) }
        });
        if children != [(0, 0); PARENTS] {
            dive(searches, pool, &children);
        }
    }
    pool.pop();
}

/// All ones if `condition` holds, and otherwise zero. Branches would keep loops from vectorising.
fn mask(condition: bool) -> i16 {
    -i16::from(condition)
}

/// For each lane: the ore for its robot, the clay for an obsidian robot, the obsidian for a geode
/// robot, and its robot's [`Blueprint::most_spent`].
type Prices = [Lanes; 4];

impl Plans {
    /// Saves for each lane's robot and builds it. If it can make no difference, the plan ends.
    #[inline(always)]
    fn build(&self, [ore, clay, obsidian, most_spent]: &Prices) -> Self {
        let (Self { minutes_left, stock, robots, geodes }, mut next) = (self, Self::default());
        for lane in 0..LANES {
            let builds = |robot: usize| BUILDS[robot].as_flattened()[lane];
            let price = [ore[lane], clay[lane] & builds(OBSIDIAN), obsidian[lane] & builds(GEODE)];
            // What is mined in the last minute comes too late to be spent.
            let (left, most) = (minutes_left[lane], most_spent[lane]);
            let own = |of: &[Lanes; 3]| (0..3).map(|m| of[m][lane] & builds(m)).sum::<i16>();
            let has_enough =
                (own(robots) >= most) | (own(stock) + own(robots) * (left - 1) >= most * left);
            // A binary search for the minutes of saving, as vectors cannot divide.
            let (mut lack, mut wait): ([_; 3], _) = (from_fn(|m| price[m] - stock[m][lane]), 0);
            for bit in (0..5).rev() {
                let mined = |m: usize| robots[m][lane] << bit;
                let is_short = |m: usize| mined(m) - robots[m][lane] < lack[m];
                let waits = mask(is_short(ORE) | is_short(CLAY) | is_short(OBSIDIAN));
                lack = from_fn(|m| lack[m] - (waits & mined(m)));
                wait += waits & (1 << bit);
            }
            for m in ORE..GEODE {
                next.stock[m][lane] = robots[m][lane] - lack[m];
                next.robots[m][lane] = robots[m][lane] - builds(m);
            }
            next.minutes_left[lane] = (left - wait - 1).max(0) & !mask(has_enough);
            next.geodes[lane] = geodes[lane] + (next.minutes_left[lane] & builds(GEODE));
        }
        next
    }

    /// The geodes in the easier game.
    #[inline(always)]
    fn ceilings(&self, [_, clay_price, obsidian_price, _]: &Prices) -> Lanes {
        let Self { mut minutes_left, stock: [_, mut clay, mut obsidian], mut geodes, .. } = *self;
        let [_, mut clay_robots, mut obsidian_robots] = self.robots;
        for _ in 1..minutes_left.into_iter().fold(0, i16::max) as usize {
            for lane in 0..LANES {
                minutes_left[lane] = (minutes_left[lane] as u16).saturating_sub(1) as i16;
                // Vectors compare with `>` in one instruction, and with `>=` in two.
                let for_geode = mask(obsidian[lane] > obsidian_price[lane] - 1);
                let for_obsidian = mask(clay[lane] > clay_price[lane] - 1);
                geodes[lane] += for_geode & minutes_left[lane];
                obsidian[lane] += obsidian_robots[lane] - (for_geode & obsidian_price[lane]);
                obsidian_robots[lane] -= for_obsidian;
                clay[lane] += clay_robots[lane] - (for_obsidian & clay_price[lane]);
                clay_robots[lane] += 1;
            }
        }
        geodes
    }
}
