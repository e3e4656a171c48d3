//! Infers the shape of an input, and writes a parser for it.
//!
//! [`blocks`] and [`mod@line`] propose shapes, [`value`] checks each against the text, and [`code`] and
//! [`summary`] describe the one that holds. No rule knows a puzzle.

mod blocks;
mod code;
mod grammar;
mod line;
mod names;
mod style;
mod summary;
#[cfg(test)]
mod tests;
mod tokens;
mod value;

use grammar::{Shape, Trim};
use value::Value;

/// The most bytes of input and examples that a shape is looked for in.
const SIZE_LIMIT: usize = 1 << 20;

pub struct Inferred {
    /// A line for each section that has a shape of its own.
    pub summary: String,
    /// False if the parser only splits sections and lines.
    pub is_typed: bool,
    /// Rust items, among them `Input` and `pub fn parse(input: &str) -> Input`.
    pub parser: String,
}

/// Finds a shape that `input` and all `examples` have.
pub fn infer(input: &str, examples: &[&str]) -> Inferred {
    let owned: Vec<_> = [input].iter().chain(examples).map(|text| text.replace('\r', "")).collect();
    let mut texts: Vec<&str> = Vec::new();
    for text in owned.iter().map(|text| text.trim_end_matches('\n')) {
        if texts.is_empty() || !(text.is_empty() || texts.contains(&text)) {
            texts.push(text);
        }
    }
    let trim = Trim::of(texts[0]);
    let texts: Vec<_> = texts.into_iter().map(|text| trim.apply(text)).collect();
    let (shape, values, reason) = match checked(&texts) {
        Some((shape, values)) => (shape, values, None),
        None => {
            let shape = blocks::untyped(&texts);
            let values = value::read(&shape, texts[0]).into_iter().collect();
            (shape, values, Some(why_untyped(&texts)))
        }
    };
    let mut summary = summary::of(&shape, &values.iter().take(1).collect::<Vec<_>>());
    summary.extend(reason.map(|reason| format!("\n{reason}, so the parser only splits lines")));
    let is_wide = values.iter().any(Value::could_overflow_i64);
    let comment = reason.map(|reason| format!("// {reason}, so this only splits lines.\n"));
    let parser = comment.unwrap_or_default() + &code::parser(&shape, is_wide, trim);
    Inferred { summary, is_typed: shape.is_typed(), parser }
}

/// A shape, and the value of each text, provided that each value prints as its text.
fn checked(texts: &[&str]) -> Option<(Shape, Vec<Value>)> {
    let shape = blocks::sections(&line::Search::within(size(texts), SIZE_LIMIT)?, texts)?;
    let values = texts.iter().map(|text| value::read_checked(&shape, text));
    let values = values.collect::<Option<_>>()?;
    Some((shape, values))
}

fn size(texts: &[&str]) -> usize {
    texts.iter().map(|text| text.len()).sum()
}

fn why_untyped(texts: &[&str]) -> &'static str {
    if size(texts) > SIZE_LIMIT {
        "The input is larger than 1 MiB"
    } else if texts.len() > 1 && checked(&texts[..1]).is_some() {
        "No shape fits both the input and its examples"
    } else {
        "No shape fits"
    }
}
