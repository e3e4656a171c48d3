//! Columns that line up, whatever colours and scripts their cells use.

use super::{DIM, paint};
use console::{Alignment, measure_text_width, pad_str};

pub struct Table {
    alignments: Vec<Alignment>,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A heading that starts with `>` is of a column that is aligned to the right.
    pub fn new(headings: &[&str]) -> Self {
        let align = |heading: &&str| {
            if heading.starts_with('>') { Alignment::Right } else { Alignment::Left }
        };
        let titles = headings.iter().map(|heading| paint(DIM, heading.trim_start_matches('>')));
        Self { alignments: headings.iter().map(align).collect(), rows: vec![titles.collect()] }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().collect());
    }

    /// Columns in which every cell is empty are left out.
    pub fn print(&self) {
        let width = |column: usize| {
            let widths = self
                .rows
                .iter()
                .map(|row| row.get(column).map_or(0, |cell| measure_text_width(cell)));
            widths.clone().max().filter(|_| widths.skip(1).any(|width| width > 0))
        };
        let widths: Vec<_> = (0..self.alignments.len()).map(width).collect();
        for row in &self.rows {
            let columns = row.iter().zip(&widths).zip(&self.alignments);
            let cells = columns
                .filter_map(|((cell, width), &side)| Some(pad_str(cell, (*width)?, side, None)));
            super::line(cells.collect::<Vec<_>>().join("  ").trim_end());
        }
    }
}
