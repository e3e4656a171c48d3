//! The branch and bound search over one worker's routes.

use super::{Cave, MINUTES_ALONE};
use crate::error::{Error, Result};
use std::cell::Cell;
use std::collections::HashMap;

/// The routes that one part may visit: a few seconds' work. Real inputs take under a thousandth.
const MAX_VISITS: u32 = 1 << 25;
/// A search that grows past this many visits starts to remember them. Smaller ones lose by it.
const VISITS_WITHOUT_MEMORY: u32 = 1 << 13;
/// Keeps that memory below 100 MB.
const MAX_REMEMBERED: usize = 1 << 20;

/// Where a worker stands after opening some valves.
#[derive(Clone, Copy)]
pub struct Route {
    pub at: u8,
    pub minutes_left: u8,
    pub closed: u64,
    /// All that the open valves will have released when the time is up.
    pub released: u64,
}

impl Route {
    pub fn start(cave: &Cave, minutes_left: u8) -> Self {
        let valves = cave.rates.len() as u8;
        Self {
            at: valves,
            minutes_left,
            closed: !u64::MAX.unbounded_shl(valves.into()),
            released: 0,
        }
    }
}

/// What a visitor makes of a route.
pub struct Verdict {
    /// From now on, only routes that release more than this are wanted.
    pub to_beat: u64,
    /// No continuation of this route is wanted.
    pub is_dead_end: bool,
}

impl Verdict {
    pub fn beat(to_beat: u64) -> Self {
        Self { to_beat, is_dead_end: false }
    }
}

/// What lies around a valve.
struct Outlook {
    /// For each number of minutes left, the other valves that can be opened with time to spare.
    in_reach: [u64; MINUTES_ALONE as usize + 1],
    /// The lowest cost of another valve.
    nearest: u8,
}

/// The tables and the budget that all the searches of one part share.
pub struct Search<'a> {
    cave: &'a Cave,
    outlooks: Vec<Outlook>,
    /// The lowest cost between any two valves.
    shortest_hop: u8,
    visits: Cell<u32>,
}

/// The most that was released on the way to each place, time and set of closed valves.
struct Memory {
    best: HashMap<(u8, u8, u64), u64>,
    first_visit: u32,
}

impl<'a> Search<'a> {
    pub fn new(cave: &'a Cave) -> Self {
        let valves = cave.rates.len();
        let outlook = |from: usize| {
            let mut outlook = Outlook { in_reach: [0; _], nearest: u8::MAX };
            for to in (0..valves).filter(|&to| to != from) {
                let cost = cave.costs[from][to];
                outlook.nearest = outlook.nearest.min(cost);
                for set in outlook.in_reach.iter_mut().skip(usize::from(cost) + 1) {
                    *set |= 1 << to;
                }
            }
            outlook
        };
        let outlooks: Vec<Outlook> = (0..=valves).map(outlook).collect();
        let hops = outlooks[..valves].iter().map(|outlook| outlook.nearest);
        Self { cave, shortest_hop: hops.min().unwrap_or(u8::MAX), outlooks, visits: Cell::new(0) }
    }

    /// The route from `start` that releases the most.
    pub fn best(&self, start: Route) -> Route {
        let mut best = start;
        self.explore(start, |route| {
            if route.released > best.released {
                best = route;
            }
            Verdict::beat(best.released)
        });
        best
    }

    /// Shows routes from `start` to `visit`. A route is left out only if it is not wanted, or if
    /// one that is shown opens the same valves and releases no less.
    pub fn explore(&self, start: Route, mut visit: impl FnMut(Route) -> Verdict) {
        let mut memory = Memory { best: HashMap::new(), first_visit: self.visits.get() };
        self.extend(start, &mut memory, &mut visit);
    }

    /// Passes `answer` on, unless a search was cut short.
    pub fn finish(&self, answer: u64) -> Result<u64> {
        if self.visits.get() < MAX_VISITS {
            Ok(answer)
        } else {
            Err(Error::on_line(self.cave.lines, "the valves allow too many routes to search"))
        }
    }

    /// Returns the amount to beat.
    fn extend(
        &self,
        route: Route,
        memory: &mut Memory,
        visit: &mut impl FnMut(Route) -> Verdict,
    ) -> u64 {
        if self.visits.get() == MAX_VISITS {
            return u64::MAX;
        }
        self.visits.set(self.visits.get() + 1);
        let Verdict { mut to_beat, is_dead_end } = visit(route);
        let is_large = self.visits.get() - memory.first_visit > VISITS_WITHOUT_MEMORY;
        if is_dead_end || is_large && !memory.admit(route) {
            return to_beat;
        }

        let costs = &self.cave.costs[usize::from(route.at)];
        for valve in self.choices(route) {
            let minutes_left = route.minutes_left - costs[valve];
            let next = Route {
                at: valve as u8,
                minutes_left,
                closed: route.closed & !(1 << valve),
                released: route.released + self.cave.rates[valve] * u64::from(minutes_left),
            };
            if self.ceiling(next) > to_beat {
                to_beat = self.extend(next, memory, visit);
            }
        }
        to_beat
    }

    /// The closed valves in reach, from the highest rate down.
    fn choices(&self, route: Route) -> impl Iterator<Item = usize> {
        let outlook = &self.outlooks[usize::from(route.at)];
        members(route.closed & outlook.in_reach[usize::from(route.minutes_left)])
    }

    /// The most minutes that can be left after the next valve is opened.
    fn after_nearest(&self, route: Route) -> u8 {
        route.minutes_left.saturating_sub(self.outlooks[usize::from(route.at)].nearest)
    }

    /// No continuation beats opening the best valves first, each after the shortest walk there is.
    fn ceiling(&self, route: Route) -> u64 {
        let mut minutes_left = self.after_nearest(route);
        let mut ceiling = route.released;
        for valve in self.choices(route) {
            ceiling += self.cave.rates[valve] * u64::from(minutes_left);
            if minutes_left <= self.shortest_hop {
                break;
            }
            minutes_left -= self.shortest_hop;
        }
        ceiling
    }

    /// The same for two workers, where each valve goes to the one who has more time left.
    pub fn pair_ceiling(&self, leader: Route, partner: Route) -> u64 {
        let (mut more, mut less) = (self.after_nearest(leader), self.after_nearest(partner));
        let mut ceiling = leader.released + partner.released;
        for valve in members(leader.closed & partner.closed) {
            (more, less) = (more.max(less), more.min(less));
            ceiling += self.cave.rates[valve] * u64::from(more);
            more = more.saturating_sub(self.shortest_hop);
        }
        ceiling
    }
}

fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let valve = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(valve)
    })
}

impl Memory {
    /// Whether `route` beats those that came to the same state before it.
    #[cold]
    fn admit(&mut self, route: Route) -> bool {
        let state = (route.at, route.minutes_left, route.closed);
        if self.best.get(&state).is_some_and(|&best| best >= route.released) {
            return false;
        }
        if self.best.len() < MAX_REMEMBERED {
            self.best.insert(state, route.released);
        }
        true
    }
}
