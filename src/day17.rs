//! Pyroclastic Flow. A row of the tower is a byte and a rock is four of them in a word, so a push
//! is a shift and a collision is an `and`.
//!
//! Part 2 skips ahead by whole cycles. It takes no cycle on trust: it compares every row that the
//! rocks could feel, and no others, so a column that is never closed does no harm.

mod cycle;
mod tower;

use crate::error::{Error, Result};
use crate::scan::Scanner;
use aoc_runner_derive::{aoc, aoc_generator};
use tower::Tower;

const MANY_ROCKS: u64 = 1_000_000_000_000;
/// The rocks that fall before the first try. Real inputs have mostly entered their cycle by then.
const WARM_UP: usize = 400;
/// The rows that rocks may fall past before the search gives up, about a second's work. A real
/// input takes tens of thousands.
const MAX_ROWS_FALLEN: usize = 1 << 28;

/// The jets, as `<` and `>`. There is at least one.
pub struct Jets {
    pushes: Vec<u8>,
    line: usize,
}

/// Reads the line of jets.
#[aoc_generator(day17)]
pub fn parse(input: &str) -> Result<Jets> {
    let mut scanner = Scanner::new(input);
    let jets = scanner.take_run(|byte| (byte == b'<') | (byte == b'>'));
    if jets.is_empty() || !scanner.is_done() {
        return Err(scanner.expected("\"<\" or \">\""));
    }
    Ok(Jets { pushes: jets.to_vec(), line: scanner.line() })
}

/// The height after 2022 rocks.
#[aoc(day17, part1)]
pub fn part1(jets: &Jets) -> usize {
    let mut tower = Tower::new(&jets.pushes);
    for _ in 0..2022 {
        tower.drop_rock();
    }
    tower.height
}

/// The height after a trillion rocks.
#[aoc(day17, part2)]
pub fn part2(jets: &Jets) -> Result<u64> {
    let mut tower = Tower::new(&jets.pushes);
    // The height after each number of rocks.
    let mut heights = vec![0];
    for _ in 0..WARM_UP {
        tower.drop_rock();
        heights.push(tower.height);
    }

    // Brent's method: compare with a checkpoint, and move that on after ever longer waits. The
    // first wait is enough to use every jet, as a rock takes at least four.
    let mut patience = WARM_UP + jets.pushes.len() / 4;
    let mut rows_fallen = 0;
    loop {
        let (checkpoint, start) = (tower.clone(), heights.len() - 1);
        let mut stops = Vec::with_capacity(patience);
        for _ in 0..patience {
            let stop = tower.drop_rock();
            stops.push(stop);
            heights.push(tower.height);
            if tower.phase() == checkpoint.phase()
                && cycle::repeats(&checkpoint, &tower, &mut stops)
            {
                return Ok(extrapolate(&heights[start..], MANY_ROCKS - start as u64));
            }
            rows_fallen += tower.height - stop;
            if rows_fallen > MAX_ROWS_FALLEN {
                let message = "the tower does not settle into a cycle in the time allowed";
                return Err(Error::on_line(jets.line, message));
            }
        }
        patience *= 2;
    }
}

/// The height after `rocks` more rocks, given the heights at both ends of a cycle and in between.
fn extrapolate(cycle: &[usize], rocks: u64) -> u64 {
    let period = cycle.len() - 1;
    let growth = (cycle[period] - cycle[0]) as u64;
    rocks / period as u64 * growth + cycle[(rocks % period as u64) as usize] as u64
}
