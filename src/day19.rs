//! Not Enough Minerals. A plan is an order of robots, each built as soon as it can be paid for.
//!
//! 1. Every plan has a ceiling: the geodes that it would reach in an easier game, where ore is free
//!    and each kind of robot has its own factory. There, building at once is best.
//! 2. The plans with the highest ceiling go on first, with each kind of robot. A kind is left out
//!    once its mineral lasts even if the most is spent in every minute that is left.
//! 3. The search ends when no ceiling lies above the best plan. If one has 9 geodes, and those that
//!    wait have ceilings of 9, 8 and 5, the answer is 9.

use crate::error::Result;
use crate::scan::Scanner;
use aoc_runner_derive::{aoc, aoc_generator};
use std::array::from_fn;

/// What each robot costs, in the lanes that build it.
pub struct Blueprint {
    id: u32,
    /// In ore, clay and obsidian.
    prices: [Lanes; 3],
    /// The highest price in the mineral that the robot mines.
    most_spent: Lanes,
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
    Scanner::new(input).lines(|scanner| {
        scanner.literal("Blueprint ")?;
        let id = scanner.unsigned()?;
        scanner.literal(":")?;
        let mut price = |before: &str, after: &str| -> Result<i16> {
            scanner.skip_space();
            scanner.literal(before)?;
            let price = scanner.unsigned::<u64>()?;
            scanner.literal(after)?;
            Ok(price.min(UNAFFORDABLE) as i16)
        };
        let mut ore = [0; 4];
        ore[ORE] = price("Each ore robot costs ", " ore.")?;
        ore[CLAY] = price("Each clay robot costs ", " ore.")?;
        ore[OBSIDIAN] = price("Each obsidian robot costs ", " ore")?;
        let clay = price("and ", " clay.")?;
        ore[GEODE] = price("Each geode robot costs ", " ore")?;
        let obsidian = price("and ", " obsidian.")?;
        let twice = |robots: [i16; 4]| from_fn(|lane| robots[lane % 4]);
        let most_spent = twice([ore[CLAY].max(ore[OBSIDIAN]).max(ore[GEODE]), clay, obsidian, 1]);
        let prices = [ore, [0, 0, clay, 0], [0, 0, 0, obsidian]].map(twice);
        Ok(Blueprint { id, prices, most_spent })
    })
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

/// Two plans go on at a time, and their four choices each fill a vector register.
const LANES: usize = 8;
type Lanes = [i16; LANES];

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

/// The plans that wait to go on, in a linked stack for each ceiling.
struct Search<'a> {
    blueprint: &'a Blueprint,
    best: i16,
    /// Plan `n` is in lane `n % LANES` of entry `n / LANES`, with the number of the plan under it.
    plans: Vec<(Plans, [u16; LANES])>,
    /// Plan 0 is a dead end, and lies under every stack.
    tops: [u16; UNAFFORDABLE as usize],
}

fn most_geodes(blueprint: &Blueprint, minutes: i16) -> u32 {
    let mut start = Plans::default();
    (start.minutes_left[1], start.robots[ORE][1]) = (minutes, 1);
    let mut ceiling = blueprint.ceilings(&start)[1];

    let mut search = Search { blueprint, best: 0, plans: Vec::with_capacity(256), tops: [0; _] };
    search.plans.push((start, [0; _]));
    search.tops[ceiling as usize] = 1;
    while ceiling > search.best {
        let under = |plan: usize| search.plans[plan / LANES].1[plan % LANES];
        let first = usize::from(search.tops[ceiling as usize]);
        let second = usize::from(under(first));
        search.tops[ceiling as usize] = under(second);
        if first == 0 { ceiling -= 1 } else { search.branch([first, second], ceiling) }
    }
    search.best.unsigned_abs().into()
}

impl Search<'_> {
    /// Tries each robot after two plans, whose ceiling is `highest`.
    fn branch(&mut self, parents: [usize; 2], highest: i16) {
        let [one, other] = parents.map(|plan| &self.plans[plan / LANES].0);
        let pick = |one: &Lanes, other: &Lanes| {
            let pair = [one[parents[0] % LANES], other[parents[1] % LANES]];
            from_fn(|lane| pair[lane / 4])
        };
        let plans = Plans {
            minutes_left: pick(&one.minutes_left, &other.minutes_left),
            stock: from_fn(|mineral| pick(&one.stock[mineral], &other.stock[mineral])),
            robots: from_fn(|mineral| pick(&one.robots[mineral], &other.robots[mineral])),
            geodes: pick(&one.geodes, &other.geodes),
        };
        let entry = self.plans.len();
        self.plans.push((plans, [0; _]));
        let plans = &mut self.plans[entry].0;
        self.blueprint.build(plans);
        self.best = self.best.max(plans.geodes[GEODE]).max(plans.geodes[GEODE + 4]);
        let ceilings = self.blueprint.ceilings(plans);
        for (lane, ceiling) in ceilings.into_iter().enumerate() {
            let plan = entry * LANES + lane;
            if let Ok(plan) = u16::try_from(plan) {
                let top = &mut self.tops[ceiling.min(highest) as usize];
                self.plans[entry].1[lane] = std::mem::replace(top, plan);
            } else if ceiling > self.best {
                // Odd prices can need millions of plans. Going on at once needs no room for them.
                self.branch([plan, 0], highest);
                self.plans.truncate(entry + 1);
            }
        }
    }
}

/// All ones if `condition` holds, and otherwise zero. Branches would keep loops from vectorising.
fn mask(condition: bool) -> i16 {
    -i16::from(condition)
}

impl Blueprint {
    /// Saves for each lane's robot and builds it. If it can make no difference, the plan ends.
    #[inline(never)]
    fn build(&self, Plans { minutes_left, stock, robots, geodes }: &mut Plans) {
        let builds = |robot: usize, lane: usize| i16::from(lane % 4 == robot);
        for lane in 0..LANES {
            // What is mined in the last minute comes too late to be spent.
            let (left, most) = (minutes_left[lane], self.most_spent[lane]);
            let own = |of: &[Lanes; 3]| (0..3).map(|m| of[m][lane] * builds(m, lane)).sum::<i16>();
            let has_enough =
                (own(robots) >= most) | (own(stock) + own(robots) * (left - 1) >= most * left);
            // A binary search for the minutes of saving, as vectors cannot divide.
            let mut wait = 0;
            for step in [16, 8, 4, 2, 1] {
                let lacks = |m: usize| {
                    stock[m][lane] + robots[m][lane] * (wait + step - 1) < self.prices[m][lane]
                };
                wait += step & mask(lacks(ORE) | lacks(CLAY) | lacks(OBSIDIAN));
            }
            for m in [ORE, CLAY, OBSIDIAN] {
                stock[m][lane] += robots[m][lane] * (wait + 1) - self.prices[m][lane];
                robots[m][lane] += builds(m, lane);
            }
            minutes_left[lane] = (left - wait - 1).max(0) & !mask(has_enough);
            geodes[lane] += minutes_left[lane] * builds(GEODE, lane);
        }
    }

    /// The geodes in the easier game.
    #[inline(never)]
    fn ceilings(&self, plans: &Plans) -> Lanes {
        let Plans { mut minutes_left, stock, robots, mut geodes } = *plans;
        let [_, mut clay, mut obsidian] = stock;
        let [_, mut clay_robots, mut obsidian_robots] = robots;
        let clay_price = self.prices[CLAY][OBSIDIAN];
        let obsidian_price = self.prices[OBSIDIAN][GEODE];
        for _ in 1..minutes_left.into_iter().fold(0, i16::max) {
            for lane in 0..LANES {
                minutes_left[lane] = (minutes_left[lane] - 1).max(0);
                let for_geode = mask(obsidian[lane] >= obsidian_price);
                let for_obsidian = mask(clay[lane] >= clay_price);
                geodes[lane] += for_geode & minutes_left[lane];
                obsidian[lane] += obsidian_robots[lane] - (for_geode & obsidian_price);
                obsidian_robots[lane] -= for_obsidian;
                clay[lane] += clay_robots[lane] - (for_obsidian & clay_price);
                clay_robots[lane] += 1;
            }
        }
        geodes
    }
}
