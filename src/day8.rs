//! Treetop Tree House. Looking up and down treats all the columns alike, so those directions are
//! swept a row at a time, in loops that the compiler vectorises. Looking sideways goes tree by
//! tree, and is skipped wherever it cannot change the answer.

use crate::error::{Error, Result};
use crate::grid::Grid;
use aoc_runner_derive::{aoc, aoc_generator};

const TALLEST: u8 = b'9';

/// A distance up or down. Narrow numbers put more columns in a vector.
type Distance = u16;

/// The heights, as their digits.
pub struct Forest(Grid);

/// Reads the heights.
#[aoc_generator(day8)]
pub fn parse(input: &str) -> Result<Forest> {
    let grid = Grid::parse(input, "a digit", |byte| byte.is_ascii_digit())?;
    if grid.height > usize::from(Distance::MAX) {
        let message = format!("a forest may have at most {} rows", Distance::MAX);
        return Err(Error::on_line(grid.height, &message));
    }
    Ok(Forest(grid))
}

/// The trees that can be seen from outside.
#[aoc(day8, part1)]
pub fn part1(Forest(grid): &Forest) -> usize {
    let mut visible = vec![false; grid.cells.len()];
    let width = grid.width;
    mark_columns(width, grid.rows().zip(visible.chunks_exact_mut(width)));
    mark_columns(width, grid.rows().zip(visible.chunks_exact_mut(width)).rev());
    for (row, marks) in grid.rows().zip(visible.chunks_exact_mut(width)) {
        let tallest = row.iter().copied().fold(0, u8::max);
        mark_line(tallest, row.iter().zip(&mut *marks));
        mark_line(tallest, row.iter().zip(marks).rev());
    }
    visible.iter().filter(|&&mark| mark).count()
}

/// The highest product of a tree's four viewing distances.
#[aoc(day8, part2)]
pub fn part2(Forest(grid): &Forest) -> u128 {
    let width = grid.width;
    let (mut up, mut down) = (vec![0; grid.cells.len()], vec![0; grid.cells.len()]);
    measure_columns(width, grid.rows().zip(up.chunks_exact_mut(width)));
    measure_columns(width, grid.rows().zip(down.chunks_exact_mut(width)).rev());

    // Left and right add up to less than the width, which bounds their product.
    let widest = (width as u128).pow(2) / 4 + 1;
    let (mut best, mut hopeless) = (0, 0);
    for (row, (up, down)) in grid.rows().zip(up.chunks_exact(width).zip(down.chunks_exact(width))) {
        for (x, (&up, &down)) in up.iter().zip(down).enumerate() {
            let vertical = u32::from(up) * u32::from(down);
            if vertical > hopeless {
                let left = distance(row[x], row[..x].iter().rev());
                let right = distance(row[x], row[x + 1..].iter());
                let score = u128::from(vertical) * left * right;
                if score > best {
                    (best, hopeless) = (score, (score / widest) as u32);
                }
            }
        }
    }
    best
}

/// Marks the trees that are taller than all before them in their column.
fn mark_columns<'a>(width: usize, rows: impl Iterator<Item = (&'a [u8], &'a mut [bool])>) {
    let mut skyline = vec![0; width];
    for (row, marks) in rows {
        for ((&tree, mark), highest) in row.iter().zip(marks).zip(&mut skyline) {
            *mark |= tree > *highest;
            *highest = tree.max(*highest);
        }
    }
}

/// Marks the trees that are taller than all before them. The `tallest` hides all the rest.
fn mark_line<'a>(tallest: u8, trees: impl Iterator<Item = (&'a u8, &'a mut bool)>) {
    let mut highest = 0;
    for (&tree, mark) in trees {
        if tree > highest {
            (highest, *mark) = (tree, true);
            if tree == tallest {
                break;
            }
        }
    }
}

/// Notes how far each tree sees back along its column.
fn measure_columns<'a>(width: usize, rows: impl Iterator<Item = (&'a [u8], &'a mut [Distance])>) {
    // For each height and column, how far a tree of that height would see from the current row.
    let mut views: Vec<Distance> = vec![0; 10 * width];
    for (row, distances) in rows {
        for (height, views) in (b'0'..=TALLEST).zip(views.chunks_exact_mut(width)) {
            for ((&tree, distance), view) in row.iter().zip(&mut *distances).zip(views) {
                *distance |= *view * Distance::from(tree == height);
                *view = *view * Distance::from(tree < height) + 1;
            }
        }
    }
}

/// How many of `trees` can be seen from `height`. The views of equal trees do not overlap, so all
/// the calls for one direction read a row at most ten times.
fn distance<'a>(height: u8, mut trees: impl ExactSizeIterator<Item = &'a u8>) -> u128 {
    let to_edge = trees.len();
    trees.position(|&tree| tree >= height).map_or(to_edge, |before| before + 1) as u128
}
