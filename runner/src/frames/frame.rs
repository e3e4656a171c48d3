//! A grid with one character for each cell, so that a plain row is kept just as it was printed.

use super::pen::{Pen, Rgb};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub caption: String,
    /// Never 0.
    pub width: usize,
    pub rows: Vec<String>,
}

impl Frame {
    /// Short rows are filled up with spaces.
    pub fn new(caption: String, mut rows: Vec<String>) -> Self {
        let mut widths = Vec::with_capacity(rows.len());
        let mut width = 1;
        for row in &rows {
            let cells = row.chars().count();
            widths.push(cells);
            width = width.max(cells);
        }
        for (row, cells) in rows.iter_mut().zip(widths) {
            if cells < width {
                row.push_str(&" ".repeat(width - cells));
            }
        }
        Self { caption, width, rows }
    }

    /// The width and the height.
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.rows.len())
    }

    pub fn cells(&self) -> impl Iterator<Item = char> {
        self.rows.iter().flat_map(|row| row.chars())
    }
}

/// A cell that has a colour or several characters. A character for private use stands for it.
pub struct Symbol {
    pub text: String,
    pub colour: Option<Rgb>,
    /// The same cell without its colour.
    plain: char,
}

/// The character of the first symbol. The page's script has this number too.
const FIRST_SYMBOL: u32 = 0xf0000;

/// Past this, a new cell loses its colour, or all but its first character.
const MOST_SYMBOLS: usize = 60_000;

#[derive(Default)]
pub struct Symbols {
    pub list: Vec<Symbol>,
    by_text: BTreeMap<String, char>,
    by_colour: BTreeMap<(char, Rgb), char>,
}

impl Symbols {
    pub fn cell(&mut self, text: &str, pen: Pen) -> char {
        let first = text.chars().next().unwrap_or(' ');
        let plain = if text.len() <= first.len_utf8() {
            first
        } else if let Some(&known) = self.by_text.get(text) {
            known
        } else if let Some(new) = self.add(text.to_owned(), None, None) {
            self.by_text.insert(text.to_owned(), new);
            new
        } else {
            first
        };
        self.coloured(plain, pen)
    }

    pub fn coloured(&mut self, plain: char, pen: Pen) -> char {
        let Some(colour) = pen.colour_of(plain == ' ') else { return plain };
        if let Some(&known) = self.by_colour.get(&(plain, colour)) {
            return known;
        }
        let Some(new) = self.add(self.text(plain), Some(colour), Some(plain)) else { return plain };
        self.by_colour.insert((plain, colour), new);
        new
    }

    fn add(&mut self, text: String, colour: Option<Rgb>, plain: Option<char>) -> Option<char> {
        let cell = Self::character(self.list.len())?;
        self.list.push(Symbol { text, colour, plain: plain.unwrap_or(cell) });
        Some(cell)
    }

    fn character(index: usize) -> Option<char> {
        char::from_u32(FIRST_SYMBOL + index as u32).filter(|_| index < MOST_SYMBOLS)
    }

    /// The characters that stand for symbols.
    pub fn cells(&self) -> impl Iterator<Item = char> {
        (0..self.list.len()).filter_map(Self::character)
    }

    pub fn get(&self, cell: char) -> Option<&Symbol> {
        self.list.get(u32::from(cell).checked_sub(FIRST_SYMBOL)? as usize)
    }

    pub fn text(&self, cell: char) -> String {
        self.get(cell).map_or_else(|| cell.into(), |symbol| symbol.text.clone())
    }

    pub fn without_colour(&self, cell: char) -> char {
        self.get(cell).map_or(cell, |symbol| symbol.plain)
    }
}
