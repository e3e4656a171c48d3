//! Reads the map into a set of bits for each direction of blizzard.

use crate::error::{Error, Result};
use crate::grid::Grid;

pub(super) const BITS: usize = u64::BITS as usize;

/// The inside of the valley, cut into strips of 64 columns that have a word for each row.
pub struct Valley {
    pub(super) width: usize,
    pub(super) height: usize,
    /// The columns of the gaps in the top and the bottom wall.
    pub(super) entrance: usize,
    pub(super) exit: usize,
    /// These hold the valley twice, side by side, so that reading at an offset never wraps.
    pub(super) east: Strips,
    pub(super) west: Strips,
    /// These hold it twice, one above the other.
    pub(super) north: Strips,
    pub(super) south: Strips,
}

pub(super) type Strips = Vec<Vec<u64>>;

impl Valley {
    pub(super) fn parse(input: &str) -> Result<Self> {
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
        Ok(Self { width, height: inside.len(), entrance, exit, east, west, north, south })
    }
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
