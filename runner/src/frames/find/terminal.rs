//! As much of a terminal as it takes to turn output into lines and screens.

use super::line::{LONGEST_LINE, Line};
use super::{MOST_CELLS, MOST_ROWS};
use crate::frames::pen::Pen;
use std::mem::take;

const ESCAPE: char = '\x1b';

/// In bytes. What runs on for longer is no escape code.
const LONGEST_CODE: usize = 256;

pub enum Piece {
    Line(Line),
    /// What stood between two codes that clear the screen.
    Screen(Vec<Line>),
    /// What followed the last such code.
    LastScreen(Vec<Line>),
}

#[derive(Default)]
pub struct Terminal {
    /// For the caller to take.
    pub pieces: Vec<Piece>,
    /// The start of a character or a code, whose end is still to come.
    unread: Vec<u8>,
    pen: Option<Pen>,
    /// The line that the cursor is on.
    line: Line,
    column: usize,
    /// Once the screen was cleared, its lines are held until it is cleared again.
    screen: Option<Screen>,
}

#[derive(Default)]
struct Screen {
    lines: Vec<Line>,
    row: usize,
    width: usize,
}

impl Terminal {
    pub fn read(&mut self, bytes: &[u8]) {
        let mut all = take(&mut self.unread);
        all.extend_from_slice(bytes);
        let whole = all.len() - unfinished_character(&all);
        // The lossy reading is the slower by far.
        let text = str::from_utf8(&all[..whole])
            .map_or_else(|_| String::from_utf8_lossy(&all[..whole]), Into::into);
        let mut rest = &*text;
        loop {
            let (plain, code) = rest.split_at(rest.find(ESCAPE).unwrap_or(rest.len()));
            self.print(plain);
            match self.obey(code) {
                Some(length) => rest = &code[length..],
                None if code.len() > LONGEST_CODE => rest = &code[1..],
                None => break self.unread = [code.as_bytes(), &all[whole..]].concat(),
            }
        }
    }

    pub fn finish(&mut self) {
        self.hand_over(Piece::LastScreen);
    }

    /// Makes a piece of all that is held.
    fn hand_over(&mut self, as_screen: fn(Vec<Line>) -> Piece) {
        let line = take(&mut self.line);
        self.pieces.push(match self.screen.take() {
            Some(Screen { mut lines, row, .. }) => {
                lines.resize_with(lines.len().max(row + 1), Line::default);
                lines[row] = line;
                as_screen(lines)
            }
            None => Piece::Line(line),
        });
    }

    fn print(&mut self, mut text: &str) {
        let has_controls = text.contains('\t') || text.contains('\x0c');
        let has_returns = text.contains('\r');
        while !text.is_empty() {
            let end = text.find('\n');
            let mut line = &text[..end.unwrap_or(text.len())];
            // A terminal's own line end.
            if end.is_some() && matches!(line.as_bytes(), [.., b'\r']) {
                line = &line[..line.len() - 1];
            }
            if has_controls || (has_returns && line.contains('\r')) {
                self.print_with_controls(line);
            } else {
                self.write(line);
            }
            let Some(end) = end else { break };
            self.move_down(1);
            (self.column, text) = (0, &text[end + 1..]);
        }
    }

    fn print_with_controls(&mut self, line: &str) {
        const CONTROLS: [char; 3] = ['\r', '\t', '\x0c'];
        for part in line.split_inclusive(CONTROLS) {
            self.write(part.trim_end_matches(CONTROLS));
            match part.as_bytes() {
                [.., b'\r'] => self.column = 0,
                [.., b'\t'] => self.write(&" ".repeat(8 - self.column % 8)),
                [.., b'\x0c'] => self.clear(),
                _ => {}
            }
        }
    }

    fn write(&mut self, text: &str) {
        if !text.is_empty() {
            self.column = self.line.write(self.column, text, self.pen);
        }
    }

    /// Acts on the code that `text` starts with, and gives its length, unless it is unfinished.
    fn obey(&mut self, text: &str) -> Option<usize> {
        let bytes = &text.as_bytes()[..text.len().min(LONGEST_CODE)];
        let end_at = |is_last: fn(&u8) -> bool| Some(2 + bytes[2..].iter().position(is_last)?);
        match *bytes.get(1)? {
            b'[' => {
                let end = end_at(|byte| !matches!(byte, b' '..=b'?'))?;
                self.obey_sequence(&text[2..end], bytes[end]);
                return Some(end + usize::from(bytes[end].is_ascii_graphic()));
            }
            // A window's title, or a link.
            b']' => {
                let end = end_at(|byte| matches!(byte, b'\x07' | b'\x1b'))?;
                return Some(end + usize::from(bytes[end] == b'\x07'));
            }
            b'(' => return Some(2 + usize::from(bytes.get(2)?.is_ascii())),
            b'c' => self.clear(),
            b'8' | b'M' => self.go_back(),
            _ => {}
        }
        Some(1 + usize::from(bytes[1].is_ascii_graphic()))
    }

    fn obey_sequence(&mut self, parameters: &str, letter: u8) {
        let number = |index| parameters.split(';').nth(index).and_then(|text| text.parse().ok());
        let count = |index| number(index).unwrap_or(1_usize).clamp(1, LONGEST_LINE);
        match letter {
            b'm' => {
                let mut pen = self.pen.unwrap_or_default();
                pen.set(parameters);
                self.pen = (pen != Pen::default()).then_some(pen);
            }
            b'J' if matches!(parameters, "1" | "2" | "3") => self.clear(),
            b'H' | b'f' if (count(0), count(1)) == (1, 1) => self.clear(),
            b'H' | b'f' => {
                if self.screen.is_none() {
                    self.clear();
                }
                self.move_to_row(count(0) - 1);
                self.column = count(1) - 1;
            }
            b'A' | b'F' | b'u' => self.go_back(),
            b'B' => self.move_down(count(0)),
            b'E' => {
                self.move_down(count(0));
                self.column = 0;
            }
            b'C' => self.column = (self.column + count(0)).min(LONGEST_LINE),
            b'D' => self.column = self.column.saturating_sub(count(0)),
            b'G' => self.column = count(0) - 1,
            b'K' => self.line.erase_from(if parameters == "2" { 0 } else { self.column }),
            _ => {}
        }
    }

    fn clear(&mut self) {
        self.hand_over(Piece::Screen);
        (self.screen, self.column) = (Some(Screen::default()), 0);
    }

    /// The solver is about to draw over what it drew before. A progress bar does that too, so this
    /// alone makes no screen.
    fn go_back(&mut self) {
        if self.screen.is_some() {
            return self.clear();
        }
        self.pieces.extend([take(&mut self.line), Line::default()].map(Piece::Line));
        self.column = 0;
    }

    fn move_down(&mut self, rows: usize) {
        let Some(screen) = &self.screen else {
            return self.pieces.push(Piece::Line(take(&mut self.line)));
        };
        self.move_to_row(screen.row + rows);
        // No screen is that large: it was cleared once, and has scrolled since.
        let is_too_large = |screen: &mut Screen| {
            screen.lines.len() > MOST_ROWS || screen.lines.len() * screen.width > MOST_CELLS
        };
        if let Some(mut screen) = self.screen.take_if(is_too_large) {
            screen.lines.pop();
            self.pieces.extend(screen.lines.into_iter().map(Piece::Line));
        }
    }

    fn move_to_row(&mut self, row: usize) {
        let Some(screen) = &mut self.screen else { return };
        screen.lines.resize_with(screen.lines.len().max(row + 1), Line::default);
        screen.width = screen.width.max(self.line.length);
        screen.lines[screen.row] = take(&mut self.line);
        (screen.row, self.line) = (row, take(&mut screen.lines[row]));
    }
}

/// How many bytes at the end start a character that they do not finish.
fn unfinished_character(bytes: &[u8]) -> usize {
    match bytes {
        [.., 0xc0..=0xff] => 1,
        [.., 0xe0..=0xff, 0x80..=0xbf] => 2,
        [.., 0xf0..=0xff, 0x80..=0xbf, 0x80..=0xbf] => 3,
        _ => 0,
    }
}
