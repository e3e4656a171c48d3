//! The elves as bits, in a field that grows with them.
//!
//! The field is cut into 16 horizontal bands, which are laid on top of each other: bit `b` of a
//! word belongs to band `b`. So one row of words holds 16 rows of tiles, and the words to the left,
//! to the right, above and below hold the neighbours of them all. Only at a band's edge is the
//! neighbour in another bit. Ghost rows past the edge hold shifted copies to cover that.

use crate::grid::Grid;
use std::ops::Range;

/// Narrow words keep the field close to the size that the elves need.
pub type Word = u16;
pub const BANDS: usize = Word::BITS as usize;
/// Rows are whole 256-bit vectors.
pub const LANES: usize = 256 / BANDS;
/// A rival for a tile stands two rows away.
pub const GHOST_ROWS: usize = 2;
/// The free tiles on each side of a new field. More means larger rounds, fewer means more moves.
const MARGIN: usize = 3;
pub const PLANES: usize = 5;

/// The elves, and room to work out a round.
pub struct Grove {
    pub shape: Shape,
    /// End to end: all the elves, and those that propose to go north, south, west and east.
    pub planes: Vec<Word>,
}

/// The size of a plane of words, without its ghost rows.
#[derive(Clone, Copy)]
pub struct Shape {
    pub width: usize,
    /// The height of a band.
    pub rows: usize,
    /// The spare words before the ghosts, which align the rows in memory as vectors like it.
    skew: usize,
}

impl Shape {
    /// The words that are not ghosts.
    #[inline(always)]
    pub fn live(self) -> Range<usize> {
        self.skew + GHOST_ROWS * self.width..self.skew + (GHOST_ROWS + self.rows) * self.width
    }

    /// All the words of a plane.
    #[inline(always)]
    pub fn size(self) -> usize {
        (self.rows + 2 * GHOST_ROWS) * self.width + LANES
    }

    /// Where a row of tiles begins, and its bit.
    fn locate(self, y: usize) -> (usize, usize) {
        (self.live().start + y % self.rows * self.width, y / self.rows)
    }

    /// Fills the `count` ghost rows above the bands with the last rows of the band before each.
    #[inline(always)]
    pub fn mirror_above(self, plane: &mut [Word], count: usize) {
        let (ghosts, live) = plane[..self.live().end].split_at_mut(self.live().start);
        let length = count * self.width;
        let (to, from) = (ghosts.len() - length, live.len() - length);
        ghosts[to..].iter_mut().zip(&live[from..]).for_each(|(ghost, word)| *ghost = word << 1);
    }

    /// Fills the `count` ghost rows below the bands with the first rows of the band after each.
    #[inline(always)]
    pub fn mirror_below(self, plane: &mut [Word], count: usize) {
        let (live, ghosts) = plane.split_at_mut(self.live().end);
        let first_rows = &live[self.live().start..][..count * self.width];
        ghosts.iter_mut().zip(first_rows).for_each(|(ghost, word)| *ghost = word >> 1);
    }
}

impl Grove {
    pub fn new(grid: &Grid) -> Self {
        Self::centred(grid.width, grid.height, |y| {
            grid.cells[y * grid.width..][..grid.width].iter().map(|&tile| Word::from(tile == b'#'))
        })
    }

    /// A field around `height` rows of `width` tiles, each 1 for an elf and 0 for none.
    fn centred<Row>(width: usize, height: usize, row: impl Fn(usize) -> Row) -> Self
    where
        Row: Iterator<Item = Word>,
    {
        let mut shape = Shape {
            width: (width + 2 * MARGIN).next_multiple_of(LANES),
            rows: (height + 2 * MARGIN).div_ceil(BANDS).max(GHOST_ROWS),
            skew: 0,
        };
        let (left, top) = ((shape.width - width) / 2, (shape.rows * BANDS - height) / 2);
        let mut planes = vec![0; PLANES * shape.size()];
        shape.skew = planes.as_ptr().align_offset(LANES * size_of::<Word>()) % LANES;
        for y in 0..height {
            let (start, bit) = shape.locate(top + y);
            planes[start + left..]
                .iter_mut()
                .zip(row(y))
                .for_each(|(word, elf)| *word |= elf << bit);
        }
        Self { shape, planes }
    }

    /// Moves to a new field if an elf stands on the rim of this one.
    #[inline(always)]
    pub fn make_room(&mut self) {
        let (width, live) = (self.shape.width, &self.planes[self.shape.live()]);
        let union = |row: &[Word]| row.iter().fold(0, |union, word| union | word);
        let top = union(&live[..width]) & 1;
        let bottom = union(&live[live.len() - width..]) >> (BANDS - 1);
        let sides = live.chunks_exact(width).fold(0, |sides, row| sides | row[0] | row[width - 1]);
        if top | bottom | sides != 0 {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let (columns, rows) = self.bounds();
        *self = Self::centred(columns.len(), rows.len(), |y| {
            let (start, bit) = self.shape.locate(rows.start + y);
            self.planes[start..][columns.clone()].iter().map(move |word| word >> bit & 1)
        });
    }

    /// The columns and the rows of the smallest rectangle around the elves.
    pub fn bounds(&self) -> (Range<usize>, Range<usize>) {
        let Shape { width, rows, .. } = self.shape;
        let word_rows = || self.planes[self.shape.live()].chunks_exact(width);
        let unions: Vec<Word> =
            word_rows().map(|row| row.iter().fold(0, |union, word| union | word)).collect();
        (
            span(width, |x| word_rows().any(|row| row[x] != 0)),
            span(rows * BANDS, |y| unions[y % rows] >> (y / rows) & 1 != 0),
        )
    }

    pub fn population(&self) -> usize {
        self.planes[self.shape.live()].iter().map(|word| word.count_ones() as usize).sum()
    }
}

/// From the first to the last index below `length` that `is_occupied`.
fn span(length: usize, is_occupied: impl Fn(usize) -> bool) -> Range<usize> {
    let start = (0..length).position(&is_occupied).unwrap_or(0);
    start..(0..length).rposition(is_occupied).map_or(0, |last| last + 1)
}
