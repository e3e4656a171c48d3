//! Treetop Tree House. Looking up and down treats all columns alike, so those directions are swept
//! for a strip of columns at once, in loops that the compiler vectorises. Looking sideways goes
//! tree by tree, and is skipped wherever it cannot change the answer.

mod strip;

use crate::error::Result;
use crate::grid::Grid;
use aoc_runner_derive::{aoc, aoc_generator};
use strip::{FAR, LANES, Lanes};

/// The heights, as their digits. Zeros, which are lower than any digit, fill the last strip.
pub struct Forest {
    lanes: Vec<Lanes>,
    strips: usize,
    width: usize,
    height: usize,
}

/// Reads the heights.
#[aoc_generator(day8)]
pub fn parse(input: &str) -> Result<Forest> {
    let grid = Grid::parse(input, "a digit", |byte| byte.is_ascii_digit())?;
    let (width, height, strips) = (grid.width, grid.height, grid.width.div_ceil(LANES));
    let mut lanes = vec![[0; LANES]; strips * height];
    for (padded, row) in lanes.chunks_exact_mut(strips).zip(grid.rows()) {
        padded.as_flattened_mut()[..width].copy_from_slice(row);
    }
    Ok(Forest { lanes, strips, width, height })
}

/// The trees that can be seen from outside.
#[aoc(day8, part1)]
pub fn part1(forest: &Forest) -> usize {
    let mut visible = vec![[0; LANES]; forest.lanes.len()];
    for strip in 0..forest.strips {
        let places = (0..forest.height).map(|y| y * forest.strips + strip);
        strip::mark(&forest.lanes, places.clone(), &mut visible);
        strip::mark(&forest.lanes, places.rev(), &mut visible);
    }
    for (y, marks) in visible.chunks_exact_mut(forest.strips).enumerate() {
        let (row, marks) = (forest.row(y), marks.as_flattened_mut());
        let tallest = row.iter().copied().fold(0, u8::max);
        mark_line(tallest, row.iter().zip(&mut *marks));
        mark_line(tallest, row.iter().zip(marks).rev());
    }
    visible.iter().map(|marks| usize::from(marks.iter().sum::<u8>())).sum()
}

/// The highest product of a tree's four viewing distances.
#[aoc(day8, part2)]
pub fn part2(forest: &Forest) -> u128 {
    // Left and right add up to less than the width, so their product is less than this.
    let widest = (forest.width as u128).pow(2) / 4 + 1;
    // A tree cannot beat `best` unless up times down exceeds `hopeless`.
    let (mut best, mut hopeless) = (0, 0);
    let (mut up, mut down) = (vec![[0; LANES]; forest.height], vec![[0; LANES]; forest.height]);
    for strip in 0..forest.strips {
        strip::measure(forest.strip(strip).zip(&mut up));
        strip::measure(forest.strip(strip).zip(&mut down).rev());
        for (y, (up, down)) in up.iter().zip(&down).enumerate() {
            for lane in strip::promising(up, down, hopeless) {
                let score = forest.score(strip * LANES + lane, y, up[lane], down[lane]);
                if score > best {
                    (best, hopeless) = (score, u16::try_from(score / widest).unwrap_or(u16::MAX));
                }
            }
        }
    }
    best
}

impl Forest {
    fn row(&self, y: usize) -> &[u8] {
        &self.lanes[y * self.strips..].as_flattened()[..self.width]
    }

    /// The rows of one strip, from the top down.
    fn strip(&self, strip: usize) -> impl DoubleEndedIterator<Item = &Lanes> + ExactSizeIterator {
        (0..self.height).map(move |y| &self.lanes[y * self.strips + strip])
    }

    /// The score of a tree, given what the sweeps found. The filling of a strip has none.
    fn score(&self, x: usize, y: usize, up: u8, down: u8) -> u128 {
        let row = self.row(y);
        let Some(&tree) = row.get(x) else { return 0 };
        let column = |y| &self.row(y)[x];
        let up = if up < FAR { up.into() } else { distance(tree, (0..y).rev().map(column)) };
        let below = (y + 1..self.height).map(column);
        let down = if down < FAR { down.into() } else { distance(tree, below) };
        up * down * distance(tree, row[..x].iter().rev()) * distance(tree, row[x + 1..].iter())
    }
}

/// Marks the trees that are taller than all before them. The `tallest` hides all the rest.
fn mark_line<'a>(tallest: u8, trees: impl Iterator<Item = (&'a u8, &'a mut u8)>) {
    let mut highest = 0;
    for (&tree, mark) in trees {
        if tree > highest {
            (highest, *mark) = (tree, 1);
            if tree == tallest {
                break;
            }
        }
    }
}

/// How many of `trees` can be seen from `height`. The views of equal trees do not overlap, so all
/// the calls for one direction read a line at most ten times.
fn distance<'a>(height: u8, mut trees: impl ExactSizeIterator<Item = &'a u8>) -> u128 {
    let to_edge = trees.len();
    trees.position(|&tree| tree >= height).map_or(to_edge, |before| before + 1) as u128
}
