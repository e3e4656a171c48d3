//! The states that items are in at the start of a round, each linked to the one a round later.
//!
//! Items soon run into states that others have been through, so a round is played only the first
//! time. After that, following an item just counts how often each state comes up.

use super::MOST_MONKEYS;
use super::monkey::{Item, Monkey, remainder};
use crate::cpu::members;
use crate::fast_map::FastMap;

/// Real notes lead to some 2,000 states.
const USUAL_STATES: usize = 3000;
/// Beyond this the states are forgotten, so that notes without short cycles need little memory.
const MOST_STATES: usize = 100_000;

pub struct Orbits<'a> {
    monkeys: &'a [Monkey],
    modulus: u64,
    states: Vec<State>,
    indices: FastMap<Item, usize>,
    /// The states of the item that is being followed, by round.
    path: Vec<usize>,
    inspections: [u64; MOST_MONKEYS],
}

struct State {
    item: Item,
    /// The state a round later, once that round has been played.
    next: Option<u32>,
    /// Where this state was last put in `path`.
    round: u32,
    /// The monkeys that inspect the item in this round, a bit each.
    inspectors: u64,
    /// The rounds that have begun in this state.
    visits: u64,
}

impl<'a> Orbits<'a> {
    /// `modulus` is a multiple of every monkey's divisor.
    pub fn new(monkeys: &'a [Monkey], modulus: u64) -> Self {
        Self {
            monkeys,
            modulus,
            states: Vec::with_capacity(USUAL_STATES),
            indices: FastMap::with_capacity_and_hasher(USUAL_STATES, Default::default()),
            path: Vec::new(),
            inspections: [0; MOST_MONKEYS],
        }
    }

    /// Adds what happens to `item` in `rounds` rounds.
    pub fn follow(&mut self, item: Item, rounds: usize) {
        if self.states.len() > MOST_STATES {
            self.settle();
        }
        self.path.clear();
        let mut index = self.index_of(item);
        for round in 0..rounds {
            let state = &mut self.states[index];
            if self.path.get(state.round as usize) == Some(&index) {
                let (cycle, left) = (&self.path[state.round as usize..], rounds - round);
                let (laps, extra) = (left / cycle.len(), left % cycle.len());
                for (step, &index) in cycle.iter().enumerate() {
                    self.states[index].visits += laps as u64 + u64::from(step < extra);
                }
                return;
            }
            state.round = round as u32;
            state.visits += 1;
            self.path.push(index);
            index = match state.next {
                Some(next) => next as usize,
                None => self.play_round(index),
            };
        }
    }

    /// How many items each monkey has inspected.
    pub fn inspections(mut self) -> [u64; MOST_MONKEYS] {
        self.settle();
        self.inspections
    }

    /// Plays the round that begins in state `index`, and returns the next state.
    fn play_round(&mut self, index: usize) -> usize {
        let mut item = self.states[index].item;
        let mut inspectors = 0;
        // Monkeys take turns in order, so the round lasts while the item goes to a later one.
        while inspectors >> item.holder == 0 {
            inspectors |= 1 << item.holder;
            let monkey = &self.monkeys[item.holder];
            let worry = monkey.inspect(item.worry.into()).expect("a 64-bit worry cannot overflow");
            item = Item { holder: monkey.target(worry), worry: remainder(worry, self.modulus) };
        }
        let next = self.index_of(item);
        let state = &mut self.states[index];
        (state.next, state.inspectors) = (Some(next as u32), inspectors);
        next
    }

    #[inline]
    fn index_of(&mut self, item: Item) -> usize {
        *self.indices.entry(item).or_insert_with(|| {
            self.states.push(State { item, next: None, round: 0, inspectors: 0, visits: 0 });
            self.states.len() - 1
        })
    }

    /// Turns the visits into inspections, and forgets the states.
    fn settle(&mut self) {
        self.indices.clear();
        for State { inspectors, visits, .. } in self.states.drain(..) {
            members(inspectors).for_each(|monkey| self.inspections[monkey] += visits);
        }
    }
}
