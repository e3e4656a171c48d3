//! Checks packets without a stack. One is well formed if each byte may follow the one before it,
//! and its first bracket closes at its last byte.
//!
//! The first condition is checked for the whole text at once, in a loop that the compiler
//! vectorises. The second is a running sum, taken eight bytes at a time.

use crate::error::Result;
use crate::scan::Scanner;

const WORD: usize = size_of::<u64>();
const ONES: u64 = u64::from_le_bytes([1; WORD]);
/// The top bit of a step: this byte may not follow the one before it inside a packet.
const FAULT: u8 = 0x80;

/// For each byte after the first, its change in depth plus one, and perhaps [`FAULT`].
pub struct Steps(Vec<u8>);

impl Steps {
    pub fn new(text: &[u8]) -> Self {
        let mut steps = Vec::with_capacity(text.len() + WORD);
        let after_first = text.get(1..).unwrap_or_default();
        steps.extend(text.iter().zip(after_first).map(|(&previous, &byte)| step(previous, byte)));
        // A packet that is cut off runs into these, and no word is read past the end.
        steps.extend([FAULT; WORD]);
        Self(steps)
    }

    /// Moves `scanner`, which reads the same text, past one packet.
    #[inline]
    pub fn skip_packet(&self, scanner: &mut Scanner) -> Result<()> {
        let start = scanner.offset();
        scanner.literal("[")?;
        let length = inside_length(&self.0[start..]);
        let inside = scanner.take(length);
        if self.0[start + length] & FAULT == 0 {
            scanner.literal("]")
        } else if matches!(inside.last(), None | Some(b'[' | b',')) {
            Err(scanner.expected("a number or a list"))
        } else {
            Err(scanner.expected(r#""," or "]""#))
        }
    }
}

/// Written with `&` and `|`, since branches would keep the loop from being vectorised.
#[inline]
fn step(previous: u8, byte: u8) -> u8 {
    let (opens, closes) = (byte == b'[', byte == b']');
    let after_value = (previous != b'[') & (previous != b',');
    let is_allowed = opens & !after_value
        | closes & (previous != b',')
        | (byte == b',') & after_value
        | byte.is_ascii_digit() & (previous != b']');
    (1 + u8::from(opens) - u8::from(closes)) | (FAULT * u8::from(!is_allowed))
}

/// How many `steps` after an opening bracket come before its closing one, or else before a fault.
#[inline]
fn inside_length(steps: &[u8]) -> usize {
    // Byte `i` holds `i + 1`: what the ones that were added to the steps sum to there.
    const ADDED: u64 = ONES.wrapping_mul(ONES);
    let (mut length, mut depth) = (0, 1_usize);
    for &word in steps.as_chunks().0 {
        let word = u64::from_le_bytes(word);
        // Multiplying sums each byte with all the lower ones.
        let sums = word.wrapping_mul(ONES);
        // A word cannot close a depth above its length, so larger depths need not fit in a byte.
        let depths = sums.wrapping_add(depth.min(WORD + 1) as u64 * ONES).wrapping_sub(ADDED);
        // The first depth of 0 borrows its top bit. Bytes after a stop hold nonsense, unread.
        let stops = (depths.wrapping_sub(ONES) | word) & (ONES * u64::from(FAULT));
        if stops != 0 {
            return length + stops.trailing_zeros() as usize / 8;
        }
        depth = depth + usize::from(sums.to_le_bytes()[WORD - 1]) - WORD;
        length += WORD;
    }
    unreachable!("the steps end in a word of faults")
}
