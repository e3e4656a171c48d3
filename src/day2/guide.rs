//! The tolerant parser, which decides for every variant what a strategy guide is.
//!
//! A line holds one round or none. Letters have either case. Spaces, tabs, commas and semicolons
//! separate the two columns and may surround them. Lines end in LF, CRLF or CR, and a byte-order
//! mark may come first.

use crate::error::{Error, Result};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Calls `visit` with the two columns of each round, each as 0, 1 or 2.
#[inline]
pub fn read(input: &str, visit: impl FnMut(u8, u8)) -> Result<()> {
    read_from(input, 0, visit)
}

/// As [`read`], where the first `start` bytes are whole rounds that have been dealt with.
#[inline]
pub fn read_from(input: &str, start: usize, mut visit: impl FnMut(u8, u8)) -> Result<()> {
    let text = input.as_bytes();
    let mut has_round = start > 0;
    let mut at = if input.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { start };
    loop {
        at = skip(text, at, |byte| is_line_end(byte) || is_separator(byte));
        if at == text.len() && has_round {
            return Ok(());
        }
        let theirs = letter(text, at, b'a', "A, B or C")?;
        let second = skip(text, at + 1, is_separator);
        if second == at + 1 {
            return Err(Error::expected(text, second, "a space and then X, Y or Z"));
        }
        let column = letter(text, second, b'x', "X, Y or Z")?;
        at = skip(text, second + 1, is_separator);
        if text.get(at).is_some_and(|&byte| !is_line_end(byte)) {
            return Err(Error::expected(text, at, "the end of the line"));
        }
        visit(theirs, column);
        has_round = true;
    }
}

/// No guide has more rounds than this: each takes three bytes, and all but the last a line end.
pub fn most_rounds(input: &str) -> usize {
    input.len().div_ceil(4)
}

/// The place of the letter at `at` among the three that begin with `first`.
#[inline]
fn letter(text: &[u8], at: usize, first: u8, what: &str) -> Result<u8> {
    match text.get(at).map(|byte| byte.to_ascii_lowercase().wrapping_sub(first)) {
        Some(place @ 0..3) => Ok(place),
        _ => Err(Error::expected(text, at, what)),
    }
}

#[inline]
fn skip(text: &[u8], mut at: usize, is_skipped: impl Fn(u8) -> bool) -> usize {
    while text.get(at).is_some_and(|&byte| is_skipped(byte)) {
        at += 1;
    }
    at
}

#[inline]
fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';')
}

#[inline]
fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}
