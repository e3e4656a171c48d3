//! A rectangle of characters, stored row by row.

use crate::error::Result;
use crate::scan::Scanner;

/// Cell `(x, y)` is at `y * width + x`.
pub struct Grid {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) cells: Vec<u8>,
}

impl Grid {
    /// Reads rows of equal length whose cells are all `allowed`; `what` describes such a cell.
    #[inline]
    pub(crate) fn parse(input: &str, what: &str, allowed: impl Fn(u8) -> bool) -> Result<Self> {
        let mut scanner = Scanner::new(input);
        let mut grid = Self { width: 0, height: 0, cells: Vec::with_capacity(input.len()) };
        loop {
            let row = scanner.take_run(&allowed);
            if grid.height == 0 {
                grid.width = row.len();
            }
            if row.is_empty() || row.len() < grid.width {
                return Err(scanner.expected(what));
            }
            if row.len() > grid.width {
                return Err(scanner.fault("this row is longer than the first"));
            }
            grid.cells.extend_from_slice(row);
            grid.height += 1;
            if scanner.is_done() {
                return Ok(grid);
            }
            if !scanner.eat_line_end() {
                return Err(scanner.expected(what));
            }
        }
    }

    /// The rows, from the top down.
    #[inline]
    pub(crate) fn rows(&self) -> std::slice::ChunksExact<'_, u8> {
        self.cells.chunks_exact(self.width)
    }

    /// A copy with one more cell of `fill` on every side, so that each old cell has neighbours.
    pub(crate) fn with_border(&self, fill: u8) -> Self {
        let (width, height) = (self.width + 2, self.height + 2);
        let mut cells = vec![fill; width * height];
        for (padded, row) in cells.chunks_exact_mut(width).skip(1).zip(self.rows()) {
            padded[1..=self.width].copy_from_slice(row);
        }
        Self { width, height, cells }
    }
}
