//! The branch and bound search over one worker's routes.

use super::{Cave, MINUTES_ALONE};
use crate::error::{Error, Result};
use std::cell::Cell;
use std::collections::HashMap;

/// The routes that one part may visit: a few seconds' work. Real inputs take some thousands.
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
        Self { at: cave.rates.len() as u8, minutes_left, closed: u64::MAX, released: 0 }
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
            best.released
        });
        best
    }

    /// Shows routes from `start` to `visit`, which returns the amount to beat from then on. A route
    /// is left out only if it does not beat that, or one shown has the same valves and no less.
    pub fn explore(&self, start: Route, mut visit: impl FnMut(Route) -> u64) {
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
        visit: &mut impl FnMut(Route) -> u64,
    ) -> u64 {
        if self.visits.get() == MAX_VISITS {
            return u64::MAX;
        }
        self.visits.set(self.visits.get() + 1);
        let mut to_beat = visit(route);
        if self.visits.get() - memory.first_visit > VISITS_WITHOUT_MEMORY && !memory.admit(route) {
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
        let mut set = route.closed & outlook.in_reach[usize::from(route.minutes_left)];
        std::iter::from_fn(move || {
            let valve = (set != 0).then(|| set.trailing_zeros() as usize)?;
            set &= set - 1;
            Some(valve)
        })
    }

    /// No continuation beats opening the best valves first, each after the shortest walk there is.
    fn ceiling(&self, route: Route) -> u64 {
        let nearest = self.outlooks[usize::from(route.at)].nearest;
        let mut minutes_left = route.minutes_left.saturating_sub(nearest);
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
