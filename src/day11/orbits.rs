//! The states that items are in at the start of a round, each linked to the one a round later.
//!
//! Items soon run into states that others have been through, so a round is played only the first
//! time. The states that one item finds are numbered in a row, as a chain. Following an item then
//! takes a step for each chain, and notes only where its run of states starts and stops.

use super::monkey::{Item, Monkey};
use super::{MOST_MONKEYS, Troop};
use crate::divisor::Divisor;
use crate::fast_map::FastMap;
use std::iter::zip;

/// Real notes lead to 1,600 to 3,300 states, and a map of 4,096 buckets may be 7/8 full.
const USUAL_STATES: usize = 4096 / 8 * 7;
/// Beyond this the states are forgotten, so that notes without short cycles need little memory.
const MOST_STATES: usize = 100_000;

/// The number after a chain's last state, and the state that really follows that one.
type Chain = (usize, usize);

/// How many items each monkey inspects in `rounds` rounds. Every divisor divides `modulus`.
pub fn inspections(troop: &Troop, modulus: Divisor, rounds: usize) -> [u64; MOST_MONKEYS] {
    let mut numbers = FastMap::with_capacity_and_hasher(USUAL_STATES, Default::default());
    // For each state: the monkeys of its round, and its visits less those of the state before.
    let (mut inspectors, mut changes) = (Vec::with_capacity(USUAL_STATES), Vec::new());
    let (mut chains, mut inspections) = (Vec::new(), [0; MOST_MONKEYS]);
    for (done, &start) in (1..).zip(&troop.items) {
        let (limit, mut item) = (inspectors.len() + rounds, start);
        let next = loop {
            let number = *numbers.entry(item).or_insert(inspectors.len());
            if number < inspectors.len() || number == limit {
                break number;
            }
            inspectors.push(play_round(&troop.monkeys, modulus, &mut item));
        };
        chains.push((inspectors.len(), next));
        changes.resize(inspectors.len() + 1, 0);
        follow(&chains, numbers[&start], rounds, &mut changes);
        // A chain that met no known state is forgotten, as another item could run past its end.
        if next == limit || inspectors.len() > MOST_STATES || done == troop.items.len() {
            (1..changes.len()).for_each(|state| changes[state] += changes[state - 1]);
            for (monkey, count) in inspections[..troop.monkeys.len()].iter_mut().enumerate() {
                let mask = |set: &u64| (set >> monkey & 1).wrapping_neg();
                *count += zip(&inspectors, &changes).map(|(s, &n)| mask(s) & n as u64).sum::<u64>();
            }
            (numbers, inspectors, changes, chains) = Default::default();
        }
    }
    inspections
}

/// Returns the monkeys that inspect `item`.
fn play_round(monkeys: &[Monkey], modulus: Divisor, item: &mut Item) -> u64 {
    let mut inspectors = 0;
    // Monkeys take turns in order, so the round lasts while the item goes to a later one.
    while inspectors >> item.holder == 0 {
        inspectors |= 1 << item.holder;
        let monkey = &monkeys[item.holder];
        let worry = monkey.inspect(item.worry.into()).expect("a 64-bit worry cannot overflow");
        *item = Item { holder: monkey.target(worry), worry: modulus.remainder(worry) };
    }
    inspectors
}

/// Adds the visits of an item that starts in `state`.
fn follow(chains: &[Chain], mut state: usize, mut rounds: usize, changes: &mut [i64]) {
    while rounds > 0 {
        let (end, next) = chains[chains.partition_point(|&(end, _)| end <= state)];
        let run = rounds.min(end - state);
        let laps = if next == state { rounds / run } else { 1 };
        changes[state] += laps as i64;
        changes[state + run] -= laps as i64;
        (state, rounds) = (next, rounds - laps * run);
    }
}
