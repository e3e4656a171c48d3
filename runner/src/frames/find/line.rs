//! One line of a terminal.

use crate::frames::pen::Pen;

/// In characters. The rest of a line is dropped.
pub const LONGEST_LINE: usize = 10_000;

#[derive(Default)]
pub struct Line {
    pub text: String,
    /// In characters.
    pub length: usize,
    /// One for each character, up to the last that has a colour.
    pub pens: Vec<Pen>,
}

impl Line {
    /// Puts `text` at `column`, over whatever is there. Returns the column after it.
    pub fn write(&mut self, column: usize, mut text: &str, pen: Option<Pen>) -> usize {
        let mut end = column + text.chars().count();
        if end > LONGEST_LINE {
            end = LONGEST_LINE;
            text = &text[..offset(text, end - column)];
        }
        if column < self.length {
            self.text.replace_range(offset(&self.text, column)..offset(&self.text, end), text);
        } else {
            if column > self.length {
                self.text.push_str(&" ".repeat(column - self.length));
            }
            self.text.push_str(text);
        }
        self.length = self.length.max(end);
        if pen.is_some() || column < self.pens.len() {
            self.pens.resize(self.pens.len().max(end), Pen::default());
            self.pens[column..end].fill(pen.unwrap_or_default());
        }
        end
    }

    pub fn erase_from(&mut self, column: usize) {
        self.text.truncate(offset(&self.text, column));
        self.pens.truncate(column);
        self.length = self.length.min(column);
    }

    pub fn pen_at(&self, column: usize) -> Pen {
        self.pens.get(column).copied().unwrap_or_default()
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty() && self.pens.iter().all(|pen| pen.colour_of(true).is_none())
    }

    /// Whether each character is sure to fill one column: it is Latin, or draws a box or a block.
    pub fn is_narrow(&self) -> bool {
        if self.length == self.text.len() {
            return true;
        }
        let mut rest = self.text.as_bytes();
        while let [byte, tail @ ..] = rest {
            if *byte >= 0xcc && !matches!(rest, [0xe2, 0x94..=0x96, ..]) {
                return false;
            }
            rest = tail;
        }
        true
    }
}

/// The byte at which a column starts, or else the end.
fn offset(text: &str, column: usize) -> usize {
    text.char_indices().nth(column).map_or(text.len(), |(offset, _)| offset)
}
