//! Finds the frames in one stream of output, as it comes.
//!
//! The alias builds the runner without optimisation. So a plain row is only handed to searches that
//! the standard library has compiled already, and the few loops over bytes call no function.

mod cells;
mod fields;
mod line;
mod prose;
mod terminal;
#[cfg(test)]
mod tests;

use super::{Frame, Symbols};
use line::Line;
use std::collections::VecDeque;
use std::mem::take;
use terminal::{Piece, Terminal};

/// The least number of a block's rows, and of its columns.
const SMALLEST: usize = 3;

/// A block that is larger goes on in the next frame.
const MOST_CELLS: usize = 4_000_000;
const MOST_ROWS: usize = 20_000;

const CAPTION_LINES: usize = 10;
const CAPTION_WIDTH: usize = 200;

#[derive(Default)]
pub struct Finder {
    terminal: Terminal,
    block: Vec<Line>,
    /// What all lines of the block have in common.
    shape: Shape,
    caption: VecDeque<String>,
    /// Whether a screen has been a frame, and if so whether the last such was all prose.
    screen_was_prose: Option<bool>,
    found: Vec<Frame>,
}

/// The ways in which the rows of a rectangle can be equally long.
#[derive(Clone, Copy, Default)]
struct Shape {
    glyphs: Option<usize>,
    columns: Option<usize>,
    fields: Option<usize>,
}

impl Finder {
    /// The frames that end in `bytes`.
    pub fn read(&mut self, bytes: &[u8], symbols: &mut Symbols) -> Vec<Frame> {
        self.terminal.read(bytes);
        self.take_pieces(symbols);
        take(&mut self.found)
    }

    /// The frames that the end of the output completes.
    pub fn finish(mut self, symbols: &mut Symbols) -> Vec<Frame> {
        self.terminal.finish();
        self.take_pieces(symbols);
        self.end_block(symbols);
        self.found
    }

    /// The frames of a whole output.
    pub fn find_all(bytes: &[u8], symbols: &mut Symbols) -> Vec<Frame> {
        let mut finder = Self::default();
        let mut frames = finder.read(bytes, symbols);
        frames.extend(finder.finish(symbols));
        frames
    }

    fn take_pieces(&mut self, symbols: &mut Symbols) {
        for piece in take(&mut self.terminal.pieces) {
            match piece {
                Piece::Line(line) => self.add_line(line, symbols),
                Piece::Screen(lines) => self.add_screen(lines, symbols),
                Piece::LastScreen(lines) if self.is_last_of_many(&lines) => {
                    self.add_screen(lines, symbols);
                }
                Piece::LastScreen(lines) => {
                    lines.into_iter().for_each(|line| self.add_line(line, symbols));
                }
            }
        }
    }

    /// A solver may also clear the screen just once, or once more before it prints its answer.
    fn is_last_of_many(&self, lines: &[Line]) -> bool {
        self.screen_was_prose.is_some_and(|was_prose| was_prose || lines.iter().any(is_drawn))
    }

    fn add_line(&mut self, line: Line, symbols: &mut Symbols) {
        let (glyphs, columns) = cells::measure(&line);
        let is_row = glyphs >= SMALLEST && !prose::is_prose(&line.text);
        if !(is_row && self.extend_block(&line, glyphs, columns)) {
            self.end_block(symbols);
            self.shape = Shape { glyphs: Some(glyphs), columns: Some(columns), fields: None };
        }
        if is_row { self.block.push(line) } else { self.add_caption(&line) }
    }

    /// Whether `line` goes on with the block. If so, the shape takes it in.
    fn extend_block(&mut self, line: &Line, glyphs: usize, columns: usize) -> bool {
        let (block, Shape { mut fields, .. }) = (&self.block, self.shape);
        if block.is_empty() || block.len() >= MOST_ROWS || block.len() * glyphs >= MOST_CELLS {
            return false;
        }
        // A rule as wide as the frames may be all that stands between them.
        if block.len() >= SMALLEST
            && prose::rule(&line.text).is_some_and(|sign| !has_sign(&block[1..], sign))
        {
            return false;
        }
        let glyphs = if self.shape.glyphs == Some(glyphs) { Some(glyphs) } else { None };
        let columns = if self.shape.columns == Some(columns) { Some(columns) } else { None };
        if glyphs.is_none() && columns.is_none() {
            let count = fields::count(&line.text).filter(|&count| count >= SMALLEST);
            let is_alike = |row: &Line| fields::count(&row.text) == count;
            if count.is_none() || (fields != count && !block.iter().all(is_alike)) {
                return false;
            }
            fields = count;
        }
        self.shape = Shape { glyphs, columns, fields };
        true
    }

    fn end_block(&mut self, symbols: &mut Symbols) {
        let mut block = take(&mut self.block);
        if block.len() > SMALLEST
            && prose::rule(&block[0].text).is_some_and(|sign| !has_sign(&block[1..], sign))
        {
            block.remove(0);
        }
        if block.len() >= SMALLEST && !block.iter().all(Line::is_blank) {
            self.add_frame(block, symbols);
        } else {
            block.iter().for_each(|line| self.add_caption(line));
        }
    }

    /// Prose above and below the picture is the caption.
    fn add_screen(&mut self, mut lines: Vec<Line>, symbols: &mut Symbols) {
        self.end_block(symbols);
        let is_prose = !lines.iter().any(is_drawn);
        let is_picture = |line: &Line| if is_prose { !line.is_blank() } else { is_drawn(line) };
        let (Some(mut first), Some(mut last)) =
            (lines.iter().position(is_picture), lines.iter().rposition(is_picture))
        else {
            return;
        };
        // Rows of spaces belong to it, or it would jump about.
        let is_empty_row = |line: &&Line| line.length > 0 && line.is_blank();
        first -= lines[..first].iter().rev().take_while(is_empty_row).count();
        last += lines[last + 1..].iter().take_while(is_empty_row).count();
        let mut picture: Vec<_> = lines.drain(first..=last).collect();
        let width = picture.iter().map(|line| line.length).max().unwrap_or(1);
        picture.truncate(MOST_CELLS / width + 1);
        lines.iter().for_each(|line| self.add_caption(line));
        self.screen_was_prose = Some(is_prose);
        self.add_frame(picture, symbols);
    }

    fn add_frame(&mut self, lines: Vec<Line>, symbols: &mut Symbols) {
        let caption = Vec::from(take(&mut self.caption)).join("\n");
        self.found.push(Frame::new(caption, cells::split(lines, symbols)));
    }

    fn add_caption(&mut self, line: &Line) {
        let text = line.text.trim();
        if text.is_empty() {
            return;
        }
        if self.caption.len() == CAPTION_LINES {
            self.caption.pop_front();
        }
        let is_long = line.length > CAPTION_WIDTH;
        self.caption.push_back(if is_long {
            text.chars().take(CAPTION_WIDTH).collect()
        } else {
            text.into()
        });
    }
}

fn is_drawn(line: &Line) -> bool {
    !line.is_blank() && !prose::is_prose(&line.text)
}

fn has_sign(lines: &[Line], sign: char) -> bool {
    lines.iter().any(|line| line.text.contains(sign))
}
