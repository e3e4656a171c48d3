//! Proboscidea Volcanium. Only the valves with a flow matter, so a route is an order of those,
//! and a branch and bound search finds the best one.
//!
//! Two workers open disjoint sets, and one of them, the leader, releases at least half of the
//! total. Few routes are that good. Part 2 visits those, and searches the valves that each leaves
//! closed for a partner who would beat the record.

mod cave;
mod search;

pub use cave::Cave;

use crate::error::Result;
use aoc_runner_derive::{aoc, aoc_generator};
use search::{Route, Search, Verdict};
use std::collections::HashMap;

const MINUTES_ALONE: u8 = 30;
/// Teaching the elephant takes four minutes.
const MINUTES_IN_PAIR: u8 = MINUTES_ALONE - 4;

/// Reads the valves and measures the ways between those with a flow.
#[aoc_generator(day16)]
pub fn parse(input: &str) -> Result<Cave> {
    Cave::parse(input)
}

/// The most pressure that one worker can release.
#[aoc(day16, part1)]
pub fn part1(cave: &Cave) -> Result<u64> {
    let search = Search::new(cave);
    let best = search.best(Route::start(cave, MINUTES_ALONE));
    search.finish(best.released)
}

/// The most pressure that two workers can release.
#[aoc(day16, part2)]
pub fn part2(cave: &Cave) -> Result<u64> {
    let search = Search::new(cave);
    let start = Route::start(cave, MINUTES_IN_PAIR);
    // The best total with this leader, or `record` if that is no less.
    let with_partner = |leader: Route, mut record: u64| {
        search.explore(Route { closed: leader.closed, ..start }, |partner| {
            record = record.max(leader.released + partner.released);
            Verdict::beat(record - leader.released)
        });
        record
    };

    let mut record = with_partner(search.best(start), 0);
    // The best leader so far for each set of valves left closed.
    let mut tried = HashMap::new();
    search.explore(start, |leader| {
        if leader.released > record / 2 {
            let rival = tried.entry(leader.closed).or_insert(0);
            if leader.released > *rival {
                *rival = leader.released;
                record = with_partner(leader, record);
            }
        }
        Verdict { to_beat: record / 2, is_dead_end: search.pair_ceiling(leader, start) <= record }
    });
    search.finish(record)
}
