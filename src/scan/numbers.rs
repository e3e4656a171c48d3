//! Reads numbers.

use super::{Scanner, run_length};
use crate::error::{Error, Result};

/// Eighteen digits always fit in an `i64`.
const MOST_DIGITS: usize = 18;

impl Scanner<'_> {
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
}

/// The numbers of a line for [`Scanner::number_lines`], and its length.
#[inline(always)]
pub fn short_numbers<const N: usize>(text: &[u8], ends: &[u8; N]) -> Option<([u8; N], usize)> {
    let window = text.first_chunk::<12>()?;
    let digit = |at: usize| window[at].wrapping_sub(b'0');
    let (mut numbers, mut at) = ([0; N], 0);
    for (number, &end) in numbers.iter_mut().zip(ends) {
        (*number, at) = match (digit(at), digit(at + 1)) {
            (tens @ ..10, units @ ..10) if window[at + 2] == end => (10 * tens + units, at + 3),
            (units @ ..10, _) if window[at + 1] == end => (units, at + 2),
            _ => return None,
        };
    }
    Some((numbers, at))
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
fn bad_number(text: &[u8], start: usize, end: usize) -> Error {
    let has_digits = text[start..end].iter().any(u8::is_ascii_digit);
    Error::expected(text, start, if has_digits { "a smaller number" } else { "a number" })
}
