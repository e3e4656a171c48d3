//! A rectangle of characters, stored row by row.

use crate::error::{Error, Result};
use crate::scan::Scanner;

/// Cell `(x, y)` is at `y * width + x`.
pub struct Grid {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) cells: Vec<u8>,
    /// The line of the input that each row stands on.
    pub(crate) lines: Vec<usize>,
}

impl Grid {
    /// Reads rows of equal length whose cells are all `allowed`; `what` describes such a cell.
    #[inline]
    pub(crate) fn parse(input: &str, what: &str, allowed: impl Fn(u8) -> bool) -> Result<Self> {
        let mut scanner = Scanner::new(input);
        let width = scanner.clone().take_run(&allowed).len();
        let mut cells = Vec::with_capacity(input.len());
        let mut lines = Vec::with_capacity(input.len() / (width + 1) + 1);
        while lines.is_empty() || !scanner.is_done() {
            let row = scanner.take_run(&allowed);
            if row.is_empty() || row.len() < width {
                return Err(scanner.expected(what));
            }
            if row.len() > width {
                return Err(scanner.fault("this row is longer than the first"));
            }
            cells.extend_from_slice(row);
            lines.push(scanner.line());
            scanner.end_line().map_err(|_| scanner.expected(what))?;
        }
        Ok(Self { width, height: lines.len(), cells, lines })
    }

    /// A fault of the whole grid, which names its last line.
    pub(crate) fn fault(&self, message: &str) -> Error {
        Error::on_line(self.lines[self.height - 1], message)
    }

    /// The rows, from the top down.
    #[inline]
    pub(crate) fn rows(&self) -> std::slice::ChunksExact<'_, u8> {
        self.cells.chunks_exact(self.width)
    }
}
