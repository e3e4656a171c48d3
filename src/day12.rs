//! Hill Climbing Algorithm. Part 2 has many starts and one end, so both parts search breadth
//! first from the end, walking the climb backwards until they meet a start.

use crate::error::{Error, Result};
use crate::grid::Grid;
use aoc_runner_derive::{aoc, aoc_generator};

/// Too low to climb from to any letter. It fences the map in, and covers the places that a search
/// has reached, so one comparison decides a step.
const PIT: u8 = 0;

/// The heights, as letters, inside a border of pits.
pub struct Hill {
    heights: Vec<u8>,
    width: usize,
    start: usize,
    end: usize,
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
    let place = |(x, y): (usize, usize)| (y + 1) * width + x;
    let (start, end) = (find_mark(&grid, b'S')?, find_mark(&grid, b'E')?);
    (heights[place(start)], heights[place(end)]) = (b'a', PIT);
    Ok(Hill { heights, width, start: place(start), end: place(end), end_line: grid.lines[end.1] })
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

fn descend(hill: &Hill, is_start: impl Fn(usize, u8) -> bool) -> Result<usize> {
    let mut heights = hill.heights.clone();
    let width = hill.width;
    // Each entry has a place above its height.
    let (mut frontier, mut next) = (vec![hill.end << 8 | usize::from(b'z')], Vec::new());
    let (mut steps, mut length) = (0, 1);
    while length > 0 {
        if next.len() < 4 * length {
            next.resize(8 * length + 256, 0);
        }
        for &entry in &frontier[..std::mem::take(&mut length)] {
            let (place, height) = (entry >> 8, entry as u8);
            if is_start(place, height) {
                return Ok(steps);
            }
            let around = &mut heights[place - width..][..=2 * width];
            for offset in [0, width - 1, width + 1, 2 * width] {
                if around[offset] >= height - 1 {
                    next[length] = (place - width + offset) << 8 | usize::from(around[offset]);
                    (around[offset], length) = (PIT, length + 1);
                }
            }
        }
        (frontier, next, steps) = (next, frontier, steps + 1);
    }
    Err(Error::on_line(hill.end_line, "no path climbs to E"))
}

/// The column and the row of the only `mark`.
fn find_mark(grid: &Grid, mark: u8) -> Result<(usize, usize)> {
    let has_mark = |row: &[u8]| row.iter().fold(false, |has, &cell| has | (cell == mark));
    let rows = grid.rows().enumerate().filter(|(_, row)| has_mark(row));
    let mut marks = rows
        .flat_map(|(y, row)| (0..row.len()).filter(move |&x| row[x] == mark).map(move |x| (x, y)));
    match (marks.next(), marks.next(), char::from(mark)) {
        (Some(only), None, _) => Ok(only),
        (_, Some((_, y)), mark) => Err(Error::on_line(grid.lines[y], &format!("a second {mark}"))),
        (None, _, mark) => Err(grid.fault(&format!("the map has no {mark}"))),
    }
}
