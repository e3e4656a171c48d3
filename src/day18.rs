//! Boiling Boulders. A droplet of the usual size fits in a box where each line of cells is one
//! word, so faces are counted and steam is spread a whole line at a time. Cubes that lie too far
//! apart for that are kept as sorted lists instead.

mod dense;
mod sparse;

use crate::error::Result;
use crate::scan::Scanner;
use aoc_runner_derive::{aoc, aoc_generator};
use dense::Dense;
use sparse::Sparse;

type Cube = [i32; 3];

/// The cubes of lava. One that is listed twice counts once.
pub struct Droplet(Layout);

enum Layout {
    Dense(Dense),
    Sparse(Sparse),
}

/// Reads a cube from each line.
#[aoc_generator(day18)]
pub fn parse(input: &str) -> Result<Droplet> {
    let cube = |scanner: &mut Scanner| {
        let x = scanner.signed()?;
        scanner.literal(",")?;
        let y = scanner.signed()?;
        scanner.literal(",")?;
        Ok([x, y, scanner.signed()?])
    };
    let cubes = Scanner::new(input).number_lines(b",,\n", |_| true, cube)?;
    let sparse = || Layout::Sparse(Sparse::new(&cubes));
    Ok(Droplet(Dense::new(&cubes).map_or_else(sparse, Layout::Dense)))
}

/// The faces that touch no other cube.
#[aoc(day18, part1)]
pub fn part1(droplet: &Droplet) -> usize {
    match &droplet.0 {
        Layout::Dense(dense) => dense.surface(),
        Layout::Sparse(sparse) => sparse.surface(),
    }
}

/// The faces that steam can reach from outside.
#[aoc(day18, part2)]
pub fn part2(droplet: &Droplet) -> usize {
    match &droplet.0 {
        Layout::Dense(dense) => dense.outer_surface(),
        Layout::Sparse(sparse) => sparse.outer_surface(),
    }
}
