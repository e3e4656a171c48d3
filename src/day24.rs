//! Blizzard Basin. All the tiles where the expedition could be are tracked at once, a bit for each.
//! Every minute that set spreads by one step and loses the tiles under blizzards. The blizzards of
//! one direction move as a block, so their places are the first ones, read at an offset.
//!
//! The entrance and the exit are safe places to wait. So arriving early never hurts, and the three
//! trips of part 2 can be planned one after the other.

use crate::error::{Error, Result};
use crate::grid::Grid;
use aoc_runner_derive::{aoc, aoc_generator};

const BITS: usize = u64::BITS as usize;
/// The words times minutes that a trip may take, a few seconds' work. To prove that a large valley
/// has no path could take far longer.
const MAX_WORK: usize = 1 << 30;

/// The inside of the valley, cut into strips of 64 columns that have a word for each row.
pub struct Valley {
    width: usize,
    height: usize,
    /// The columns of the gaps in the top and the bottom wall.
    entrance: usize,
    exit: usize,
    /// These hold the valley twice, side by side, so that reading at an offset never wraps.
    east: Strips,
    west: Strips,
    /// These hold it twice, one above the other.
    north: Strips,
    south: Strips,
}

type Strips = Vec<Vec<u64>>;

/// Reads the map.
#[aoc_generator(day24)]
pub fn parse(input: &str) -> Result<Valley> {
    let is_tile = |byte| matches!(byte, b'#' | b'.' | b'>' | b'<' | b'^' | b'v');
    let grid = Grid::parse(input, "a wall, ground or a blizzard", is_tile)?;
    let lines: Vec<&[u8]> = grid.cells.chunks_exact(grid.width).collect();
    let mut rows = Vec::with_capacity(grid.height);
    for (number, line) in (1..).zip(&lines) {
        let is_end = number == 1 || number == grid.height;
        match line {
            [b'#', row @ .., b'#'] if is_end || !row.contains(&b'#') => rows.push(row),
            _ => {
                return Err(Error::on_line(
                    number,
                    "a row needs a wall at each end and none between",
                ));
            }
        }
    }
    let [top, inside @ .., bottom] = &rows[..] else {
        return Err(Error::on_line(1, "the valley needs a bottom wall"));
    };
    let (entrance, exit) = (gap(top, 1)?, gap(bottom, grid.height)?);
    if inside.is_empty() {
        return Err(Error::on_line(2, "the valley needs a row between its walls"));
    }

    let width = top.len();
    let [east, west] = [b'>', b'<'].map(|arrow| twice_across(strips(inside, arrow), width));
    let [north, south] = [b'^', b'v']
        .map(|arrow| strips(inside, arrow).iter().map(|strip| strip.repeat(2)).collect());
    Ok(Valley { width, height: inside.len(), entrance, exit, east, west, north, south })
}

/// The minutes to reach the exit.
#[aoc(day24, part1)]
pub fn part1(valley: &Valley) -> Result<usize> {
    let (first, last) = valley.ends();
    valley.cross(first, last, 0)
}

/// The minutes to reach the exit, go back to the entrance, and reach the exit again.
#[aoc(day24, part2)]
pub fn part2(valley: &Valley) -> Result<usize> {
    let (first, last) = valley.ends();
    let there = valley.cross(first, last, 0)?;
    let back = valley.cross(last, first, there)?;
    valley.cross(first, last, back)
}

/// The column of the only gap in a wall.
fn gap(wall: &[u8], line: usize) -> Result<usize> {
    let mut gaps = wall.iter().enumerate().filter(|&(_, &tile)| tile != b'#');
    match (gaps.next(), gaps.next()) {
        (Some((column, b'.')), None) => Ok(column),
        _ => Err(Error::on_line(line, "expected a wall with one gap")),
    }
}

/// The blizzards that look like `arrow`.
fn strips(rows: &[&[u8]], arrow: u8) -> Strips {
    let word = |tiles: &[u8]| {
        tiles.iter().take(BITS).rfold(0, |word, &tile| word << 1 | u64::from(tile == arrow))
    };
    let strip = |left: usize| rows.iter().map(|row| word(&row[left..])).collect();
    (0..rows[0].len()).step_by(BITS).map(strip).collect()
}

/// Adds a copy `width` columns to the right.
fn twice_across(strips: Strips, width: usize) -> Strips {
    let mut twice = strips.clone();
    twice.resize(2 * strips.len() + 1, vec![0; strips[0].len()]);
    for (index, strip) in (width / BITS..).zip(strips) {
        for (y, word) in strip.into_iter().enumerate() {
            let shifted = u128::from(word) << (width % BITS);
            twice[index][y] |= shifted as u64;
            twice[index + 1][y] |= (shifted >> BITS) as u64;
        }
    }
    twice
}

/// A column and a row inside the valley.
type Tile = (usize, usize);

impl Valley {
    /// The tiles next to the entrance and the exit.
    fn ends(&self) -> (Tile, Tile) {
        ((self.entrance, 0), (self.exit, self.height - 1))
    }

    /// The minute of stepping out from `last`, for one who waits outside `first` at `start`.
    fn cross(&self, first: Tile, last: Tile, start: usize) -> Result<usize> {
        // The strips lie end to end, with an empty word around each and an empty strip around all.
        let pitch = self.height + 2;
        let locate = |(x, y): Tile| ((x / BITS + 1) * pitch + y + 1, 1 << (x % BITS));
        let ((first_word, first_bit), (last_word, last_bit)) = (locate(first), locate(last));
        let mut reached = vec![0; (self.north.len() + 2) * pitch];
        let (mut next, mut one_period_ago) = (reached.clone(), reached.clone());

        let no_way = |message| Err(Error::on_line(self.height + 2, message));
        for elapsed in 1..=MAX_WORK / reached.len() {
            // A bit in the empty word outside `first` spreads to that tile alone.
            reached[if first.1 == 0 { first_word - 1 } else { first_word + 1 }] = first_bit;
            self.spread(&reached, &mut next, start + elapsed);
            (reached, next) = (next, reached);
            if reached[last_word] & last_bit != 0 {
                return Ok(start + elapsed + 1);
            }
            // The blizzards are back where they began. If the set is too, it will never change.
            if elapsed % self.width == 0 && elapsed % self.height == 0 {
                if reached == one_period_ago {
                    return no_way("no path leads through the blizzards");
                }
                one_period_ago.clone_from(&reached);
            }
        }
        no_way("no path through the blizzards was found in the time allowed")
    }

    /// Fills `next` with the tiles that are clear at `minute` and at most a step from `reached`.
    fn spread(&self, reached: &[u64], next: &mut [u64], minute: usize) {
        let (height, pitch) = (self.height, self.height + 2);
        let (across, down) = (minute % self.width, minute % height);
        for strip in 0..self.north.len() {
            let east = window(&self.east, strip * BITS + self.width - across, height);
            let west = window(&self.west, strip * BITS + across, height);
            let north = &self.north[strip][down..][..height];
            let south = &self.south[strip][height - down..][..height];
            let inside = u64::MAX >> ((strip + 1) * BITS).saturating_sub(self.width);

            let top = (strip + 1) * pitch + 1;
            let words = |start: usize| &reached[start..][..height];
            let (above, here, below) = (words(top - 1), words(top), words(top + 1));
            let (left, right) = (words(top - pitch), words(top + pitch));
            let next = &mut next[top..][..height];
            for y in 0..height {
                let from_left = here[y] << 1 | left[y] >> (BITS - 1);
                let from_right = here[y] >> 1 | right[y] << (BITS - 1);
                let clear = inside & !(east(y) | west(y) | north[y] | south[y]);
                next[y] = clear & (here[y] | above[y] | below[y] | from_left | from_right);
            }
        }
    }
}

/// For each row, the 64 tiles from `column` on.
#[inline]
fn window(strips: &Strips, column: usize, height: usize) -> impl Fn(usize) -> u64 {
    let (low, high) = (&strips[column / BITS][..height], &strips[column / BITS + 1][..height]);
    // Two shifts, as one of 64 bits would overflow.
    move |y| low[y] >> (column % BITS) | high[y] << 1 << (BITS - 1 - column % BITS)
}
