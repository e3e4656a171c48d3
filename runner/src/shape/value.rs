//! Reads text as the written parser will, and prints it again, to check a shape.

use super::grammar::{Record, Shape, Step, split};

/// Deeper lists could exhaust the stack.
const MAX_NESTING: usize = 64;
const MAX_DIGITS: usize = 21;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(i128),
    Text(String),
    /// The items of a list, or the gaps of a record.
    Many(Vec<Value>),
    Kind(usize, Vec<Value>),
}

impl Value {
    pub fn children(&self) -> &[Value] {
        match self {
            Self::Many(values) | Self::Kind(_, values) => values,
            _ => &[],
        }
    }

    pub fn each_number(&self, visit: &mut impl FnMut(i128)) {
        match self {
            Self::Number(number) => visit(*number),
            _ => self.children().iter().for_each(|child| child.each_number(visit)),
        }
    }

    pub fn could_overflow_i64(&self) -> bool {
        let mut sum = 0;
        self.each_number(&mut |number| sum += number.abs());
        sum > i64::MAX.into()
    }
}

/// The value of `text`, if it prints as `text` again. Only spaces that align may differ.
pub fn read_checked(shape: &Shape, text: &str) -> Option<Value> {
    let value = read(shape, text)?;
    let mut printed = String::with_capacity(text.len());
    print(shape, &value, &mut printed);
    let unspaced = |text: &str| text.replace([' ', '\t'], "");
    (printed == text || unspaced(&printed) == unspaced(text)).then_some(value)
}

pub fn fits(shape: &Shape, text: &str) -> bool {
    read_checked(shape, text).is_some()
}

pub fn read(shape: &Shape, text: &str) -> Option<Value> {
    let text_if = |is_valid: bool| is_valid.then(|| Value::Text(text.to_owned()));
    match shape {
        Shape::Number { .. } => number(text),
        Shape::Char { .. } => text_if(text.chars().count() == 1),
        Shape::Word => text_if(!text.is_empty() && text.chars().all(char::is_alphanumeric)),
        Shape::Text | Shape::Cells => text_if(true),
        Shape::Digits => text_if(text.bytes().all(|byte| byte.is_ascii_digit())),
        Shape::Plural(words) => text_if(text.replace('s', "") == words.replace('s', "")),
        Shape::Nested => nested(text, MAX_NESTING),
        Shape::List(separator, item) => {
            let items = split(text, separator).into_iter().map(|text| read(item, text));
            items.collect::<Option<_>>().map(Value::Many)
        }
        Shape::Record(record) => gaps(record, text).map(Value::Many),
        Shape::Kinds(kinds) => {
            let index = kinds.iter().position(|kind| kind.claims(text))?;
            Some(Value::Kind(index, gaps(&kinds[index], text)?))
        }
    }
}

fn number(text: &str) -> Option<Value> {
    text.parse().ok().filter(|_| text.len() <= MAX_DIGITS).map(Value::Number)
}

fn nested(text: &str, depth_left: usize) -> Option<Value> {
    let Some(inner) = text.strip_prefix('[') else { return number(text) };
    let (depth_left, mut depth) = (depth_left.checked_sub(1)?, 0);
    let items = inner.strip_suffix(']')?.split_terminator(|c| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        c == ',' && depth == 0
    });
    items.map(|item| nested(item, depth_left)).collect::<Option<_>>().map(Value::Many)
}

fn gaps(record: &Record, mut rest: &str) -> Option<Vec<Value>> {
    if record.gaps.is_empty() {
        return (rest == record.fixed[0]).then(Vec::new);
    }
    let mut texts = vec![""; record.gaps.len()];
    for step in record.steps() {
        match step {
            Step::Prefix(prefix) => rest = rest.strip_prefix(prefix)?,
            Step::Suffix(suffix) => rest = rest.strip_suffix(suffix)?,
            Step::Left(gap, "") => (texts[gap], rest) = rest.split_at_checked(1)?,
            Step::Left(gap, between) => (texts[gap], rest) = rest.split_once(between)?,
            Step::Right(_, "") => return None,
            Step::Right(gap, between) => (rest, texts[gap]) = rest.rsplit_once(between)?,
        }
    }
    texts[record.pivot] = rest;
    let read_gap = |(gap, text): (&Shape, &str)| {
        read(gap, if record.is_padded && gap.is_number() { text.trim() } else { text })
    };
    record.gaps.iter().zip(texts).map(read_gap).collect()
}

pub fn print(shape: &Shape, value: &Value, out: &mut String) {
    let print_list = |separator, item, out: &mut String| {
        for (index, child) in value.children().iter().enumerate() {
            out.push_str(if index == 0 { "" } else { separator });
            print(item, child, out);
        }
    };
    match (shape, value) {
        (_, Value::Text(text)) => out.push_str(text),
        (Shape::Number { has_plus: true, .. }, Value::Number(n)) => *out += &format!("{n:+}"),
        (&Shape::Number { width, .. }, Value::Number(n)) => *out += &format!("{n:0width$}"),
        (_, Value::Number(number)) => *out += &number.to_string(),
        (Shape::List(separator, item), _) => print_list(separator, item, out),
        (Shape::Record(record), _) => print_record(record, value.children(), out),
        (Shape::Kinds(kinds), Value::Kind(index, gaps)) => print_record(&kinds[*index], gaps, out),
        _ => {
            out.push('[');
            print_list(",", shape, out);
            out.push(']');
        }
    }
}

fn print_record(record: &Record, values: &[Value], out: &mut String) {
    out.push_str(&record.fixed[0]);
    for ((gap, value), after) in record.gaps.iter().zip(values).zip(&record.fixed[1..]) {
        print(gap, value, out);
        out.push_str(after);
    }
}

/// The record as a shape that reads all `texts`, with the pivot that makes it so.
pub fn settle(mut record: Record, texts: &[&str]) -> Option<Shape> {
    if let Some(gap) = record.bare() {
        return Some(gap.clone());
    }
    // Only a gap that can hold the text after it needs the cuts from the right.
    let is_open =
        |gap: &usize| matches!(record.gaps[*gap], Shape::List(..) | Shape::Kinds(_) | Shape::Text);
    let others: Vec<_> = (0..record.pivot).filter(is_open).collect();
    for pivot in [record.pivot].into_iter().chain(others) {
        record.pivot = pivot;
        if texts.iter().all(|text| gaps(&record, text).is_some()) {
            return Some(Shape::Record(record));
        }
    }
    None
}
