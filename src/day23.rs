//! Unstable Diffusion. With a bit for each tile, a round is a few dozen logical operations on whole
//! words. The bits are laid out so that a tile's neighbours have the same bit in nearby words,
//! which leaves no shifts in the inner loops and lets the compiler turn them into vector code.
//!
//! Only elves that face each other can propose the same tile: two at right angles would be
//! diagonal neighbours, and each would have seen the other.

mod grove;
mod round;

use crate::error::Result;
use crate::grid::Grid;
use aoc_runner_derive::{aoc, aoc_generator};
use grove::{BANDS, Grove};
use round::play;

/// The puzzle does not promise that the elves stop. They get this many tiles times rounds, which
/// is a few seconds' work and thousands of times what a real input takes.
const MAX_WORK: u64 = 1 << 36;

/// The first positions, with at least one elf.
pub struct Scan(Grid);

/// Reads the map.
#[aoc_generator(day23)]
pub fn parse(input: &str) -> Result<Scan> {
    let grid = Grid::parse(input, "\".\" or \"#\"", |byte| matches!(byte, b'.' | b'#'))?;
    if !grid.cells.contains(&b'#') {
        return Err(grid.fault("there are no elves"));
    }
    Ok(Scan(grid))
}

/// The empty tiles in the rectangle around the elves after ten rounds.
#[aoc(day23, part1)]
pub fn part1(scan: &Scan) -> usize {
    let mut grove = Grove::new(&scan.0);
    for round in 0..10 {
        play(&mut grove, round);
    }
    let (columns, rows) = grove.bounds();
    columns.len() * rows.len() - grove.population()
}

/// The first round in which no elf moves.
#[aoc(day23, part2)]
pub fn part2(scan: &Scan) -> Result<usize> {
    rounds_to_settle(scan, MAX_WORK)
}

fn rounds_to_settle(scan: &Scan, max_work: u64) -> Result<usize> {
    let mut grove = Grove::new(&scan.0);
    let (mut round, mut work) = (0, 0);
    while play(&mut grove, round) {
        round += 1;
        work += (grove.shape.live().len() * BANDS) as u64;
        if work > max_work {
            return Err(scan.0.fault(&format!("the elves are still moving after {round} rounds")));
        }
    }
    Ok(round + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_up_when_the_work_runs_out() {
        let scan = parse(&"########\n".repeat(8)).unwrap();
        assert!(rounds_to_settle(&scan, MAX_WORK).is_ok());
        assert_eq!(rounds_to_settle(&scan, 1000).map_err(|error| error.line()), Err(8));
    }
}
