//! Reads the map into a set of bits for each direction of blizzard.

use crate::cpu::bits_where;
use crate::error::{Error, Result};
use crate::grid::Grid;

pub(super) const BITS: usize = u64::BITS as usize;
/// The words in a 256-bit vector.
const LANES: usize = 4;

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
    pub(super) last_line: usize,
}

pub(super) type Strips = Vec<Vec<u64>>;

impl Valley {
    /// The words in a strip, in a form that shows the compiler that they are whole vectors.
    #[inline(always)]
    pub(super) fn rows(&self) -> usize {
        self.height.div_ceil(LANES) * LANES
    }

    pub(super) fn parse(input: &str) -> Result<Self> {
        let is_tile = |byte| b"#.><^v".iter().fold(false, |any, &tile| any | (tile == byte));
        let grid = Grid::parse(input, "a wall, ground or a blizzard", is_tile)?;
        let mut rows = Vec::with_capacity(grid.height);
        for (y, (row, &line)) in grid.rows().zip(&grid.lines).enumerate() {
            let is_end = y == 0 || y == grid.height - 1;
            match row {
                [b'#', row @ .., b'#'] if is_end || !row.contains(&b'#') => rows.push(row),
                _ => return Err(Error::on_line(line, "expected a wall at each end, and no other")),
            }
        }
        let [top, inside @ .., bottom] = &rows[..] else {
            return Err(grid.fault("the valley needs a bottom wall"));
        };
        let last_line = grid.lines[grid.height - 1];
        let (entrance, exit) = (gap(top, grid.lines[0])?, gap(bottom, last_line)?);
        if inside.is_empty() {
            return Err(grid.fault("the valley needs a row between its walls"));
        }

        let (width, height) = (top.len(), inside.len());
        let [mut east, west, north, south] = strips(inside);
        let twice_down = |strip: &Vec<u64>| [&strip[..height], strip].concat();
        let [north, south] = [north, south]
            .map(|strips| strips[..width.div_ceil(BITS)].iter().map(twice_down).collect());
        // Nobody can enter the rows that fill the last vector.
        east.iter_mut().for_each(|strip| strip[height..].fill(u64::MAX));
        Ok(Self { width, height, entrance, exit, east, west, north, south, last_line })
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

/// The blizzards that blow east, west, north and south, in the valley and a copy to its right.
fn strips(rows: &[&[u8]]) -> [Strips; 4] {
    let (width, empty) = (rows[0].len(), vec![0; rows.len().next_multiple_of(LANES)]);
    // A window that starts in the copy's last strip reads one more.
    let mut twice = vec![[[0; 16]; BITS / 16]; width.div_ceil(BITS) + width / BITS + 1];
    let mut strips = [(); 4].map(|()| vec![empty.clone(); twice.len()]);
    for (y, row) in rows.iter().enumerate() {
        let copies = twice.as_flattened_mut().as_flattened_mut().chunks_mut(width);
        copies.take(2).for_each(|copy| copy.copy_from_slice(row));
        for (strips, arrow) in strips.iter_mut().zip(*b"><^v") {
            for (strip, blocks) in strips.iter_mut().zip(&twice) {
                let blocks = blocks.iter().map(|block| bits_where(block, |tile| tile == arrow));
                strip[y] = blocks.rfold(0, |word, bits| word << 16 | bits);
            }
        }
    }
    strips
}
