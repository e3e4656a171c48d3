//! Sorts lines that share no fixed text into a few kinds.

use super::{Mode, Search};
use crate::shape::grammar::{Record, Shape};
use crate::shape::tokens::{Class, Span, Token, are_alike, texts};
use crate::shape::value::settle;
use std::cmp::Reverse;

const MAX_KEYWORDS: usize = 12;
const MAX_FORMS: usize = 4;

/// Lines that start with one of a few words, such as `push 3` and `pop`.
pub fn by_keyword(search: &Search, column: &[Span], mode: Mode) -> Option<Record> {
    let mut groups = Vec::new();
    let mut others = Vec::new();
    for (keyword, spans) in few_groups(column, MAX_KEYWORDS, |span| next_word(span, 0))? {
        match keyword {
            Some((_, length)) => groups.extend(by_next_word(spans, length)),
            None => others = spans,
        }
    }
    let rests: Vec<_> = groups.iter().flat_map(|(length, spans)| after(spans, *length)).collect();
    if rests.iter().all(|rest| rest.tokens.is_empty()) || !others.is_empty() && mode == Mode::Strict
    {
        return None;
    }
    let keyword =
        |(length, spans): &(usize, Vec<Span>)| Record::fixed(spans[0].split_at(*length).0.text());
    // Several values that every kind has are fields beside the kind.
    if others.is_empty() && rests[0].tokens.len() > 2 && are_alike(&texts(&rests)) {
        let kind = Record::from(Shape::Kinds(groups.iter().map(keyword).collect()));
        return Some(kind.then(search.column(&rests, mode)?));
    }
    let mut kinds = Vec::new();
    for group @ (length, spans) in &groups {
        let rest = search.line(&texts(&after(spans, *length)), Mode::Loose)?;
        kinds.push(settle(keyword(group).then(rest), &texts(spans))?);
    }
    if !others.is_empty() {
        kinds.push(search.line(&texts(&others), Mode::Loose).filter(|rest| !rest.is_only_text())?);
    }
    one_of(kinds)
}

/// Numbers among words, or lines that differ in their spaces and symbols, or else in how they start.
pub fn by_form(search: &Search, column: &[Span]) -> Option<Record> {
    if column
        .iter()
        .all(|span| matches!(span.tokens, [Token { class: Class::Number | Class::Word, .. }]))
    {
        let (numbers, words): (Vec<_>, Vec<_>) =
            column.iter().partition(|span| span.tokens[0].class == Class::Number);
        let is_letter = words.iter().all(|word: &Span| word.text().len() == 1);
        return one_of(vec![
            search.line(&texts(&numbers), Mode::Strict)?,
            if is_letter { Shape::Char { is_letter } } else { Shape::Word },
        ]);
    }
    let marks: fn(Span) -> Vec<Class> = |span| {
        span.classes().filter(|class| !matches!(class, Class::Number | Class::Word)).collect()
    };
    let start: fn(Span) -> Vec<Class> = |span| span.classes().take(1).collect();
    [marks, start].into_iter().find_map(|form| {
        let groups = few_groups(column, MAX_FORMS, form)?;
        let kinds = groups.iter().map(|(_, spans)| {
            // One long line that is like no other shows no form.
            (spans.len() > 1 || spans[0].tokens.len() <= 5).then_some(())?;
            search
                .line(&texts(spans), Mode::Loose)
                .filter(|kind| *kind != Shape::Text && !kind.has_text_gap())
        });
        let kinds: Vec<_> = kinds.collect::<Option<_>>()?;
        // `#ab` and `ab` are better kept as they are.
        let is_word = |kind: &Shape| Record::from(kind.clone()).gaps == [Shape::Word];
        (!kinds.iter().all(is_word)).then(|| one_of(kinds))?
    })
}

/// Groups by `key`, provided that there are a few, and that keys repeat.
fn few_groups<'a, Key: PartialEq>(
    column: &[Span<'a>],
    most: usize,
    key: impl Fn(Span<'a>) -> Key,
) -> Option<Vec<(Key, Vec<Span<'a>>)>> {
    let mut groups: Vec<(Key, Vec<Span>)> = Vec::new();
    for &span in column {
        let key = key(span);
        match groups.iter().position(|(other, _)| *other == key) {
            Some(index) => groups[index].1.push(span),
            None if groups.len() == most => return None,
            None => groups.push((key, vec![span])),
        }
    }
    (groups.len() > 1 && groups.len() * 3 <= column.len() * 2).then_some(groups)
}

/// The lowercase word that follows `skipped` tokens, with what leads it, and the tokens up to its end.
fn next_word<'a>(span: Span<'a>, skipped: usize) -> Option<(&'a str, usize)> {
    let is_word = |token: &Token| token.class == Class::Word;
    let rest = &span.tokens[skipped..];
    let index = rest.iter().take(3).position(is_word)?;
    let is_keyword = rest[index].text.len() > 1
        && rest[index].text.bytes().all(|byte| byte.is_ascii_lowercase())
        && rest[..index].iter().all(|token| token.class != Class::Number)
        && rest
            .get(index + 1)
            .is_none_or(|next| matches!(next.class, Class::Space | Class::Symbol('[' | '(')));
    let length = skipped + index + 1;
    is_keyword.then(|| (span.split_at(length).0.text(), length))
}

/// Tells `turn on` from `turn off`. Each group comes with the number of its keyword's tokens.
fn by_next_word(spans: Vec<Span>, length: usize) -> Vec<(usize, Vec<Span>)> {
    let groups = few_groups(&spans, MAX_FORMS, |span| next_word(span, length));
    let longer = groups.and_then(|groups| {
        groups.into_iter().map(|(word, spans)| Some((word?.1, spans))).collect()
    });
    longer.unwrap_or(vec![(length, spans)])
}

fn after<'a>(spans: &[Span<'a>], length: usize) -> Vec<Span<'a>> {
    spans.iter().map(|span| span.split_at(length).1).collect()
}

/// Orders the kinds so that none claims another's lines.
fn one_of(shapes: Vec<Shape>) -> Option<Record> {
    let mut kinds = Vec::new();
    for shape in shapes {
        match shape {
            Shape::Kinds(inner) => kinds.extend(inner),
            shape => kinds.push(Record::from(shape)),
        }
    }
    let prefixes: Vec<_> = kinds.iter().map(|kind| kind.fixed[0].clone()).collect();
    kinds.sort_by_key(|kind| {
        let longer = prefixes
            .iter()
            .filter(|other| other.len() > kind.fixed[0].len() && other.starts_with(&kind.fixed[0]));
        let is_unmarked = kind.fixed[0].is_empty();
        let fixed_length = if is_unmarked { kind.fixed.concat().len() } else { 0 };
        (
            !kind.gaps.is_empty(),
            longer.count(),
            Reverse(fixed_length),
            kind.claims("\n"),
            is_unmarked,
            kind.fixed.clone(),
        )
    });
    // A kind that claims any text can only be the last.
    let is_usable = |kind: &Record| kind.gaps.is_empty() || kind.gaps.iter().any(Shape::is_field);
    let is_ordered = kinds.iter().rev().skip(1).all(|kind| !kind.claims("\n"));
    (is_ordered && kinds.iter().all(is_usable)).then(|| Shape::Kinds(kinds).into())
}
