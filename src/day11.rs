//! Monkey in the Middle. Items never affect each other, so each is followed on its own. In part 2
//! a worry level matters only modulo the monkeys' divisors. An item then has finitely many states,
//! and in practice repeats one after a few hundred rounds; the remaining rounds are arithmetic.

mod monkey;
mod orbits;

use crate::divisor::Divisor;
use crate::error::{Error, Result};
use crate::scan::Scanner;
use aoc_runner_derive::{aoc, aoc_generator};
use monkey::{Item, Monkey};

const RELIEVED_ROUNDS: usize = 20;
const WORRIED_ROUNDS: usize = 10_000;
/// A set of monkeys is a `u64`.
const MOST_MONKEYS: usize = u64::BITS as usize;

/// At least two monkeys, each of which throws to others of them, and the items that they hold.
pub struct Troop {
    monkeys: Vec<Monkey>,
    items: Vec<Item>,
}

/// Reads the notes.
#[aoc_generator(day11)]
pub fn parse(input: &str) -> Result<Troop> {
    let mut scanner = Scanner::new(input);
    let (mut monkeys, mut items) = (Vec::new(), Vec::new());
    while monkeys.is_empty() || !scanner.is_done() {
        if monkeys.len() == MOST_MONKEYS {
            return Err(scanner.fault(&format!("there may be at most {MOST_MONKEYS} monkeys")));
        }
        monkeys.push(Monkey::parse(&mut scanner, monkeys.len(), &mut items)?);
    }
    for (number, monkey) in monkeys.iter().enumerate() {
        for (target, line) in monkey.targets.into_iter().zip(monkey.target_lines) {
            if target == number || target >= monkeys.len() {
                return Err(Error::on_line(line, "no other monkey has this number"));
            }
        }
    }
    Ok(Troop { monkeys, items })
}

/// The monkey business after 20 rounds in which each inspection divides the worry by three.
#[aoc(day11, part1)]
pub fn part1(troop: &Troop) -> Result<u128> {
    let mut inspections = [0; MOST_MONKEYS];
    // Division does not go with a modulus, so this part needs the true levels.
    let start = |item: &Item| (item.holder, u128::from(item.worry), 0);
    let mut in_play: Vec<_> = troop.items.iter().map(start).collect();
    while !in_play.is_empty() {
        // One throw of each item in turn lets the processor overlap their multiplications.
        for (holder, worry, round) in &mut in_play {
            let monkey = &troop.monkeys[*holder];
            let overflow = || Error::on_line(monkey.operation_line, "the worry outgrows 128 bits");
            inspections[*holder] += 1;
            *worry = monkey.inspect(*worry).ok_or_else(overflow)? / 3;
            let target = monkey.target(*worry);
            // A later monkey still has its turn in this round.
            *round += usize::from(target < *holder);
            *holder = target;
        }
        in_play.retain(|&(_, _, round)| round < RELIEVED_ROUNDS);
    }
    Ok(monkey_business(inspections))
}

/// The monkey business after 10,000 rounds without relief.
#[aoc(day11, part2)]
pub fn part2(troop: &Troop) -> Result<u128> {
    let modulus = Divisor::new(common_multiple(&troop.monkeys)?);
    Ok(monkey_business(orbits::inspections(troop, modulus, WORRIED_ROUNDS)))
}

/// The product of the two highest counts.
fn monkey_business(mut inspections: [u64; MOST_MONKEYS]) -> u128 {
    inspections.sort_unstable();
    let [.., second, first] = inspections;
    u128::from(first) * u128::from(second)
}

/// The least common multiple of the divisors.
fn common_multiple(monkeys: &[Monkey]) -> Result<u64> {
    monkeys.iter().try_fold(1_u64, |multiple, monkey| {
        let (mut common, mut rest) = (multiple, monkey.divisor.value);
        while rest != 0 {
            (common, rest) = (rest, common % rest);
        }
        (multiple / common).checked_mul(monkey.divisor.value).ok_or_else(|| {
            Error::on_line(monkey.test_line, "the divisors' common multiple outgrows 64 bits")
        })
    })
}
