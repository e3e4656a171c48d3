//! The branch and bound search over one worker's routes.

use super::ceiling::LANES;
use super::{Cave, Route};
use crate::cpu::{BackEnd, bits_where, members};
use crate::error::{Error, Result};
use crate::fast_map::FastMap;
use std::cell::Cell;

/// The routes that one part may visit: a few seconds' work. Real inputs take under a thousandth.
const MAX_VISITS: u32 = 1 << 25;
/// A search that grows past this many visits starts to remember them. Smaller ones lose by it.
const VISITS_WITHOUT_MEMORY: u32 = 1 << 13;
/// Keeps that memory below 100 MB.
const MAX_REMEMBERED: usize = 1 << 20;

struct Search<'a, Visit> {
    cave: &'a Cave,
    back_end: BackEnd,
    visit: Visit,
    to_beat: u64,
    visits: &'a Cell<u32>,
    first_visit: u32,
    /// The most that was released on the way to each place, time and set of closed valves.
    memory: FastMap<(u8, u8, u64), u64>,
}

/// Shows routes from `start` to `visit`, and counts them in `visits`. It answers with the amount
/// that routes must beat from now on, or with `None` to skip this route's continuations. Any other
/// route is left out only if one that is shown opens the same valves and releases no less.
pub fn explore(
    cave: &Cave,
    visits: &Cell<u32>,
    start: Route,
    visit: impl FnMut(Route) -> Option<u64>,
) {
    let (back_end, first_visit, memory) = (BackEnd::fastest(), visits.get(), FastMap::default());
    Search { cave, back_end, visit, to_beat: 0, visits, first_visit, memory }.extend(start);
}

/// Passes `answer` on, unless a search was cut short.
pub fn finish(cave: &Cave, visits: &Cell<u32>, answer: u64) -> Result<u64> {
    let fault = || Error::on_line(cave.last_line, "the valves allow too many routes to search");
    (visits.get() < MAX_VISITS).then_some(answer).ok_or_else(fault)
}

impl<Visit: FnMut(Route) -> Option<u64>> Search<'_, Visit> {
    fn extend(&mut self, route: Route) {
        if self.visits.get() == MAX_VISITS {
            return;
        }
        self.visits.update(|visits| visits + 1);
        let Some(to_beat) = (self.visit)(route) else { return };
        self.to_beat = to_beat;
        let (cave, choices) = (self.cave, self.cave.choices(route));
        let is_large = self.visits.get() - self.first_visit > VISITS_WITHOUT_MEMORY;
        if choices == 0 || is_large && !self.admit(route) {
            return;
        }
        for group in 0..cave.rates.len().div_ceil(LANES) {
            let ceilings = self.back_end.run(
                #[inline(always)]
                || cave.ceilings(route, choices, group),
            );
            let needed = (to_beat.saturating_sub(route.released) / cave.unit).min(0xffff) as u16;
            let hopeful = bits_where(&ceilings, |ceiling| ceiling > needed);
            for lane in members(hopeful & choices >> (group * LANES)) {
                // The amount to beat may have risen meanwhile.
                if route.released + u64::from(ceilings[lane]) * cave.unit > self.to_beat {
                    self.extend(cave.open(route, group * LANES + lane));
                }
            }
        }
    }

    /// Whether `route` beats those that came to the same state before it.
    #[cold]
    fn admit(&mut self, route: Route) -> bool {
        let state = (route.at, route.minutes_left, route.closed);
        let is_best = self.memory.get(&state).is_none_or(|&best| best < route.released);
        if is_best && self.memory.len() < MAX_REMEMBERED {
            self.memory.insert(state, route.released);
        }
        is_best
    }
}
