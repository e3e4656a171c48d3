//! Reads the tunnels, and reduces them to the times between the valves with a flow.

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
    pub(super) lines: usize,
}

/// One line of the input.
struct Valve {
    rate: u32,
    /// Its part of [`Network::tunnels`].
    exits: Range<usize>,
}

/// All the valves, numbered by their lines.
struct Network {
    valves: Vec<Valve>,
    /// The valve that each tunnel leads to.
    tunnels: Vec<usize>,
    start: usize,
}

impl Cave {
    pub(super) fn parse(input: &str) -> Result<Self> {
        let network = Network::parse(input)?;
        let lines = network.valves.len();
        let rate = |valve: usize| u64::from(network.valves[valve].rate);
        let mut useful: Vec<usize> = (0..lines).filter(|&valve| rate(valve) > 0).collect();
        if let Some(extra) = useful.get(MAX_VALVES) {
            let message = format!("more than {MAX_VALVES} valves have a flow");
            return Err(Error::on_line(extra + 1, &message));
        }
        useful.sort_unstable_by_key(|&valve| Reverse(rate(valve)));

        let sources = useful.iter().chain([&network.start]);
        let costs = sources.map(|&from| network.costs(from, &useful)).collect();
        Ok(Self { rates: useful.into_iter().map(rate).collect(), costs, lines })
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
            scanner.end_line()?;
            valves.push(Valve { rate, exits: first..tunnels.len() });
        }

        for (line, valve) in (1..).zip(&valves) {
            let unknown = || Error::on_line(line, "a tunnel leads to a valve that has no line");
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

    /// The minutes to walk to each of `targets` and open it, by a breadth-first search.
    fn costs(&self, from: usize, targets: &[usize]) -> [u8; MAX_VALVES] {
        let mut costs = [NEVER; NAMES];
        costs[from] = 1;
        let mut queue = Vec::with_capacity(self.valves.len());
        queue.push(from);
        let mut head = 0;
        while let Some(&valve) = queue.get(head) {
            head += 1;
            let cost = costs[valve].saturating_add(1);
            for &next in self.exits(valve) {
                if cost < costs[next] {
                    costs[next] = cost;
                    queue.push(next);
                }
            }
        }
        std::array::from_fn(|index| targets.get(index).map_or(NEVER, |&valve| costs[valve]))
    }
}

fn name(scanner: &mut Scanner) -> Result<usize> {
    match *scanner.take_while(|byte| byte.is_ascii_uppercase()) {
        [high, low] => Ok(usize::from(high - b'A') * 26 + usize::from(low - b'A')),
        _ => Err(scanner.fault("a valve's name must be two capital letters")),
    }
}
