//! The kernel for any processor: one record at a time.
//!
//! A record such as `"B Z\n"` is two 16-bit words, each a letter and the byte after it. Subtract
//! the words of `"A X\n"`: both differences are 0, 1 or 2 if and only if all four bytes are right,
//! and then they are the round's columns.

use super::Prefix;
use super::scores::Scores;

/// The record whose columns are both 0.
pub const LOWEST_RECORD: [u8; 4] = *b"A X\n";

/// Scores records up to the first that is irregular or incomplete.
pub fn score(text: &[u8], scores: &Scores) -> Prefix {
    let mut prefix = Prefix::default();
    let lowest = words(LOWEST_RECORD);
    for &record in text.as_chunks().0 {
        let [first, second] = words(record);
        let (theirs, column) = (first.wrapping_sub(lowest[0]), second.wrapping_sub(lowest[1]));
        if theirs > 2 || column > 2 {
            break;
        }
        prefix.length += record.len();
        prefix.score += scores.get(theirs as u8, column as u8);
    }
    prefix
}

fn words([theirs, space, column, line_end]: [u8; 4]) -> [u16; 2] {
    [u16::from_le_bytes([theirs, space]), u16::from_le_bytes([column, line_end])]
}
