//! Each kernel that this processor can run, against the `Rules` variant.

use super::*;

/// Two blocks of the widest kernel, and some records more.
const LENGTH: usize = 2 * 128 + 44;

/// All nine rounds, in an order that does not repeat from one vector to the next.
fn regular_guide(length: usize) -> String {
    let rounds = (0..length / 4).map(|index| ((index * index / 7 + index) % 9) as u8);
    let records = rounds.flat_map(|round| [b'A' + round / 3, b' ', b'X' + round % 3, b'\n']);
    records.map(char::from).collect()
}

fn assert_agrees_with_rules(input: &str) {
    for back_end in [BackEnd::Portable, BackEnd::fastest()] {
        let kernel = |text: &[u8], scores: &Scores| kernel(back_end, text, scores);
        let totals =
            [Scores::BY_SHAPE, Scores::BY_OUTCOME].map(|scores| total(input, &scores, kernel));
        assert_eq!(totals, [rules::part1(input), rules::part2(input)], "{back_end:?} on {input:?}");
    }
}

#[test]
fn kernels_agree_at_every_length_and_alignment() {
    let guide = regular_guide(2 * LENGTH);
    for padding in 0..64 {
        let padded = "?".repeat(padding) + &guide;
        // Each length gets eight of the alignments.
        for length in (padding % 8..=guide.len()).step_by(8) {
            assert_agrees_with_rules(&padded[padding..padding + length]);
        }
    }
}

#[test]
fn kernels_agree_on_every_character_in_every_column() {
    let guide = regular_guide(LENGTH);
    for at in 0..LENGTH {
        // Four records in a row share the characters between them.
        for new in ('\0'..='\x7f').chain(['é', '\u{feff}']).skip(at / 4 % 4).step_by(4) {
            assert_agrees_with_rules(&format!("{}{new}{}", &guide[..at], &guide[at + 1..]));
        }
    }
}

/// A kernel that gave up early would still lead to right answers, only slowly.
#[test]
fn kernels_stop_exactly_at_the_record_with_a_bad_byte() {
    let guide = regular_guide(LENGTH).into_bytes();
    let allowed: [&[u8]; 4] = [b"ABC", b" ", b"XYZ", b"\n"];
    for back_end in [BackEnd::Portable, BackEnd::fastest()] {
        for at in 0..LENGTH {
            let mut text = guide.clone();
            for byte in 0..=u8::MAX {
                text[at] = byte;
                let expected = if allowed[at % 4].contains(&byte) { LENGTH } else { at - at % 4 };
                let length = kernel(back_end, &text, &Scores::BY_SHAPE).length;
                assert_eq!(length, expected, "{back_end:?} with byte {byte} at {at}");
            }
        }
    }
}

/// Two wrong letters must not cancel out in the index of a round.
#[test]
fn kernels_stop_at_every_bad_pair_of_letters() {
    let mut text = regular_guide(LENGTH).into_bytes();
    for back_end in [BackEnd::Portable, BackEnd::fastest()] {
        for [theirs, column] in (0..=u16::MAX).map(u16::to_le_bytes) {
            (text[0], text[2]) = (theirs, column);
            let is_round = b"ABC".contains(&theirs) && b"XYZ".contains(&column);
            let length = kernel(back_end, &text, &Scores::BY_OUTCOME).length;
            assert_eq!(
                length,
                if is_round { LENGTH } else { 0 },
                "{back_end:?} on {theirs}, {column}"
            );
        }
    }
}
