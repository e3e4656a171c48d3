//! A cursor over the input's bytes, whose errors name the line.
//!
//! Editors and terminals add white space, so it is skipped before the first line, after the last,
//! and around each line end. A line that holds nothing else counts as empty.
//!
//! Parsing is most of the time of many days, so every method is inlined and the slow paths take
//! values. Nothing then needs the scanner's address, and it stays in registers.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod lines;
mod numbers;
mod template;
#[cfg(test)]
mod tests;

use crate::cpu::{bits_where, vectorised};
use crate::error::{Error, Result};
pub use template::Template;

/// Reads an input from left to right.
#[derive(Clone)]
pub struct Scanner<'a> {
    text: &'a [u8],
    rest: &'a [u8],
    line: usize,
}

impl<'a> Scanner<'a> {
    #[inline]
    pub fn new(input: &'a str) -> Self {
        let text = input.trim_start_matches('\u{feff}').as_bytes().trim_ascii_end();
        let mut scanner = Self { text, rest: text, line: 1 };
        scanner.skip_space();
        scanner
    }

    /// The line that is being read, counted from 1.
    #[inline]
    pub fn line(&self) -> usize {
        self.line
    }

    #[inline]
    pub fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    /// The text that has not been read yet.
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// The text that has been read.
    pub fn read_so_far(&self) -> &'a [u8] {
        &self.text[..self.offset()]
    }

    /// How many bytes have been read.
    #[inline]
    pub fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    /// Reads `length` bytes, which must be there.
    #[inline]
    pub fn take(&mut self, length: usize) -> &'a [u8] {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    /// Skips `literal` if it comes next.
    #[inline]
    pub fn eat(&mut self, literal: &str) -> bool {
        self.rest.strip_prefix(literal.as_bytes()).map(|rest| self.rest = rest).is_some()
    }

    /// Requires `literal` to come next.
    #[inline]
    pub fn literal(&mut self, literal: &str) -> Result<()> {
        if self.eat(literal) { Ok(()) } else { Err(no_literal(self.text, self.offset(), literal)) }
    }

    /// Skips white space, and returns how many line ends were in it.
    #[inline]
    pub fn skip_space(&mut self) -> usize {
        let (length, line_ends) = space(self.rest);
        self.take(length);
        self.line += line_ends;
        line_ends
    }

    /// Goes back over a line's indentation, for the drawings where it counts. Returns its length.
    pub fn unskip_indentation(&mut self) -> usize {
        let before = self.read_so_far();
        let indentation = before.iter().rev().take_while(|byte| b" \t".contains(byte)).count();
        self.rest = &self.text[before.len() - indentation..];
        indentation
    }

    /// Requires the end of the line, and tells whether an empty line or the input's end follows.
    #[inline(always)]
    pub fn end_line(&mut self) -> Result<bool> {
        if let [b'\n', b'!'..=u8::MAX, ..] = self.rest {
            self.take(1);
            self.line += 1;
            return Ok(false);
        }
        match self.skip_space() {
            _ if self.is_done() => Ok(true),
            0 => Err(self.expected("the end of the line")),
            line_ends => Ok(line_ends > 1),
        }
    }

    /// Requires the end of the line, and then an empty line or the end of the input.
    #[inline]
    pub fn end_paragraph(&mut self) -> Result<()> {
        if self.end_line()? { Ok(()) } else { Err(self.expected("an empty line")) }
    }

    /// Reads one byte, which must be `allowed`; `what` describes such a byte.
    #[inline]
    pub fn byte(&mut self, what: &str, allowed: impl Fn(u8) -> bool) -> Result<u8> {
        match self.rest.first() {
            Some(&byte) if allowed(byte) => Ok(self.take(1)[0]),
            _ => Err(self.expected(what)),
        }
    }

    /// Reads the bytes that satisfy `keep`, which may be none.
    #[inline]
    pub fn take_while(&mut self, keep: impl Fn(u8) -> bool) -> &'a [u8] {
        self.take(run_length(self.rest, keep))
    }

    /// As [`Self::take_while`], but faster where dozens of bytes are kept.
    #[inline(always)]
    pub fn take_run(&mut self, keep: impl Fn(u8) -> bool) -> &'a [u8] {
        let mut length = 0;
        while let Some(block) = self.rest[length..].first_chunk() {
            match bits_where(block, |byte| !keep(byte)) {
                0 => length += block.len(),
                stops => return self.take(length + stops.trailing_zeros() as usize),
            }
        }
        self.take(length + run_length(&self.rest[length..], keep))
    }

    /// As [`Self::take_run`], but faster where thousands of bytes are kept.
    #[inline]
    pub fn take_long_run(&mut self, keep: impl Fn(u8) -> bool) -> &'a [u8] {
        let (start, mut blocks) = (self.offset(), self.rest.as_chunks::<256>().0.iter());
        let is_kept = |block: &[u8; 256]| block.iter().fold(true, |all, &byte| all & keep(byte));
        vectorised!(while let Some(block) = blocks.next()
            && is_kept(block)
        {
            self.take(block.len());
        });
        self.take_run(keep);
        &self.text[start..self.offset()]
    }

    /// Reads up to the next line end or other control character, but for spaces just before it.
    #[inline]
    pub fn take_line(&mut self) -> &'a [u8] {
        self.take(self.clone().take_run(|byte| byte >= b' ').trim_ascii_end().len())
    }

    /// The error for a fault on the line that is being read.
    #[inline]
    pub fn fault(&self, message: &str) -> Error {
        Error::on_line(self.line, message)
    }

    /// The error for a place where `what` should have come next.
    #[inline]
    pub fn expected(&self, what: &str) -> Error {
        Error::expected(self.text, self.offset(), what)
    }
}

#[inline]
fn run_length(text: &[u8], keep: impl Fn(u8) -> bool) -> usize {
    text.iter().position(|&byte| !keep(byte)).unwrap_or(text.len())
}

/// How much white space `text` starts with, and its line ends: LF, CRLF or a lone CR.
#[inline(never)]
fn space(text: &[u8]) -> (usize, usize) {
    let (mut length, mut line_ends) = (0, 0);
    while let [byte @ (b' ' | b'\t' | b'\r' | b'\n'), after @ ..] = &text[length..] {
        length += 1;
        line_ends += usize::from(*byte == b'\n' || *byte == b'\r' && !after.starts_with(b"\n"));
    }
    (length, line_ends)
}

#[cold]
fn no_literal(text: &[u8], offset: usize, literal: &str) -> Error {
    Error::expected(text, offset, &format!("{literal:?}"))
}
