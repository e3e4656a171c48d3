//! A cursor over the input's bytes, whose errors name the line.
//!
//! Parsing is most of the time of many days, so every method is inlined and the slow paths take
//! values. Nothing then needs the scanner's address, and it stays in registers.

use crate::error::{Error, Result};

/// Eighteen digits always fit in an `i64`.
const MOST_DIGITS: usize = 18;

/// Reads an input from left to right.
#[derive(Clone)]
pub struct Scanner<'a> {
    text: &'a [u8],
    rest: &'a [u8],
}

impl<'a> Scanner<'a> {
    /// Line ends after the last line are dropped, so that every day accepts them.
    #[inline]
    pub fn new(input: &'a str) -> Self {
        let text = input.trim_end_matches(['\r', '\n']).as_bytes();
        Self { text, rest: text }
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

    /// Skips an LF or a CRLF if one comes next.
    #[inline]
    pub fn eat_line_end(&mut self) -> bool {
        self.eat("\n") || self.eat("\r\n")
    }

    /// Requires the end of the line, or of the input.
    #[inline]
    pub fn end_line(&mut self) -> Result<()> {
        if self.eat_line_end() || self.is_done() {
            Ok(())
        } else {
            Err(self.expected("the end of the line"))
        }
    }

    /// Requires an empty line.
    #[inline]
    pub fn blank_line(&mut self) -> Result<()> {
        if self.eat_line_end() { Ok(()) } else { Err(self.expected("an empty line")) }
    }

    /// Reads each remaining line with `item`. There must be at least one.
    #[inline]
    pub fn lines<T>(mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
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
        // Testing a whole block, with no early exit, lets the compiler use vectors.
        let keep_all = |block: &&[u8; 16]| block.iter().fold(true, |all, &byte| all & keep(byte));
        let in_blocks = 16 * self.rest.as_chunks().0.iter().take_while(keep_all).count();
        self.take(in_blocks + run_length(&self.rest[in_blocks..], keep))
    }

    /// Reads up to the next line end, looking at eight bytes at a time.
    #[inline]
    pub fn take_line(&mut self) -> &'a [u8] {
        const ONES: u64 = u64::from_le_bytes([1; 8]);
        let mut length = 0;
        for &word in self.rest.as_chunks().0 {
            let others = u64::from_le_bytes(word) ^ (ONES * u64::from(b'\n'));
            // The lowest byte to borrow from its top bit is the first zero, which was an LF.
            let zeros = others.wrapping_sub(ONES) & !others & (ONES << 7);
            if zeros != 0 {
                length += zeros.trailing_zeros() as usize / 8;
                break;
            }
            length += word.len();
        }
        length += run_length(&self.rest[length..], |byte| byte != b'\n');
        self.take(length - usize::from(self.rest[..length].ends_with(b"\r")))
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
        Error::on_line(self.expected("").line(), message)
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
