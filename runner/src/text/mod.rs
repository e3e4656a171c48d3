//! Text as editors and shells save it, and text that is safe to print.

pub mod non_input;

use encoding_rs::{Encoding, UTF_8};
use std::borrow::Cow;
use std::ops::Range;

/// The repair of CRLF.
pub const LINE_ENDS: &str = "changed the line ends to LF";

/// Text in UTF-8 with LF line ends.
pub struct Repaired {
    pub text: String,
    /// What was changed, in words.
    pub repairs: Vec<&'static str>,
}

/// Bytes that are text in no encoding that we read.
#[derive(Debug)]
pub struct NotText {
    /// The line of the first bad byte.
    pub line: usize,
    pub bytes: Vec<u8>,
}

/// Decodes as a byte-order mark says, and turns CRLF and CR into LF. Inputs can be huge, so UTF-8
/// without a mark is repaired in place.
pub fn repair(mut bytes: Vec<u8>) -> Result<Repaired, NotText> {
    let mut repairs = Vec::new();
    if let Some((encoding, _)) = Encoding::for_bom(&bytes)
        && let Some(text) = encoding.decode_without_bom_handling_and_without_replacement(&bytes)
    {
        bytes = text.trim_start_matches('\u{feff}').into();
        repairs.push(if encoding == UTF_8 {
            "dropped a byte-order mark"
        } else {
            "decoded UTF-16"
        });
    }
    if unify_line_ends(&mut bytes) {
        repairs.push(LINE_ENDS);
    }
    Ok(Repaired { text: utf8(bytes)?, repairs })
}

/// Where `text` has digits.
pub fn digit_runs(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let starts = (0..text.len()).filter(move |&at| is_digit(at) && (at == 0 || !is_digit(at - 1)));
    starts.map(move |start| start..start + (start..).take_while(|&at| is_digit(at)).count())
}

/// As [`repair`], for settings, where a comment in a legacy encoding does no harm.
pub fn repair_lossily(bytes: Vec<u8>) -> String {
    UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// The bytes as they are, if they are UTF-8.
pub fn utf8(bytes: Vec<u8>) -> Result<String, NotText> {
    String::from_utf8(bytes).map_err(|error| {
        let good = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        NotText { line: 1 + memchr::memchr_iter(b'\n', good).count(), bytes: error.into_bytes() }
    })
}

/// Returns whether there was anything to change.
fn unify_line_ends(bytes: &mut Vec<u8>) -> bool {
    let (mut read, mut kept) = (0, 0);
    while let Some(length) = memchr::memchr(b'\r', &bytes[read..]) {
        bytes.copy_within(read..read + length, kept);
        read += length + 1;
        kept += length;
        if bytes.get(read) != Some(&b'\n') {
            bytes[kept] = b'\n';
            kept += 1;
        }
    }
    bytes.drain(kept..read);
    read > 0
}

/// `text` without the characters that command a terminal or reorder what it shows.
pub fn printable(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().filter(|&c| matches!(c, '\n' | '\t') || !(c.is_control() || reorders(c))).collect()
}

/// `text` made [`printable`], on one line, with single spaces.
pub fn one_line(text: &str) -> String {
    printable(text).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Such as `1 day` or `2 days`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// An answer as the site expects it: without colour codes, and a whole number without `+` or `.0`.
/// Leading zeros stay, as some answers are strings of digits.
pub fn plain_answer(shown: &str) -> String {
    let text = without_colours(shown);
    let text = text.trim();
    let unsigned = text.strip_prefix('+').unwrap_or(text);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    let is_run_of =
        |text: &str, is_wanted: fn(char) -> bool| !text.is_empty() && text.chars().all(is_wanted);
    let is_whole_number =
        is_run_of(whole.strip_prefix('-').unwrap_or(whole), |c| c.is_ascii_digit())
            && is_run_of(fraction, |c| c == '0');
    if is_whole_number { whole } else { text }.to_owned()
}

pub fn without_colours(text: &str) -> Cow<'_, str> {
    console::strip_ansi_codes(text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded;
    use proptest::prelude::*;

    #[test]
    fn a_bad_byte_is_placed() {
        assert_eq!(repair(b"a\r\nb\n\xe9".to_vec()).err().map(|bad| bad.line), Some(3));
    }

    #[test]
    fn escape_codes_are_disarmed() {
        assert_eq!(printable("a\x1b[2J\u{9b}b\x07\r\n\u{202e}"), "a[2Jb\n");
    }

    #[test]
    fn an_answer_loses_its_colours_and_a_number_its_trimmings() {
        for (shown, plain) in
            [("200.0", "200"), ("\x1b[1;32m33\x1b[0m\n", "33"), ("+7", "7"), ("-4.00", "-4")]
        {
            assert_eq!(plain_answer(shown), plain);
        }
        for same in ["007", "2.5", "2.", ".0", "1,2.0", "2=-0", "+x", ""] {
            assert_eq!(plain_answer(same), same);
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn every_way_to_save_gives_the_same_text(
            text in "[ a-z]{4}[ a-zé🎄\n]{0,40}",
            line_end in prop::sample::select(vec!["\n", "\r\n", "\r"]),
            mark in prop::sample::select(vec!["", "\u{feff}"]),
        ) {
            let saved = format!("{mark}{}", text.replace('\n', line_end));
            let utf16 = |order: fn(u16) -> [u8; 2]| format!("\u{feff}{saved}").encode_utf16().flat_map(order).collect();
            for bytes in [saved.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
                let is_clean = bytes == text.as_bytes();
                let repaired = repair(bytes).unwrap();
                prop_assert_eq!(&repaired.text, &text);
                prop_assert_eq!(repaired.repairs.is_empty(), is_clean);
            }
        }

        #[test]
        fn mixed_line_ends_match_plain_replacement(text in "[a\r\n]{0,30}") {
            let expected = repair_lossily(text.clone().into_bytes());
            prop_assert_eq!(repair(text.into_bytes()).unwrap().text, expected);
        }
    }
}
