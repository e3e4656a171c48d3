//! Rope Bridge. A knot lies in one of nine places next to the knot before it, and that knot makes
//! one of nine moves. A table of those 81 cases gives the new place and the knot's own move, which
//! pulls the next knot, so the rope moves without coordinates or branches. Only the tail needs to
//! know where it is.

mod trail;

use crate::error::Result;
use crate::scan::Scanner;
use aoc_runner_derive::{aoc, aoc_generator};
use trail::Trail;

/// Every step is simulated, so this bounds time and memory. Real inputs take some 12,000.
const MOST_STEPS: u64 = 20_000_000;

/// A vector whose components are -1, 0 or 1, in two bits each: see [`offset`].
type Offset = u8;

const ZERO: Offset = offset(0, 0);

/// Maps a link, from a knot to its leader, and the leader's move to the new link and the knot's
/// move. In both the index and the entry, the link is the high four bits and the move the low.
const PULL: [u8; 256] = {
    let mut table = [0; 256];
    let mut case = 0;
    while case < table.len() {
        let (link, pull) = (components(case as u8 >> 4), components(case as u8));
        let (x, y) = (link.0 + pull.0, link.1 + pull.1);
        let (dx, dy) = if x.abs() > 1 || y.abs() > 1 { (x.signum(), y.signum()) } else { (0, 0) };
        table[case] = offset(x - dx, y - dy) << 4 | offset(dx, dy);
        case += 1;
    }
    table
};

/// Some steps of the head in one direction.
pub struct Motion {
    direction: Offset,
    steps: u32,
}

/// Reads the head's motions.
#[aoc_generator(day9)]
pub fn parse(input: &str) -> Result<Vec<Motion>> {
    let mut total = 0;
    Scanner::new(input).lines(|scanner| {
        let direction = match scanner.byte("U, D, L or R", |byte| b"UDLR".contains(&byte))? {
            b'U' => offset(0, -1),
            b'D' => offset(0, 1),
            b'L' => offset(-1, 0),
            _ => offset(1, 0),
        };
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

fn places_visited<const LINKS: usize>(motions: &[Motion]) -> usize {
    let mut links = [ZERO << 4; LINKS];
    let mut trail = Trail::new();
    for motion in motions {
        for _ in 0..motion.steps {
            let mut pull = motion.direction;
            for link in &mut links {
                let entry = PULL[usize::from(*link | pull)];
                (*link, pull) = (entry & 0xf0, entry & 0x0f);
            }
            trail.step(components(pull));
        }
    }
    trail.count()
}

const fn offset(x: i32, y: i32) -> Offset {
    ((x + 1) << 2 | (y + 1)) as Offset
}

const fn components(offset: Offset) -> (i32, i32) {
    ((offset >> 2 & 3) as i32 - 1, (offset & 3) as i32 - 1)
}
