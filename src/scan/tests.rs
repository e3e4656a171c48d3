//! The kernels stop at a carriage return, so the same text with CRLF is read by their plain twins.

use super::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// What was read, or the line of the error.
type Reading<T> = std::result::Result<Vec<T>, usize>;

fn sums(text: &str) -> Reading<u64> {
    let mut sums = Vec::new();
    Scanner::new(text).paragraph_sums(|sum| sums.push(sum)).map_err(|error| error.line())?;
    Ok(sums)
}

fn sets(text: &str) -> Reading<(usize, [u64; 2])> {
    let mut lines = Vec::new();
    let visit = |line, sets| {
        lines.push((line, sets));
        Ok(())
    };
    Scanner::new(text).letter_sets(visit).map_err(|error| error.line())?;
    Ok(lines)
}

/// Lines such as `1-23,4`, unless all three numbers are 7.
fn triples(text: &str) -> Reading<[u32; 3]> {
    let is_valid = |numbers: [u32; 3]| numbers != [7; 3];
    let read = |scanner: &mut Scanner| {
        let mut numbers = [0; 3];
        for (number, before) in numbers.iter_mut().zip(["", "-", ","]) {
            scanner.literal(before)?;
            *number = scanner.unsigned()?;
        }
        is_valid(numbers).then_some(numbers).ok_or_else(|| scanner.fault("all sevens"))
    };
    Scanner::new(text).number_lines(b"-,\n", is_valid, read).map_err(|error| error.line())
}

/// A place, and what stands there in place of one byte.
fn damage() -> impl Strategy<Value = (Index, &'static str)> {
    let near_misses = ["", "\n", "\n\n", " ", "/", ":", "@", "[", "`", "{", "é", "\0", "-", ","];
    (any::<Index>(), select([&near_misses[..], &["0", "999999", "a", "Zz", "7-7,7\n"]].concat()))
}

fn assert_reads<T: PartialEq + std::fmt::Debug>(
    read: fn(&str) -> Reading<T>,
    text: &str,
    expected: Vec<T>,
    damages: &[(Index, &str)],
) {
    assert_eq!(read(text), Ok(expected), "{text:?}");
    for (place, new) in damages {
        let at = place.index(text.len());
        let text = [&text[..at], new, &text[at + 1..]].concat();
        assert_eq!(read(&text), read(&text.replace('\n', "\r\n")), "{text:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(2022),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn paragraphs_add_up(
        paragraphs in vec(vec(prop_oneof![0..10_u64, 0..100_000_u64], 1..20), 1..12),
        damages in vec(damage(), 40),
    ) {
        let lines = |numbers: &Vec<u64>| numbers.iter().map(|number| format!("{number}\n")).collect();
        let text = paragraphs.iter().map(lines).collect::<Vec<String>>().join("\n");
        let expected = paragraphs.iter().map(|numbers| numbers.iter().sum()).collect();
        assert_reads(sums, &text, expected, &damages);
    }

    #[test]
    fn halves_have_their_letters(
        lines in vec(vec([0..52_u8, 0..52_u8], 7..26), 1..12),
        damages in vec(damage(), 40),
    ) {
        let letter = |index: u8| if index < 26 { b'A' + index } else { b'a' + index - 26 };
        let (mut text, mut expected) = (String::new(), Vec::new());
        for (number, line) in (1..).zip(&lines) {
            let halves = [0, 1].map(|half| Vec::from_iter(line.iter().map(|pair| letter(pair[half]))));
            text.extend(halves.concat().into_iter().chain([b'\n']).map(char::from));
            let set = |half: Vec<u8>| half.iter().fold(0, |set, code| set | 1 << (code - 64));
            expected.push((number, halves.map(set)));
        }
        assert_reads(sets, &text, expected, &damages);
    }

    #[test]
    fn lines_have_their_numbers(
        lines in vec([0..20_u32, 0..100_u32, 8..12_u32], 1..300),
        damages in vec(damage(), 40),
    ) {
        let text: String = lines.iter().map(|[a, b, c]| format!("{a}-{b},{c}\n")).collect();
        assert_reads(triples, &text, lines, &damages);
    }
}

#[test]
fn a_line_that_is_not_valid_is_named_wherever_it_stands() {
    for before in 0..400 {
        let text = ["1-2,34\n".repeat(before), "7-7,7\n".into(), "1-2,3\n".repeat(40)].concat();
        assert_eq!(triples(&text), Err(before + 1));
    }
}

#[test]
fn a_long_run_stops_at_every_length() {
    for length in 0..800 {
        let text = ["a".repeat(length), "A".into(), "a".repeat(300)].concat();
        let mut scanner = Scanner::new(&text);
        assert_eq!(scanner.take_long_run(|byte| byte == b'a').len(), length);
        assert_eq!(scanner.offset(), length);
    }
}

#[test]
fn a_template_takes_only_its_text_and_digits() {
    let (template, line) = (Template::<2>::new(" from # to #"), " from 3 to 8\nmove on");
    for at in 1..=line.find('\n').unwrap() {
        for new in '\0'..='\x7f' {
            let text = format!("1{}{new}{}", &line[..at], &line[at + 1..]);
            let mut scanner = Scanner::new(&text);
            scanner.take(1);
            let expected = match (at, new.to_digit(10)) {
                (6, Some(digit)) => Some([digit as usize, 8]),
                (11, Some(digit)) => Some([3, digit as usize]),
                _ => (text[1..] == *line).then_some([3, 8]),
            };
            assert_eq!(scanner.rest_of_line(&template), expected, "{text:?}");
            assert_eq!(scanner.offset(), if expected.is_some() { 13 } else { 1 });
        }
    }
}

/// A kernel that gave up early would still lead to right answers, only slowly.
#[cfg(target_arch = "x86_64")]
#[test]
fn kernels_read_nearly_all_of_a_regular_text() {
    let crate::cpu::BackEnd::Avx2(_) = crate::cpu::BackEnd::fastest() else { return };
    let texts = ["12345\n6\n\n", "abcdefghABCDEFGHzZ\n", "1-23,45\n"].map(|text| text.repeat(500));
    let [mut sums, mut sets, mut numbers] = texts.each_ref().map(|text| Scanner::new(text));
    // SAFETY: the variant proves that the processor has the features that these need.
    unsafe {
        avx2::paragraph_sums(&mut sums, drop);
        avx2::letter_sets(&mut sets, |_, _| Ok(())).unwrap();
        avx2::number_lines(&mut numbers, b"-,\n", |_: [u8; 3]| true, &mut Vec::new());
    }
    for scanner in [sums, sets, numbers] {
        assert!(scanner.rest().len() < 100, "{} bytes are left", scanner.rest().len());
    }
}
