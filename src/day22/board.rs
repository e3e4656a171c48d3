//! The flat board, and places on it.

use crate::error::{Error, Result};
use crate::scan::Scanner;

pub const VOID: u8 = b' ';
pub const OPEN: u8 = b'.';
const WALL: u8 = b'#';
/// The rectangle around a ragged board can be far larger than the input. This bounds its memory.
const MOST_TILES: usize = 1 << 30;

/// The index of a tile, and the quarter turns clockwise from east.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pose {
    pub at: usize,
    pub heading: usize,
}

/// Rows of any lengths, in a rectangle with a rim of void. A step is then one addition.
pub struct Board {
    pub tiles: Vec<u8>,
    /// From one row of `tiles` to the next.
    pitch: usize,
    /// The indentation of each row, and its length without that.
    pub indents: Vec<usize>,
    pub widths: Vec<usize>,
    first_line: usize,
}

impl Board {
    /// Reads the rows and the empty line after them.
    pub fn parse(scanner: &mut Scanner) -> Result<Self> {
        let is_tile = |byte| (byte == VOID) | (byte == OPEN) | (byte == WALL);
        let (mut rows, mut indents, first_line) = (Vec::new(), Vec::new(), scanner.line());
        loop {
            indents.push(scanner.unskip_indentation());
            let row = scanner.take_run(is_tile).trim_ascii_end();
            if row.is_empty() {
                return Err(scanner.expected("a space, \".\" or \"#\""));
            }
            rows.push(row);
            match scanner.skip_space() {
                0 => return Err(scanner.expected("a tile, or an empty line and the path")),
                1 => {}
                _ => break,
            }
        }
        let pitch = rows.iter().fold(0, |longest, row| row.len().max(longest)) + 2;
        if pitch.saturating_mul(rows.len()) > MOST_TILES {
            return Err(Error::on_line(first_line, "the board that starts here is too large"));
        }
        let mut tiles = vec![VOID; pitch * (rows.len() + 2)];
        for (tiles, row) in tiles[pitch + 1..].chunks_mut(pitch).zip(&rows) {
            tiles[..row.len()].copy_from_slice(row);
        }
        let widths = rows.iter().zip(&indents).map(|(row, indent)| row.len() - indent).collect();
        Ok(Self { tiles, pitch, indents, widths, first_line })
    }

    /// The rows, filled up with void.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.tiles[self.pitch + 1..].chunks(self.pitch).take(self.widths.len())
    }

    /// A fault in row `y`.
    pub fn fault(&self, y: usize, message: &str) -> Error {
        Error::on_line(self.first_line + y, message)
    }

    /// The index of the tile in column `x` and row `y`, both from 0.
    pub fn index(&self, x: usize, y: usize) -> usize {
        (y + 1) * self.pitch + x + 1
    }

    /// The column and the row of a tile.
    pub fn place(&self, at: usize) -> (usize, usize) {
        (at % self.pitch - 1, at / self.pitch - 1)
    }

    /// Goes on over at most `limit` tiles that `can_pass`, which void cannot. Returns the steps
    /// that are left, and the tile ahead.
    #[inline]
    pub fn go(&self, pose: &mut Pose, mut limit: u64, can_pass: impl Fn(u8) -> bool) -> (u64, u8) {
        let step = [1, self.pitch, usize::MAX, self.pitch.wrapping_neg()][pose.heading % 4];
        loop {
            let ahead = self.tiles[pose.at.wrapping_add(step)];
            if !can_pass(ahead) || limit == 0 {
                return (limit, ahead);
            }
            (pose.at, limit) = (pose.at.wrapping_add(step), limit - 1);
        }
    }

    /// The last tile behind `pose` before the board ends, with the same heading.
    pub fn far_side(&self, pose: Pose) -> Pose {
        let mut back = Pose { heading: pose.heading + 2, ..pose };
        self.go(&mut back, u64::MAX, |tile| tile != VOID);
        Pose { at: back.at, ..pose }
    }
}
