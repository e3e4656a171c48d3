//! Where a route can go next, and the most that it could release.
//!
//! Nothing beats opening the valves in reach from the highest rate down, each after the shortest
//! walk there is. With 10 minutes left, walks of 3 and rates of 20 and 5, that is 20 × 7 + 5 × 4.

use super::{Cave, MINUTES_IN_PAIR, Route};
use crate::cpu::{bits_where, members};

/// The next valves that are judged at once. Real caves have 15 with a flow.
pub const LANES: usize = 16;

impl Cave {
    pub(super) fn start(&self, minutes_left: u8) -> Route {
        let closed = !u64::MAX.unbounded_shl(self.rates.len() as u32);
        Route { at: self.rates.len() as u8, minutes_left, closed, released: 0 }
    }

    /// The closed valves that can be opened with time to spare.
    #[inline]
    pub(super) fn choices(&self, route: Route) -> u64 {
        let costs = self.costs[usize::from(route.at)].as_chunks::<LANES>().0;
        let groups = costs[..self.rates.len().div_ceil(LANES)].iter();
        let in_reach = groups.map(|costs| bits_where(costs, |cost| cost < route.minutes_left));
        route.closed & in_reach.rfold(0, |set, group| set << LANES | group)
    }

    #[inline]
    pub(super) fn open(&self, route: Route, valve: usize) -> Route {
        let minutes_left = route.minutes_left - self.costs[usize::from(route.at)][valve];
        let released = route.released + self.rates[valve] * u64::from(minutes_left);
        Route { at: valve as u8, minutes_left, closed: route.closed & !(1 << valve), released }
    }

    /// The most units that `route` can add, for each valve of a group that could come next.
    #[inline(always)]
    pub(super) fn ceilings(&self, route: Route, choices: u64, group: usize) -> [u16; LANES] {
        let lanes = |all: &[u8]| all.as_chunks::<LANES>().0[group].map(u16::from);
        let (costs, nearest) = (lanes(&self.costs[usize::from(route.at)]), lanes(&self.nearest));
        let weights = &self.weights.as_chunks::<LANES>().0[group];
        let [mut left, mut ceilings, mut next] = [[0; LANES]; 3];
        for lane in 0..LANES {
            left[lane] = u16::from(route.minutes_left).saturating_sub(costs[lane]);
            ceilings[lane] = weights[lane] * left[lane];
            next[lane] = left[lane].saturating_sub(nearest[lane]);
        }
        for valve in members(choices) {
            let (weight, costs) = (self.weights[valve], lanes(&self.costs_to[valve]));
            for lane in 0..LANES {
                // All ones if the valve is in reach, and otherwise zero.
                let in_reach = u16::from(left[lane] as i16 > costs[lane] as i16).wrapping_neg();
                ceilings[lane] += weight * (in_reach & next[lane]);
                next[lane] = next[lane].saturating_sub(in_reach & u16::from(self.shortest_hop));
            }
        }
        ceilings
    }

    /// Whether the ceiling for `leader` and a partner at the start lies above `record`. Each valve
    /// goes to the one who has more time left.
    pub(super) fn pair_may_beat(&self, leader: Route, record: u64) -> bool {
        let after_nearest = |left: u8, at: usize| i64::from(left) - i64::from(self.nearest[at]);
        let mut more = after_nearest(leader.minutes_left, leader.at.into());
        let mut less = after_nearest(MINUTES_IN_PAIR, self.rates.len());
        let mut ceiling = leader.released;
        members(leader.closed).any(|valve| {
            ceiling += self.rates[valve] * more.max(less).max(0) as u64;
            (more, less) = (more.max(less) - i64::from(self.shortest_hop), more.min(less));
            ceiling > record
        })
    }
}
