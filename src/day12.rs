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
    map: Grid,
    start: usize,
    end: usize,
}

/// Reads the map, which must mark one start and one end.
#[aoc_generator(day12)]
pub fn parse(input: &str) -> Result<Hill> {
    let is_place = |byte: u8| byte.is_ascii_lowercase() | (byte == b'S') | (byte == b'E');
    let mut map = Grid::parse(input, "a lower-case letter, S or E", is_place)?.with_border(PIT);
    let (start, end) = (find_mark(&map, b'S')?, find_mark(&map, b'E')?);
    (map.cells[start], map.cells[end]) = (b'a', b'z');
    Ok(Hill { map, start, end })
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
    let width = hill.map.width;
    let mut heights = hill.map.cells.clone();
    heights[hill.end] = PIT;
    let (mut frontier, mut next) = (vec![(hill.end, b'z')], Vec::new());
    let mut steps = 0;
    while !frontier.is_empty() {
        for (place, height) in frontier.drain(..) {
            if is_start(place, height) {
                return Ok(steps);
            }
            for neighbour in [place - width, place - 1, place + 1, place + width] {
                if heights[neighbour] >= height - 1 {
                    next.push((neighbour, std::mem::replace(&mut heights[neighbour], PIT)));
                }
            }
        }
        std::mem::swap(&mut frontier, &mut next);
        steps += 1;
    }
    Err(Error::on_line(hill.end / width, "no path climbs to E"))
}

/// The place of the only `mark`. Thanks to the border, a row's index is its line number.
fn find_mark(map: &Grid, mark: u8) -> Result<usize> {
    let mut found = None;
    for (line, row) in map.rows().enumerate().filter(|(_, row)| row.contains(&mark)) {
        for x in (0..map.width).filter(|&x| row[x] == mark) {
            if found.replace(line * map.width + x).is_some() {
                return Err(Error::on_line(line, &format!("a second {}", char::from(mark))));
            }
        }
    }
    let last_line = map.height - 2;
    found.ok_or_else(|| Error::on_line(last_line, &format!("the map has no {}", char::from(mark))))
}
