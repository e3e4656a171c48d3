//! Reads the tunnels, and reduces them to the times between the valves with a flow.

use super::ceiling::LANES;
use crate::error::{Error, Result};
use crate::scan::Scanner;
use std::cmp::Reverse;
use std::ops::Range;

/// A set of valves is a `u64`.
pub(super) const MAX_VALVES: usize = u64::BITS as usize;
/// A name is two capital letters, read as a number in base 26.
const NAMES: usize = 26 * 26;
/// The name `AA`.
const START: usize = 0;
/// The cost of a valve that cannot be reached. Longer ways saturate to it.
const NEVER: u8 = u8::MAX;

/// The valves with a flow, numbered from the highest rate down.
pub struct Cave {
    pub(super) rates: Vec<u64>,
    /// The minutes to walk from one valve to another and open it. A last row is for the start.
    pub(super) costs: Vec<[u8; MAX_VALVES]>,
    /// The same, with a row for each destination.
    pub(super) costs_to: Vec<[u8; MAX_VALVES]>,
    /// The lowest cost in each row of `costs`, and the lowest between any two valves.
    pub(super) nearest: [u8; MAX_VALVES + 1],
    pub(super) shortest_hop: u8,
    /// Ceilings have 16 bits, so they count in units. These are the rates in units, rounded up.
    pub(super) weights: [u16; MAX_VALVES],
    pub(super) unit: u64,
    pub(super) last_line: usize,
}

/// One line of the input.
struct Valve {
    rate: u32,
    line: usize,
    /// Its part of [`Network::tunnels`].
    exits: Range<usize>,
}

/// All the valves, numbered as they are listed.
struct Network {
    valves: Vec<Valve>,
    /// The valve that each tunnel leads to.
    tunnels: Vec<usize>,
    start: usize,
}

impl Cave {
    pub(super) fn parse(input: &str) -> Result<Self> {
        let network = Network::parse(input)?;
        let last_line = network.valves[network.valves.len() - 1].line;
        let rate = |valve: usize| u64::from(network.valves[valve].rate);
        let mut useful: Vec<usize> =
            (0..network.valves.len()).filter(|&valve| rate(valve) > 0).collect();
        if let Some(&extra) = useful.get(MAX_VALVES) {
            let message = format!("more than {MAX_VALVES} valves have a flow");
            return Err(Error::on_line(network.valves[extra].line, &message));
        }
        useful.sort_unstable_by_key(|&valve| Reverse(rate(valve)));

        let mut costs = vec![[NEVER; MAX_VALVES]; useful.len() + 1];
        for (group, all_costs) in useful.chunks(LANES).map(|it| network.costs(it)).enumerate() {
            let rows = costs.iter_mut().zip(useful.iter().chain([&network.start]));
            rows.for_each(|(row, &at)| row.as_chunks_mut().0[group] = all_costs[at]);
        }
        let mut costs_to = vec![[NEVER; MAX_VALVES]; useful.len()];
        let rates = Vec::from_iter(useful.into_iter().map(rate));
        // Rounding adds at most 64 to the sum of the weights, and that times 30 must fit.
        let (unit, mut weights) = (rates.iter().sum::<u64>() / 2048 + 1, [0; MAX_VALVES]);
        for valve in 0..rates.len() {
            costs[valve][valve] = NEVER;
            costs_to.iter_mut().zip(costs[valve]).for_each(|(row, cost)| row[valve] = cost);
            weights[valve] = rates[valve].div_ceil(unit) as u16;
        }
        let lowest = |costs: &[u8]| costs.iter().copied().fold(NEVER, u8::min);
        let nearest = std::array::from_fn(|at| costs.get(at).map_or(NEVER, |row| lowest(row)));
        let shortest_hop = lowest(&nearest[..rates.len()]);
        Ok(Self { rates, costs, costs_to, nearest, shortest_hop, weights, unit, last_line })
    }
}

impl Network {
    fn parse(input: &str) -> Result<Self> {
        let mut scanner = Scanner::new(input);
        let mut numbers = [None; NAMES];
        let (mut valves, mut tunnels) = (Vec::new(), Vec::new());
        while valves.is_empty() || !scanner.is_done() {
            scanner.literal("Valve ")?;
            if numbers[name(&mut scanner)?].replace(valves.len()).is_some() {
                return Err(scanner.fault("this valve is described twice"));
            }
            scanner.literal(" has flow rate=")?;
            let rate = scanner.unsigned()?;
            if !scanner.eat("; tunnel leads to valve ") {
                scanner.literal("; tunnels lead to valves ")?;
            }
            let first = tunnels.len();
            while tunnels.len() == first || scanner.eat(", ") {
                tunnels.push(name(&mut scanner)?);
            }
            valves.push(Valve { rate, line: scanner.line(), exits: first..tunnels.len() });
            scanner.end_line()?;
        }

        for valve in &valves {
            let unknown =
                || Error::on_line(valve.line, "a tunnel leads to a valve that has no line");
            for tunnel in &mut tunnels[valve.exits.clone()] {
                *tunnel = numbers[*tunnel].ok_or_else(unknown)?;
            }
        }
        let start = numbers[START].ok_or_else(|| scanner.fault("there is no valve AA"))?;
        let network = Self { valves, tunnels, start };
        if network.is_cut_off() {
            return Err(scanner.expected("the rest of this valve's tunnels"));
        }
        Ok(network)
    }

    fn exits(&self, valve: usize) -> &[usize] {
        &self.tunnels[self.valves[valve].exits.clone()]
    }

    /// One-way tunnels are allowed. But if all of them end at the last valve, it is that valve's
    /// list that has lost its end.
    fn is_cut_off(&self) -> bool {
        let last = self.valves.len() - 1;
        let mut one_way_ends = (0..=last).flat_map(|from| {
            self.exits(from).iter().filter(move |&&to| !self.exits(to).contains(&from))
        });
        one_way_ends.next() == Some(&last) && one_way_ends.all(|&to| to == last)
    }

    /// For each valve, the minutes to walk to each of `targets` and open it. A valve takes over its
    /// neighbours' costs plus a minute, for all targets at once, until nothing improves.
    fn costs(&self, targets: &[usize]) -> Vec<[u8; LANES]> {
        let mut costs = vec![[NEVER; LANES]; self.valves.len()];
        targets.iter().enumerate().for_each(|(target, &valve)| costs[valve][target] = 1);
        let mut improved = [1; LANES];
        while std::mem::replace(&mut improved, [0; LANES]) != [0; LANES] {
            for valve in 0..costs.len() {
                for &exit in self.exits(valve) {
                    let (onward, own) = (costs[exit], &mut costs[valve]);
                    for target in 0..LANES {
                        let gain = own[target].saturating_sub(onward[target].saturating_add(1));
                        own[target] -= gain;
                        improved[target] |= gain;
                    }
                }
            }
        }
        costs
    }
}

fn name(scanner: &mut Scanner) -> Result<usize> {
    match *scanner.take_while(|byte| byte.is_ascii_uppercase()) {
        [high, low] => Ok(usize::from(high - b'A') * 26 + usize::from(low - b'A')),
        _ => Err(scanner.fault("a valve's name must be two capital letters")),
    }
}
