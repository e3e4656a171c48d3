//! Checks the rest of a line against a template, a word at a time.

use super::Scanner;

/// Up to 15 bytes at the end of a line, in which each of `N` signs `#` stands for one digit.
pub struct Template<const N: usize> {
    text: u128,
    /// All ones in the bytes of `text` that must match.
    fixed: u128,
    places: [usize; N],
    length: usize,
}

impl<const N: usize> Template<N> {
    pub const fn new(text: &str) -> Self {
        let (text, length) = (text.as_bytes(), text.len());
        let mut template = Self { text: 0, fixed: 0, places: [0; N], length };
        let (mut at, mut digits) = (0, 0);
        while at <= length {
            let byte = if at < length { text[at] } else { b'\n' };
            if byte == b'#' {
                (template.places[digits], digits) = (at, digits + 1);
            } else {
                template.text |= (byte as u128) << (8 * at);
                template.fixed |= 0xff << (8 * at);
            }
            at += 1;
        }
        template
    }
}

impl Scanner<'_> {
    /// A short cut for the rest of a line: reads it if it fits `template`, and gives its digits.
    #[inline(always)]
    pub fn rest_of_line<const N: usize>(&mut self, template: &Template<N>) -> Option<[usize; N]> {
        let window = self.rest.first_chunk::<16>()?;
        let digits = template.places.map(|at| usize::from(window[at]).wrapping_sub(b'0'.into()));
        let differs = |half: usize| {
            let word = u64::from_le_bytes(window.as_chunks().0[half]);
            word & (template.fixed >> (64 * half)) as u64 != (template.text >> (64 * half)) as u64
        };
        if differs(0) || digits.iter().any(|&digit| digit > 9) || differs(1) {
            return None;
        }
        self.take(template.length);
        Some(digits)
    }
}
