//! Proboscidea Volcanium. Only the valves with a flow matter, so a route is an order of those,
//! and a branch and bound search finds the best one.
//!
//! Two workers open disjoint sets, and one of them, the leader, releases at least half of the
//! total. Few routes are that good. Part 2 goes in three steps:
//!
//! 1. The best route of all, with the best partner that it leaves, sets a first record: say 2400.
//! 2. Only a leader above 1200 can beat that. For one with 1300, search the valves that it leaves
//!    closed for a partner above 1100.
//! 3. That search aims a little lower, at 1032. If it finds nothing, no partner among those valves
//!    exceeds 1032, and a leader up to 1368 that leaves only some of them needs no search.

mod cave;
mod ceiling;
mod search;

pub use cave::Cave;

use crate::error::Result;
use crate::fast_map::FastMap;
use aoc_runner_derive::{aoc, aoc_generator};
use search::{explore, finish};
use std::cell::Cell;

const MINUTES_ALONE: u8 = 30;
/// Teaching the elephant takes four minutes.
const MINUTES_IN_PAIR: u8 = MINUTES_ALONE - 4;
/// Real caves need fewer limits than this, and looking through many more would cost too much.
const RECENT_LIMITS: usize = 256;

/// Where a worker stands after opening some valves.
#[derive(Clone, Copy)]
struct Route {
    at: u8,
    minutes_left: u8,
    closed: u64,
    /// All that the open valves will have released when the time is up.
    released: u64,
}

/// Reads the valves and measures the ways between those with a flow.
#[aoc_generator(day16)]
pub fn parse(input: &str) -> Result<Cave> {
    Cave::parse(input)
}

/// The most pressure that one worker can release.
#[aoc(day16, part1)]
pub fn part1(cave: &Cave) -> Result<u64> {
    let visits = &Cell::new(0);
    finish(cave, visits, best_route(cave, visits, cave.start(MINUTES_ALONE), 0).released)
}

/// The most pressure that two workers can release.
#[aoc(day16, part2)]
pub fn part2(cave: &Cave) -> Result<u64> {
    let (visits, start) = (&Cell::new(0), cave.start(MINUTES_IN_PAIR));
    // Sets of closed valves, each with an amount that no partner exceeds there.
    let mut limits: Vec<(u64, u64)> = Vec::new();
    // The best total with this leader, or `record` if that is no less.
    let mut with_partner = |leader: Route, record: u64| {
        let needed = record.saturating_sub(leader.released);
        let rules_out =
            |&(closed, limit): &_| leader.closed & closed == leader.closed && limit <= needed;
        if limits.iter().rev().take(RECENT_LIMITS).any(rules_out) {
            return record;
        }
        let (partner, aim) = (Route { closed: leader.closed, ..start }, needed - needed / 16);
        let limit = best_route(cave, visits, partner, aim).released.max(aim);
        limits.push((leader.closed, limit));
        record.max(leader.released + limit)
    };

    let mut record = with_partner(best_route(cave, visits, start, 0), 0);
    // The best leader so far for each set of valves left closed.
    let mut tried = FastMap::default();
    explore(cave, visits, start, |leader| {
        if leader.released > record / 2 {
            let best = tried.entry(leader.closed).or_insert(0);
            if leader.released > *best {
                *best = leader.released;
                record = with_partner(leader, record);
            }
        }
        cave.pair_may_beat(leader, record).then_some(record / 2)
    });
    finish(cave, visits, record)
}

/// The route from `start` that releases the most, provided that it releases more than `aim`.
fn best_route(cave: &Cave, visits: &Cell<u32>, start: Route, aim: u64) -> Route {
    let mut best = start;
    explore(cave, visits, start, |route| {
        best = if route.released > best.released { route } else { best };
        Some(best.released.max(aim))
    });
    best
}
