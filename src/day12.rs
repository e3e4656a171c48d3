//! Hill Climbing Algorithm. Part 2 has many starts and one end, so both parts search breadth
//! first from the end, walking the climb backwards until they meet a start.

use crate::error::{Error, Result};
use crate::grid::Grid;
use aoc_runner_derive::{aoc, aoc_generator};
use std::cell::Cell;

/// Too low to climb from to any letter. It fences the map in, and covers the places that a search
/// has reached, so one comparison decides a step.
const PIT: u8 = 0;

/// The heights, as letters, inside a border of pits.
pub struct Hill {
    heights: Vec<u8>,
    width: usize,
    /// Places count from the first one under the top border.
    start: u32,
    end: u32,
    end_line: usize,
}

/// Reads the map, which must mark one start and one end.
#[aoc_generator(day12)]
pub fn parse(input: &str) -> Result<Hill> {
    let is_place = |byte: u8| byte.is_ascii_lowercase() | (byte == b'S') | (byte == b'E');
    let grid = Grid::parse(input, "a lower-case letter, S or E", is_place)?;
    // One column of pits serves as both the left and the right border.
    let width = grid.width + 1;
    let mut heights = vec![PIT; (grid.height + 2) * width];
    for (padded, row) in heights.chunks_exact_mut(width).skip(1).zip(grid.rows()) {
        padded[..grid.width].copy_from_slice(row);
    }
    let ((start, _), (end, end_line)) = (find_mark(&grid, 'S')?, find_mark(&grid, 'E')?);
    let [start, end] = [start, end].map(|cell| cell + cell / grid.width);
    (heights[width + start], heights[width + end]) = (b'a', b'z');
    Ok(Hill { heights, width, start: start as u32, end: end as u32, end_line })
}

/// The fewest steps from the start to the end.
#[aoc(day12, part1)]
pub fn part1(hill: &Hill) -> Result<usize> {
    descend(hill, |place, _| place == hill.start)
}

/// The fewest steps from any lowest place to the end.
#[aoc(day12, part2)]
pub fn part2(hill: &Hill) -> Result<usize> {
    descend(hill, |_, height| height == b'a')
}

fn descend(hill: &Hill, is_start: impl Fn(u32, u8) -> bool) -> Result<usize> {
    let (width, mut heights) = (hill.width, hill.heights.clone());
    heights[width + hill.end as usize] = PIT;
    let heights = Cell::from_mut(&mut heights[..]).as_slice_of_cells();
    // The map as seen from each side. These have one length, so one bounds check serves all four.
    let view = |offset: usize| {
        (&heights[offset..][..heights.len() - 2 * width], offset.wrapping_sub(width) as u32)
    };
    let sides = [view(width - 1), view(width + 1), view(0), view(2 * width)];
    let original = &hill.heights[width..][..sides[0].0.len()];
    // No place enters twice, so the queue never wraps. Each turn takes one step's worth from it.
    let queue = vec![Cell::new(hill.end); heights.len()];
    let (mut head, mut tail, mut steps) = (0, 1, 0);
    while head < tail {
        for place in queue[std::mem::replace(&mut head, tail)..tail].iter().map(Cell::get) {
            let height = original[place as usize];
            if is_start(place, height) {
                return Ok(steps);
            }
            for (side, step) in sides {
                if side[place as usize].get() >= height - 1 {
                    seldom();
                    side[place as usize].set(PIT);
                    queue[tail].set(place.wrapping_add(step));
                    tail += 1;
                }
            }
        }
        steps += 1;
    }
    Err(Error::on_line(hill.end_line, "no path climbs to E"))
}

/// Tells the compiler that a branch is the rarer one. Of four sides, about one is new.
#[cold]
fn seldom() {}

/// The index and the line of the only `mark`.
fn find_mark(grid: &Grid, mark: char) -> Result<(usize, usize)> {
    // A test with no early exit becomes vector code, and rules most of the map out.
    let has_mark = |row: &[u8]| row.iter().fold(false, |has, &cell| has | (cell == mark as u8));
    let runs = grid.cells.chunks(128).zip((0..).step_by(128)).filter(|(run, _)| has_mark(run));
    let cells = runs.flat_map(|(run, start)| start..start + run.len());
    let mut marks = cells.filter(|&at| grid.cells[at] == mark as u8);
    let first = marks.next().ok_or_else(|| grid.fault(&format!("the map has no {mark}")))?;
    match marks.next() {
        Some(at) => Err(Error::on_line(grid.lines[at / grid.width], &format!("a second {mark}"))),
        None => Ok((first, grid.lines[first / grid.width])),
    }
}
