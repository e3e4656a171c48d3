//! Finds how texts are made of sections and lines. The first text is the input.

use super::grammar::{LINES, Record, SECTIONS, Shape, split};
use super::line::{Mode, Search};
use super::tokens::are_alike;
use super::value::{fits, settle};
use std::collections::BTreeSet;

/// With more lines, a section is a list even if each has equally many.
const MAX_RECORD_LINES: usize = 12;
const LONG_LINE: usize = 200;

/// Each text, cut into its sections or lines.
type Parts<'a> = [Vec<&'a str>];

/// The shape that any text has.
pub fn untyped(texts: &[&str]) -> Shape {
    let lines = Shape::list(LINES, Shape::Text);
    if texts[0].contains(SECTIONS) { Shape::list(SECTIONS, lines) } else { lines }
}

pub fn sections(search: &Search, texts: &[&str]) -> Option<Shape> {
    if let Some(gap) = only_wide_gap(texts[0]) {
        let half = |texts: &[&str]| sections(search, texts);
        return in_two(texts, gap, false, half, half);
    }
    let parts: Vec<_> = texts.iter().map(|text| split(text, SECTIONS)).collect();
    if parts.iter().flatten().any(|section| section.is_empty() || section.starts_with('\n')) {
        return None;
    }
    let section = |texts: &[&str]| lines(search, texts, Mode::Loose);
    let list = |texts: &[&str]| {
        let all: Vec<_> = texts.iter().flat_map(|text| split(text, SECTIONS)).collect();
        Some(Shape::list(SECTIONS, section(&all).filter(Shape::has_values)?))
    };
    let look = |section: &str| (alphabet(section), section.len() > 50 && !section.contains('\n'));
    let differ = parts[0].iter().any(|section| look(section) != look(parts[0][0]));
    let shape = match same_count(&parts) {
        Some(1) => as_letters(section(texts)?, texts),
        Some(2..=4) if differ => by_position(&parts, texts, SECTIONS, section)?,
        _ if stands_out(&parts, |_| 0) => in_two(texts, SECTIONS, false, section, list)?,
        _ if stands_out(&parts, |count| count - 1) => in_two(texts, SECTIONS, true, list, section)?,
        _ => as_letters(list(texts)?, texts),
    };
    Some(shape).filter(|shape| shape.has_values() && (shape.is_typed() || *shape == Shape::Word))
}

/// Several empty lines in a row, if the input has one such place.
fn only_wide_gap(input: &str) -> Option<&str> {
    let from_gap = &input[input.find("\n\n\n")?..];
    let rest = from_gap.trim_start_matches('\n');
    (!rest.contains("\n\n\n")).then(|| &from_gap[..from_gap.len() - rest.len()])
}

/// An input that is nothing but letters or symbols is read letter by letter, unless it is one short key.
fn as_letters(shape: Shape, texts: &[&str]) -> Shape {
    let input = texts[0];
    let is_letters = || {
        let distinct: BTreeSet<_> =
            texts.iter().flat_map(|text| text.chars()).filter(|&c| c != '\n').collect();
        let letters = input.chars().filter(|c| c.is_alphabetic()).count();
        !distinct.iter().any(|c| " \t,".contains(*c))
            && (distinct.len() <= 12 || letters * 2 > input.len())
    };
    match shape {
        Shape::Word if input.len() <= 32 => shape,
        Shape::Word | Shape::Text if !input.contains(' ') => Shape::Cells,
        Shape::List(SECTIONS, section) => Shape::list(SECTIONS, as_letters(*section, texts)),
        Shape::List(LINES, _) if !shape.is_typed() && is_letters() => {
            Shape::list(LINES, Shape::Cells)
        }
        _ => shape,
    }
}

fn lines(search: &Search, texts: &[&str], mode: Mode) -> Option<Shape> {
    let parts: Vec<_> = texts.iter().map(|text| split(text, LINES)).collect();
    let (all, count) = (parts.concat(), same_count(&parts));
    let rows = |row| Some(if count == Some(1) { row } else { Shape::list(LINES, row) });
    let line_in = |texts: &[&str], mode| {
        let shape = search.line(texts, mode)?;
        Some(if shape.is_only_text() { Shape::Text } else { shape })
    };
    let is_no_number = |row: &&str| row.len() > 20 || row.len() > 1 && row.starts_with('0');
    if (are_digits(&parts[0]) || all.iter().any(is_no_number))
        && all.iter().all(|row| is_digits(row))
    {
        return rows(Shape::Digits);
    } else if count == Some(1) {
        // One long line cannot show where its free text ends.
        let is_guess = |shape: &Shape| texts[0].len() > LONG_LINE && shape.has_text_gap();
        return line_in(texts, mode).map(|line| if is_guess(&line) { Shape::Text } else { line });
    } else if is_grid(&parts[0]) {
        return rows(Shape::Cells);
    }
    let list = |mode| rows(line_in(&all, mode).filter(Shape::has_values)?);
    let line = |texts: &[&str]| line_in(texts, Mode::Loose);
    let record = || by_position(&parts, texts, LINES, line);
    let is_short = count.is_some_and(|count| count <= MAX_RECORD_LINES);
    // Without an example to compare with, a few lines that have no number may be prose.
    let has_number = texts[0].contains(|c: char| c.is_ascii_digit());
    let is_fixed_form = is_short && (texts.len() > 1 || parts[0].len() < 4 && has_number);
    let with_heading = || {
        let body = |texts: &[&str]| lines(search, texts, Mode::Strict);
        let has_heading = all.len() > 2 && stands_out(&parts, |_| 0);
        has_heading.then(|| in_two(texts, LINES, false, line, body))?
    };
    (is_short && have_labels(&parts))
        .then(record)
        .flatten()
        .or_else(|| is_drawing(&parts[0]).then(|| rows(Shape::Cells))?)
        .or_else(|| list(Mode::Strict))
        .or_else(with_heading)
        .or_else(|| is_table(&parts[0]).then(|| rows(Shape::Cells))?)
        .or_else(|| is_fixed_form.then(record)?)
        .or_else(|| (mode == Mode::Loose).then(|| list(mode).or_else(|| rows(Shape::Text)))?)
}

fn is_digits(row: &str) -> bool {
    row.bytes().all(|byte| byte.is_ascii_digit())
}

fn have_one_width(rows: &[&str]) -> bool {
    rows.iter().all(|row| row.chars().count() == rows[0].chars().count())
}

/// Whether these are rows of digits, and not a number on each line.
fn are_digits(rows: &[&str]) -> bool {
    let (width, height) = (rows[0].len(), rows.len());
    let is_binary = rows.iter().all(|row| row.bytes().all(|byte| matches!(byte, b'0' | b'1')));
    let is_square = height > 2 && width > 2 && (width == height || width > 9);
    have_one_width(rows) && (is_square || is_binary && width > 4)
}

/// Rows of one width, unless they all have numbers or words between the same symbols.
fn is_grid<'a>(rows: &[&'a str]) -> bool {
    let is_plain =
        |row: &&str| row.chars().all(char::is_alphabetic) || !row.contains(char::is_alphanumeric);
    let symbols = |row: &'a str| row.match_indices(|c: char| !c.is_alphanumeric());
    let share_symbols =
        || symbols(rows[0]).count() > 0 && rows.iter().all(|row| symbols(row).eq(symbols(rows[0])));
    rows.len() > 1
        && rows[0].len() > 1
        && have_one_width(rows)
        && rows.iter().all(|row| !row.contains([' ', '\t']))
        && !rows.iter().all(|row| row.starts_with('[') && fits(&Shape::Nested, row))
        && (rows.iter().all(is_plain) || !are_alike(rows) && !share_symbols())
}

/// Columns that are aligned with spaces.
fn is_table(rows: &[&str]) -> bool {
    rows.len() > 2 && have_one_width(rows) && rows.iter().all(|row| row.contains("  "))
}

/// A grid in which spaces are cells too.
fn is_drawing(rows: &[&str]) -> bool {
    let count =
        |class: fn(&u8) -> bool| rows.iter().flat_map(|row| row.bytes()).filter(class).count();
    let is_indented = rows.iter().any(|row| row.starts_with(' '));
    let trimmed: Vec<_> = rows.iter().map(|row| row.trim()).collect();
    is_indented && count(u8::is_ascii_punctuation) > count(u8::is_ascii_alphanumeric)
        || is_indented
            && rows.len() > 2
            && have_one_width(&rows[..rows.len() - 1])
            && !are_alike(&trimmed)
}

/// Whether each line has a label of its own before a colon, which is the same in every text.
fn have_labels<'a>(parts: &Parts<'a>) -> bool {
    let label = |line: &&'a str| {
        let (label, value) = line.split_once(':')?;
        let is_label =
            label.contains(char::is_alphabetic) && !label.contains(|c: char| c.is_ascii_digit());
        // Alone, `Ann: age 3` and `ab: 3` are more likely rows of a table.
        let is_sure = parts.len() > 1
            || label.starts_with(char::is_uppercase) && !value.contains(char::is_lowercase);
        (is_label && is_sure).then_some(label)
    };
    let labels = |lines: &Vec<&'a str>| lines.iter().map(label).collect::<Option<Vec<_>>>();
    labels(&parts[0]).is_some_and(|first| {
        first.iter().collect::<BTreeSet<_>>().len() == first.len()
            && parts.iter().all(|lines| labels(lines).as_ref() == Some(&first))
    })
}

fn same_count(parts: &Parts) -> Option<usize> {
    Some(parts[0].len()).filter(|&count| parts.iter().all(|text| text.len() == count))
}

/// The ASCII symbols in `text`, and whether it has letters and digits, as a set of bits.
fn alphabet(text: &str) -> u128 {
    let class = |byte: u8| match byte {
        b'0'..=b'9' => b'0',
        _ if byte.is_ascii_alphabetic() || !byte.is_ascii() => b'a',
        _ => byte,
    };
    text.bytes().filter(|&byte| byte != b'\n').fold(0, |set, byte| set | 1 << class(byte))
}

/// Whether the part at `index` of each text is unlike all other parts.
fn stands_out(parts: &Parts, index: fn(usize) -> usize) -> bool {
    let (mut odd, mut usual) = (BTreeSet::new(), BTreeSet::new());
    for text in parts {
        for (at, part) in text.iter().enumerate() {
            let set = if at == index(text.len()) { &mut odd } else { &mut usual };
            set.insert(alphabet(part));
        }
    }
    parts.iter().all(|text| text.len() > 1) && odd.is_disjoint(&usual)
}

/// A record in which each part has a shape of its own.
fn by_position(
    parts: &Parts,
    texts: &[&str],
    separator: &str,
    shape_of: impl Fn(&[&str]) -> Option<Shape>,
) -> Option<Shape> {
    let mut record = Record::fixed("");
    for index in 0..parts[0].len() {
        let column: Vec<_> = parts.iter().map(|text| text[index]).collect();
        let between = Record::fixed(if index == 0 { "" } else { separator });
        record = record.then(between).then(shape_of(&column)?);
    }
    settle(record, texts)
}

/// A record of what comes before and after the first `separator`, or the last.
fn in_two(
    texts: &[&str],
    separator: &str,
    is_last: bool,
    before: impl Fn(&[&str]) -> Option<Shape>,
    after: impl Fn(&[&str]) -> Option<Shape>,
) -> Option<Shape> {
    let halves = texts
        .iter()
        .map(|text| if is_last { text.rsplit_once(separator) } else { text.split_once(separator) });
    let (heads, tails): (Vec<_>, Vec<_>) = halves.collect::<Option<_>>()?;
    let record = Record::from(before(&heads)?).then(Record::fixed(separator)).then(after(&tails)?);
    settle(record, texts)
}
