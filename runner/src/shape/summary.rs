//! Says in a line or two what an input holds.

use super::grammar::{LINES, Record, SECTIONS, Shape};
use super::value::Value;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A grid with more kinds of cell gets only their number.
const MAX_CELLS_LISTED: usize = 8;

/// Describes the `values`, which all have this shape.
pub fn of(shape: &Shape, values: &[&Value]) -> String {
    let items: Vec<_> = values.iter().flat_map(|value| value.children()).collect();
    match shape {
        Shape::Record(record) if record.is_only_sections() => {
            let section = |(gap, value): (&Shape, &Value)| of(gap, &[value]);
            record.gaps.iter().zip(items).map(section).collect::<Vec<_>>().join("\n")
        }
        Shape::List(SECTIONS, section) => match **section {
            Shape::List(LINES, _) => {
                format!("{}, in all {}", counted(items.len(), "section"), of(section, &items))
            }
            _ => like(counted(items.len(), "section"), section, &items),
        },
        Shape::List(LINES, line) => like(counted(items.len(), "line"), line, &items),
        Shape::List(separator, item) => {
            let subject =
                format!("1 line of {}, between `{separator}`,", counted(items.len(), "item"));
            like(subject, item, &items)
        }
        _ => like(if shape.is_multiline() { "Lines" } else { "1 line" }.to_owned(), shape, values),
    }
}

fn like(subject: String, shape: &Shape, values: &[&Value]) -> String {
    let rows = values.iter().filter_map(|value| match value {
        Value::Text(text) => Some(text.as_str()),
        _ => None,
    });
    let widths = rows.clone().map(|row| row.chars().count() as i128);
    let width = range(widths.clone().min().zip(widths.max()));
    let mut bounds: Option<(i128, i128)> = None;
    for value in values {
        value.each_number(&mut |n| {
            bounds = Some(bounds.map_or((n, n), |(min, max)| (min.min(n), max.max(n))))
        });
    }
    let numbers = match bounds {
        None => String::new(),
        Some((min, max)) if min == max => format!(", with the number {}", grouped(min)),
        _ => format!(", with numbers from {}", range(bounds)),
    };
    match shape {
        Shape::Cells | Shape::Digits => format!("{subject} of {width}: {}", cells(rows)),
        Shape::Text | Shape::Word => format!("{subject} of {width} characters"),
        _ if shape.is_multiline() => {
            let lines = pattern(shape)
                .lines()
                .map(|line| format!("\n    {line}").trim_end_matches(' ').to_owned())
                .collect::<String>();
            format!("{subject} like this{numbers}:{lines}")
        }
        _ => format!("{subject} like `{}`{numbers}", pattern(shape)),
    }
}

fn cells<'a>(rows: impl Iterator<Item = &'a str>) -> String {
    let mut counts = BTreeMap::new();
    rows.flat_map(str::chars).for_each(|cell| *counts.entry(cell).or_insert(0) += 1);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    let shown = if counts.len() > MAX_CELLS_LISTED { MAX_CELLS_LISTED / 2 } else { counts.len() };
    let listed = counts[..shown]
        .iter()
        .map(|(cell, count)| format!("`{}` {}", visible(&cell.to_string()), grouped(*count)));
    let others = (shown < counts.len()).then(|| format!("and {} others", counts.len() - shown));
    listed.chain(others).collect::<Vec<_>>().join(", ")
}

fn pattern(shape: &Shape) -> String {
    let of_record = |record: &Record| {
        let gaps = record.gaps.iter().map(pattern).chain([String::new()]);
        record.fixed.iter().zip(gaps).map(|(fixed, gap)| visible(fixed) + &gap).collect::<String>()
    };
    match shape {
        Shape::Number { .. } => "N".to_owned(),
        Shape::Char { .. } => "C".to_owned(),
        Shape::Word => "WORD".to_owned(),
        Shape::Text => "TEXT".to_owned(),
        Shape::Cells => "CELLS".to_owned(),
        Shape::Digits => "DIGITS".to_owned(),
        Shape::Nested => "[N,[…]]".to_owned(),
        Shape::Plural(word) => format!("{}(s)", word.strip_suffix('s').unwrap_or(word)),
        Shape::List(separator, item) => format!("{}{}…", pattern(item), visible(separator)),
        Shape::Record(record) => of_record(record),
        Shape::Kinds(kinds) => {
            format!("({})", kinds.iter().map(of_record).collect::<Vec<_>>().join("|"))
        }
    }
}

/// The input comes from the site, and must not send control codes to the terminal.
fn visible(text: &str) -> String {
    text.chars()
        .map(|c| {
            if c.is_control() && c != '\n' { c.escape_default().to_string() } else { c.to_string() }
        })
        .collect()
}

fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as i128), if count == 1 { "" } else { "s" })
}

fn range(bounds: Option<(i128, i128)>) -> String {
    match bounds.unwrap_or_default() {
        (min, max) if min == max => grouped(min),
        (min, max) => format!("{} to {}", grouped(min), grouped(max)),
    }
}

fn grouped(number: i128) -> String {
    match number {
        -999..=999 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), (number % 1000).abs()),
    }
}
