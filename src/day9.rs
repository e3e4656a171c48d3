//! Rope Bridge. A knot's move depends only on where its leader is relative to it and how that
//! moves, so the rope needs neither coordinates nor branches: it is a few bits for each knot. Only
//! the tail has to know where it is.

mod rope;
mod trail;

use crate::error::Result;
use crate::scan::Scanner;
use aoc_runner_derive::{aoc, aoc_generator};
use rope::{Directions, Rope};
use trail::Trail;

/// Every step is simulated, so this bounds time and memory. Real inputs take some 12,000.
const MOST_STEPS: u64 = 20_000_000;

/// Some steps of the head in one direction.
pub struct Motion {
    direction: Directions,
    steps: u32,
}

/// Reads the head's motions.
#[aoc_generator(day9)]
pub fn parse(input: &str) -> Result<Vec<Motion>> {
    let mut total = 0;
    Scanner::new(input).lines(|scanner| {
        let letter = scanner.byte("U, D, L or R", |byte| b"UDLR".contains(&byte))?;
        // Sums rather than branches, as the letter cannot be predicted.
        let ways = [(b'U', rope::UP), (b'D', rope::DOWN), (b'L', rope::LEFT), (b'R', rope::RIGHT)];
        let direction = ways.iter().map(|&(name, way)| way * u64::from(name == letter)).sum();
        scanner.literal(" ")?;
        let steps = scanner.unsigned()?;
        total += u64::from(steps);
        if total > MOST_STEPS {
            return Err(scanner.fault(&format!("the head may take at most {MOST_STEPS} steps")));
        }
        Ok(Motion { direction, steps })
    })
}

/// The places that the tail of a rope of two knots visits.
#[aoc(day9, part1)]
pub fn part1(motions: &[Motion]) -> usize {
    places_visited::<1>(motions)
}

/// The places that the tail of a rope of ten knots visits.
#[aoc(day9, part2)]
pub fn part2(motions: &[Motion]) -> usize {
    places_visited::<9>(motions)
}

fn places_visited<const FOLLOWERS: u32>(motions: &[Motion]) -> usize {
    let mut rope = Rope::<FOLLOWERS>::default();
    let mut trail = Trail::new();
    // The head stands still at the end, until its last move has reached the tail.
    let rest = Motion { direction: 0, steps: FOLLOWERS };
    for motion in motions.iter().chain([&rest]) {
        for _ in 0..motion.steps {
            trail.step(rope.tick(motion.direction));
        }
    }
    trail.count()
}
