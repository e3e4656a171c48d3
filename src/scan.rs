//! A cursor over the input's bytes, whose errors name the line.

use crate::error::{Error, Result};

/// Reads an input from left to right.
#[derive(Clone)]
pub struct Scanner<'a> {
    text: &'a [u8],
    offset: usize,
}

impl<'a> Scanner<'a> {
    /// Line ends after the last line are dropped, so that every day accepts them.
    #[inline]
    pub fn new(input: &'a str) -> Self {
        Self { text: input.trim_end_matches(['\r', '\n']).as_bytes(), offset: 0 }
    }

    #[inline]
    pub fn is_done(&self) -> bool {
        self.offset >= self.text.len()
    }

    /// The text that has not been read yet.
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.offset..]
    }

    /// Skips `literal` if it comes next.
    #[inline]
    pub fn eat(&mut self, literal: &str) -> bool {
        let found = self.rest().starts_with(literal.as_bytes());
        if found {
            self.offset += literal.len();
        }
        found
    }

    /// Requires `literal` to come next.
    #[inline]
    pub fn literal(&mut self, literal: &str) -> Result<()> {
        if self.eat(literal) { Ok(()) } else { Err(self.expected(&format!("{literal:?}"))) }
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
        match self.text.get(self.offset) {
            Some(&byte) if allowed(byte) => {
                self.offset += 1;
                Ok(byte)
            }
            _ => Err(self.expected(what)),
        }
    }

    /// Reads the bytes that satisfy `keep`, which may be none.
    #[inline]
    pub fn take_while(&mut self, mut keep: impl FnMut(u8) -> bool) -> &'a [u8] {
        let rest = self.rest();
        let length = rest.iter().position(|&byte| !keep(byte)).unwrap_or(rest.len());
        self.offset += length;
        &rest[..length]
    }

    /// As [`Self::take_while`], but faster where dozens of bytes are kept.
    #[inline]
    pub fn take_run(&mut self, keep: impl Fn(u8) -> bool) -> &'a [u8] {
        let start = self.offset;
        // Testing a whole block, with no early exit, lets the compiler use vectors.
        let keep_all = |block: &&[u8; 16]| block.iter().fold(true, |all, &byte| all & keep(byte));
        self.offset += 16 * self.rest().as_chunks().0.iter().take_while(keep_all).count();
        self.take_while(keep);
        &self.text[start..self.offset]
    }

    /// Reads up to the next line end, looking at eight bytes at a time.
    #[inline]
    pub fn take_line(&mut self) -> &'a [u8] {
        const ONES: u64 = u64::from_le_bytes([1; 8]);
        let start = self.offset;
        while let Some(&word) = self.rest().first_chunk() {
            let others = u64::from_le_bytes(word) ^ (ONES * u64::from(b'\n'));
            // The lowest byte to borrow from its top bit is the first zero, which was an LF.
            let zeros = others.wrapping_sub(ONES) & !others & (ONES << 7);
            if zeros != 0 {
                self.offset += zeros.trailing_zeros() as usize / 8;
                break;
            }
            self.offset += word.len();
        }
        self.take_while(|byte| byte != b'\n');
        if self.text[start..self.offset].ends_with(b"\r") {
            self.offset -= 1;
        }
        &self.text[start..self.offset]
    }

    /// Reads a number without a sign that fits in `T`.
    #[inline]
    pub fn unsigned<T: TryFrom<i64>>(&mut self) -> Result<T> {
        let start = self.offset;
        let value = self.digits();
        self.narrow(start, value)
    }

    /// Reads a number with an optional minus sign that fits in `T`.
    #[inline]
    pub fn signed<T: TryFrom<i64>>(&mut self) -> Result<T> {
        let start = self.offset;
        let sign = if self.eat("-") { -1 } else { 1 };
        let value = self.digits().map(|value| sign * value);
        self.narrow(start, value)
    }

    /// Eighteen digits always fit in an `i64`, so the loop needs no overflow check.
    #[inline]
    fn digits(&mut self) -> Option<i64> {
        let start = self.offset;
        let mut value = 0_i64;
        while let Some(digit @ b'0'..=b'9') = self.text.get(self.offset) {
            value = value.wrapping_mul(10).wrapping_add(i64::from(digit - b'0'));
            self.offset += 1;
        }
        (1..=18).contains(&(self.offset - start)).then_some(value)
    }

    #[inline]
    fn narrow<T: TryFrom<i64>>(&self, start: usize, value: Option<i64>) -> Result<T> {
        value.and_then(|value| T::try_from(value).ok()).ok_or_else(|| self.bad_number(start))
    }

    #[cold]
    fn bad_number(&self, start: usize) -> Error {
        let has_digits = self.text[start..self.offset].iter().any(u8::is_ascii_digit);
        Error::expected(self.text, start, if has_digits { "a smaller number" } else { "a number" })
    }

    /// The error for a fault on the line that is being read.
    #[cold]
    pub fn fault(&self, message: &str) -> Error {
        Error::on_line(self.expected("").line(), message)
    }

    /// The error for a place where `what` should have come next.
    #[cold]
    pub fn expected(&self, what: &str) -> Error {
        Error::expected(self.text, self.offset, what)
    }
}
