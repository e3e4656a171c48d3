//! The flat board, and places on it.

use crate::error::{Error, Result};
use crate::scan::Scanner;

pub const VOID: u8 = b' ';
pub const OPEN: u8 = b'.';
const WALL: u8 = b'#';

/// A column and a row, both from 0, and the quarter turns clockwise from east.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pose {
    pub x: usize,
    pub y: usize,
    pub heading: usize,
}

impl Pose {
    /// One step on. A coordinate that goes below zero wraps to a place far off the board.
    #[inline]
    pub fn ahead(self) -> Self {
        const STEPS: [(isize, isize); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
        let (dx, dy) = STEPS[self.heading % 4];
        Self { x: self.x.wrapping_add_signed(dx), y: self.y.wrapping_add_signed(dy), ..self }
    }
}

/// Rows of any lengths.
pub struct Board {
    pub rows: Vec<Vec<u8>>,
    /// The length of each row without its indentation.
    pub widths: Vec<usize>,
    first_line: usize,
}

impl Board {
    /// Reads the rows and the empty line after them.
    pub fn parse(scanner: &mut Scanner) -> Result<Self> {
        let is_tile = |byte| (byte == VOID) | (byte == OPEN) | (byte == WALL);
        let mut board = Self { rows: Vec::new(), widths: Vec::new(), first_line: scanner.line() };
        loop {
            let indentation = scanner.unskip_indentation();
            let row = scanner.take_run(is_tile).trim_ascii_end();
            if row.is_empty() {
                return Err(scanner.expected("a space, \".\" or \"#\""));
            }
            board.rows.push(row.into());
            board.widths.push(row.len() - indentation);
            match scanner.skip_space() {
                0 => return Err(scanner.expected("a tile, or an empty line and the path")),
                1 => {}
                _ => return Ok(board),
            }
        }
    }

    /// A fault in row `y`.
    pub fn fault(&self, y: usize, message: &str) -> Error {
        Error::on_line(self.first_line + y, message)
    }

    pub fn start(&self) -> Option<Pose> {
        let x = self.rows[0].iter().position(|&tile| tile == OPEN)?;
        Some(Pose { x, y: 0, heading: 0 })
    }

    #[inline]
    pub fn tile(&self, pose: Pose) -> u8 {
        self.rows.get(pose.y).and_then(|row| row.get(pose.x)).copied().unwrap_or(VOID)
    }

    /// The last tile behind `pose` before the board ends, with the same heading.
    pub fn far_side(&self, pose: Pose) -> Pose {
        let mut back = Pose { heading: (pose.heading + 2) % 4, ..pose };
        while self.tile(back.ahead()) != VOID {
            back = back.ahead();
        }
        Pose { heading: pose.heading, ..back }
    }
}
