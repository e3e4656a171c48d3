//! A cursor over the input's bytes, whose errors name the line.
//!
//! Editors and terminals add white space, so it is skipped before the first line, after the last,
//! and around each line end. A line that holds nothing else counts as empty.
//!
//! Parsing is most of the time of many days, so every method is inlined and the slow paths take
//! values. Nothing then needs the scanner's address, and it stays in registers.

use crate::cpu::bits_where;
use crate::error::{Error, Result};

/// Eighteen digits always fit in an `i64`.
const MOST_DIGITS: usize = 18;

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

    /// The whole text, in which [`Self::offset`] counts.
    #[inline]
    pub fn text(&self) -> &'a [u8] {
        self.text
    }

    /// The text that has not been read yet.
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        self.rest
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

    /// Goes back over a line's indentation, for the drawings in which it has a meaning.
    pub fn unskip_indentation(&mut self) {
        let before = &self.text[..self.offset()];
        let indentation = before.iter().rev().take_while(|byte| b" \t".contains(byte)).count();
        self.rest = &self.text[before.len() - indentation..];
    }

    /// Requires the end of the line, and tells whether an empty line or the end of the input follows.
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

    /// Reads each remaining line with `item`. There must be at least one.
    #[inline]
    pub fn lines<T>(mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        // Room for lines as long as the first, so that the list seldom has to grow.
        let mut items = Vec::with_capacity(self.rest.len() / (self.clone().take_line().len() + 1));
        loop {
            items.push(item(&mut self)?);
            self.end_line()?;
            if self.is_done() {
                return Ok(items);
            }
        }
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
    #[inline]
    pub fn take_run(&mut self, keep: impl Fn(u8) -> bool) -> &'a [u8] {
        let mut length = 0;
        for block in self.rest.as_chunks().0 {
            match bits_where(block, |byte| !keep(byte)) {
                0 => length += block.len(),
                stops => return self.take(length + stops.trailing_zeros() as usize),
            }
        }
        self.take(length + run_length(&self.rest[length..], keep))
    }

    /// Reads up to the next line end or other control character, but for spaces just before it.
    #[inline]
    pub fn take_line(&mut self) -> &'a [u8] {
        self.take(self.clone().take_run(|byte| byte >= b' ').trim_ascii_end().len())
    }

    /// A short cut for a line of up to four numbers of one or two digits, each followed by its byte
    /// of `ends`. It stops before the last of those. From any other line it reads nothing.
    #[inline(always)]
    pub fn short_numbers<const N: usize>(&mut self, ends: &[u8; N]) -> Option<[u32; N]> {
        let window = self.rest.first_chunk::<12>()?;
        let digit = |at: usize| u32::from(window[at]).wrapping_sub(b'0'.into());
        let (mut numbers, mut at) = ([0; N], 0);
        for (number, &end) in numbers.iter_mut().zip(ends) {
            (*number, at) = match (digit(at), digit(at + 1)) {
                (tens @ ..10, units @ ..10) if window[at + 2] == end => (10 * tens + units, at + 3),
                (units @ ..10, _) if window[at + 1] == end => (units, at + 2),
                _ => return None,
            };
        }
        self.take(at - 1);
        Some(numbers)
    }

    /// Reads a number without a sign that fits in `T`.
    #[inline(always)]
    pub fn unsigned<T: TryFrom<i64>>(&mut self) -> Result<T> {
        let start = self.offset();
        let value = self.digits().and_then(|value| T::try_from(value).ok());
        value.ok_or_else(|| bad_number(self.text, start, self.offset()))
    }

    /// Reads a number with an optional minus sign that fits in `T`.
    #[inline(always)]
    pub fn signed<T: TryFrom<i64>>(&mut self) -> Result<T> {
        let start = self.offset();
        let sign = if self.eat("-") { -1 } else { 1 };
        let value = self.digits().and_then(|value| T::try_from(sign * value).ok());
        value.ok_or_else(|| bad_number(self.text, start, self.offset()))
    }

    #[inline(always)]
    fn digits(&mut self) -> Option<i64> {
        // Most numbers end within eight bytes. That loop unrolls, and checks no bound or length.
        if let Some(window) = self.rest.first_chunk::<8>() {
            let mut value = 0;
            for (length, byte) in window.iter().enumerate() {
                let digit = i64::from(*byte) - i64::from(b'0');
                if !(0..=9).contains(&digit) {
                    self.take(length);
                    return (length > 0).then_some(value);
                }
                value = value * 10 + digit;
            }
        }
        let (length, value) = any_digits(self.rest);
        self.take(length);
        value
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

/// How many digits `text` starts with, and their value unless there are none or too many.
#[cold]
fn any_digits(text: &[u8]) -> (usize, Option<i64>) {
    let length = run_length(text, |byte| byte.is_ascii_digit());
    let value =
        || text[..length].iter().fold(0, |value, digit| value * 10 + i64::from(digit - b'0'));
    (length, (1..=MOST_DIGITS).contains(&length).then(value))
}

#[cold]
fn no_literal(text: &[u8], offset: usize, literal: &str) -> Error {
    Error::expected(text, offset, &format!("{literal:?}"))
}

#[cold]
fn bad_number(text: &[u8], start: usize, end: usize) -> Error {
    let has_digits = text[start..end].iter().any(u8::is_ascii_digit);
    Error::expected(text, start, if has_digits { "a smaller number" } else { "a number" })
}
