//! Names for fields and types, from the input's fixed words where it has them.

use super::grammar::{LINES, Record, SECTIONS, Shape};

/// Words that say nothing about a value.
const FILLERS: &str = "a an and are at be by can does each for from has have if in is it must of on or \
    starts that the then through to was will with would";
/// Rust's keywords, and names that the parser uses or that clippy refuses.
const RESERVED: &str = "abstract as async await baz become box break const continue crate do dyn \
    else enum extern false final fn foo for gen if impl in input let loop macro match mod move mut \
    override priv pub quux ref rest return self static struct super trait true try type typeof \
    unsafe unsized use virtual where while yield";
/// Types that the day's file may use.
const TAKEN_TYPES: &str = "Box Clone Copy Debug Default Drop Eq Err Input Into Iterator Nested None \
    Ok Option Ord Result Self Send Some String Sync Vec";

const OPERATION: [&str; 3] = ["left", "op", "right"];

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|other| other == word)
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphabetic());
    let is_usable = |word: &&str| word.is_ascii() && (1..=14).contains(&word.len());
    words.filter(is_usable).map(str::to_lowercase).collect()
}

fn is_telling(word: &&String) -> bool {
    !is_in(FILLERS, word)
}

pub fn camel_case(name: &str) -> String {
    let words = name.split('_').filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

/// What the type of a value is called, in snake case.
pub fn for_type(name: String) -> String {
    match name.as_str() {
        "from" => "source".to_owned(),
        "to" => "target".to_owned(),
        _ if is_in(TAKEN_TYPES, &camel_case(&name)) => name + "_item",
        _ => name,
    }
}

/// What one item is called, of a list that is called `name`.
pub fn singular(name: &str) -> &str {
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit());
    name.strip_suffix('s').filter(|name| name.len() > 2).unwrap_or(name)
}

/// What to call a value of this shape, if the shape tells.
pub fn noun(shape: &Shape) -> Option<String> {
    let noun = match shape {
        Shape::Number { .. } => "number",
        Shape::Char { is_letter: true } => "letter",
        Shape::Char { is_letter: false } => "symbol",
        Shape::Word => "word",
        Shape::Text | Shape::Plural(_) => "text",
        Shape::Cells => "cells",
        Shape::Digits => "digits",
        Shape::Nested => "list",
        Shape::List(LINES, row) if matches!(**row, Shape::Cells | Shape::Digits) => "grid",
        Shape::List(separator, item) => return Some(item_noun(separator, item) + "s"),
        Shape::Record(record) => return title(record),
        Shape::Kinds(kinds) if kinds.iter().all(|kind| kind.gaps.is_empty()) => "kind",
        Shape::Kinds(kinds) if kinds.iter().all(|kind| kind.bare().is_some()) => "operand",
        Shape::Kinds(_) => return None,
    };
    Some(noun.to_owned())
}

fn has_keywords(shape: &Shape) -> bool {
    let has_keyword = |kind: &Record| kind.fixed[0].starts_with(char::is_lowercase);
    matches!(shape, Shape::Kinds(kinds) if kinds.iter().all(has_keyword))
}

fn item_noun(separator: &str, item: &Shape) -> String {
    let place = match separator {
        SECTIONS => "section",
        LINES => "line",
        _ => "item",
    };
    match noun(item) {
        Some(noun) if noun.ends_with('s') => {
            if separator == LINES { "row" } else { "group" }.into()
        }
        None if has_keywords(item) => "instruction".into(),
        noun => noun.filter(|noun| noun != "text").unwrap_or(place.into()),
    }
}

/// The word that a record starts with, or what its fields make it.
fn title(record: &Record) -> Option<String> {
    let first = &record.fixed[0];
    let word = words(first).into_iter().next().filter(|word| word.len() > 2 && is_telling(&word));
    let by_fields = || match fields(record).join(" ").as_str() {
        "x y" | "x y z" => Some("point".to_owned()),
        "from to" | "left op right to" => Some("rule".to_owned()),
        "left right" | "name value" | "key value" => Some("pair".to_owned()),
        "start end" => Some("range".to_owned()),
        "x1 y1 x2 y2" | "x1 y1 z1 x2 y2 z2" => Some("segment".to_owned()),
        "number" if record.gaps.len() == 1 => Some("number".to_owned()),
        _ => None,
    };
    word.filter(|_| first.trim_start().contains(' ')).or_else(by_fields)
}

/// A name for each kind: its keyword or sign, or else what it holds.
pub fn variants(kinds: &[Record]) -> Vec<String> {
    let name = |kind: &Record| {
        let mut words = kind.fixed.iter().map(|text| words(text)).find(|words| !words.is_empty());
        words.iter_mut().for_each(|words| words.truncate(2));
        let is_operation = fields(kind) == OPERATION;
        let sign = || kind.fixed.iter().find_map(|text| sign_name(text.trim()));
        let words = words.or_else(|| {
            is_operation.then_some("operation").or_else(sign).map(|name| vec![name.to_owned()])
        });
        let nouns =
            || kind.gaps.iter().filter(|gap| gap.is_field()).filter_map(noun).take(3).collect();
        match words.unwrap_or_else(nouns).join("_") {
            name if name.is_empty() && kind.fixed == [""] => "empty".to_owned(),
            name if name.is_empty() || name == "self" => "other".to_owned(),
            name => name,
        }
    };
    numbered(kinds.iter().map(name).collect()).iter().map(|name| camel_case(name)).collect()
}

fn sign_name(sign: &str) -> Option<&'static str> {
    Some(match sign {
        "<" => "less",
        ">" => "greater",
        "=" => "equals",
        "+" => "plus",
        "-" => "minus",
        "*" => "times",
        _ => return None,
    })
}

/// A name for each gap. One that is skipped starts with `_`.
pub fn fields(record: &Record) -> Vec<String> {
    let mut names: Vec<_> = (0..record.gaps.len()).map(|gap| label(record, gap)).collect();
    name_coordinates(record, &mut names);
    name_by_place(record, &mut names);
    let is_plain_number = |gap: &usize| names[*gap].is_none() && record.gaps[*gap].is_number();
    let plain_numbers: Vec<_> = (0..names.len()).filter(is_plain_number).collect();
    for (&gap, letter) in plain_numbers.iter().zip('a'..='z').filter(|_| plain_numbers.len() > 1) {
        names[gap] = Some(letter.to_string());
    }
    let name = |(name, gap): (Option<String>, &Shape)| match name.or_else(|| noun(gap)) {
        Some(name) if name == "lines" && gap.is_typed() => "records".to_owned(),
        Some(name) if name == "word" && record.is_only_sections() => "line".to_owned(),
        None if has_keywords(gap) => "action".to_owned(),
        name => name.unwrap_or("value".to_owned()),
    };
    let names: Vec<_> = names.into_iter().zip(&record.gaps).map(name).collect();
    let are_distinct = |names: &Vec<String>| !(0..names.len()).any(|gap| is_repeated(names, gap));
    let longer = [true, false].map(|is_nearest| qualified(record, &names, is_nearest));
    let names = longer.into_iter().find(are_distinct).unwrap_or(names);
    let allowed = |name: String| if is_in(RESERVED, &name) { name + "_value" } else { name };
    numbered(names.into_iter().map(allowed).collect())
}

/// The name that the fixed text beside a gap gives it.
fn label(record: &Record, gap: usize) -> Option<String> {
    let shape = &record.gaps[gap];
    let plural = |word: &str| Some(singular(words(word).last()?).to_owned() + "s");
    match (record.gaps[..gap].last(), shape) {
        (_, Shape::Plural(word)) => {
            return Some(format!("_{}", plural(word).unwrap_or("word".to_owned())));
        }
        (Some(Shape::Plural(word)), Shape::List(..)) => return plural(word),
        _ => {}
    }
    let fixed = record.fixed[gap].trim_end_matches(['\n', ' ', '<', '(', '[', '{', '#', '+']);
    let before = fixed.rsplit('\n').next().unwrap_or_default();
    let after = record.fixed[gap + 1].split('\n').next().unwrap_or_default();
    let (earlier, later) = (words(before), words(after));
    let last = earlier
        .last()
        .filter(|_| before.trim_end_matches([' ', '=', ':']).ends_with(char::is_alphabetic));
    let starts_line = gap == 0 || fixed.contains('\n');
    if before.ends_with(':') && starts_line && (1..=2).contains(&earlier.len()) {
        // `Max speed: 7`
        Some(earlier.join("_"))
    } else if before.ends_with(['=', ':'])
        || last.is_some_and(|word| word.len() == 1 && word != "a") && (gap == 0 || before.len() > 1)
    {
        // `speed=7`, `X+7`
        last.cloned()
    } else if gap == 0 && shape.is_number() && record.fixed[0] == "#" {
        Some("id".to_owned())
    } else if gap == 0 && earlier.len() == 1 && is_telling(&&earlier[0]) {
        // `Sled 7: …`
        let is_title = before.contains(char::is_uppercase)
            || after.starts_with(':')
            || after.starts_with(" --");
        match shape {
            Shape::Word | Shape::Char { .. } if is_title => Some("name".to_owned()),
            Shape::Number { .. } if is_title && record.gaps.len() > 1 => Some("id".to_owned()),
            _ => None,
        }
    } else if shape.is_number() {
        // `7 miles`, `from 7`, `heavier by 7`
        let has_unit =
            after.strip_prefix(' ').is_some_and(|rest| rest.starts_with(char::is_lowercase));
        let unit = later.first().filter(|word| has_unit && word.len() > 1 && is_telling(word));
        let near =
            earlier.iter().rev().take(2).find(|word| is_telling(word) || is_in("from to", word));
        unit.or(last.and(near)).cloned()
    } else {
        last.filter(|word| is_in("from to", word) || is_telling(word) && !before.contains('='))
            .cloned()
    }
}

/// Names what has no label by the symbols around it, as in `a + b`, `a -> b` and `a: b`.
fn name_by_place(record: &Record, names: &mut [Option<String>]) {
    let (gaps, fixed) = (&record.gaps[..], &record.fixed[..]);
    let mut name = |first: usize, words: &[&str]| {
        for (name, word) in names[first..].iter_mut().zip(words) {
            name.get_or_insert_with(|| (*word).to_owned());
        }
    };
    if gaps.len() < 2 || fixed[1].starts_with("\n") {
        return;
    }
    let last = gaps.len() - 1;
    let has_arrow = fixed[last].ends_with("> ");
    if let ([left, op, right, ..], [_, before, after, ..]) = (gaps, fixed)
        && [before, after] == [" ", " "]
        && left == right
        && !op.is_number()
        && (op != left || has_arrow)
    {
        name(0, &OPERATION);
    }
    let is_named = matches!(gaps[0], Shape::Word | Shape::Text) && fixed[0].is_empty();
    let value = if matches!(gaps[1], Shape::List(..)) { "values" } else { "value" };
    match (fixed[1].trim_matches([' ', '-']), last) {
        ("to", _) => name(0, &["from", "to"]),
        (_, 1) if has_arrow => name(0, &["from", "to"]),
        ("] =", 1) => name(0, &["index", value]),
        (":" | "=", 1) if is_named => name(0, &["name", value]),
        (":" | "=", 1) if gaps[0].is_number() => name(0, &["key", value]),
        (_, 1) if gaps[0] == gaps[1] && fixed[0].len() < 3 => name(0, &["left", "right"]),
        (between, _) if is_named && !between.is_empty() => name(0, &["name"]),
        _ if has_arrow && !gaps[last].is_number() => name(last, &["to"]),
        _ => {}
    }
}

/// Numbers like `1,2` are coordinates, `1-2` the ends of a range, and `1x2` a size.
fn name_coordinates(record: &Record, names: &mut [Option<String>]) {
    let is_zero_filled = |gap: usize| matches!(record.gaps[gap], Shape::Number { width: 2, .. });
    let mut first = 0;
    while first < names.len() {
        let between = record.fixed[first + 1].trim();
        let is_joined = |gap: &usize| {
            record.gaps[*gap].is_number() && (*gap == first || record.fixed[*gap].trim() == between)
        };
        let length = (first..names.len()).take_while(is_joined).count();
        let parts: &[&str] = match (between, length) {
            (",", 2 | 3) => &["x", "y", "z"][..length],
            ("x", 2 | 3) => &["length", "width", "height"][3 - length..],
            ("-" | "..", 2) => &["start", "end"],
            ("-", 3) if is_zero_filled(first + 1) => &["year", "month", "day"],
            (":", 2 | 3) if is_zero_filled(first + 1) => &["hour", "minute", "second"][..length],
            _ => &[],
        };
        let prefix = names[first]
            .as_ref()
            .filter(|name| *name != "id" && *name != "to")
            .map_or(String::new(), |name| format!("{name}_"));
        for (name, part) in names[first..].iter_mut().zip(parts) {
            *name = Some(format!("{prefix}{part}"));
        }
        first += if parts.is_empty() { length.saturating_sub(1).max(1) } else { length };
    }
}

/// Puts a word of its clause, the nearest or the first, before each name that repeats.
fn qualified(record: &Record, names: &[String], is_nearest: bool) -> Vec<String> {
    let mut subject = String::new();
    let qualify = |(gap, name): (usize, &String)| {
        let clause = words(record.fixed[gap].rsplit(['\n', '.', ';']).next().unwrap_or_default());
        let is_unit = |at: usize| at == 0 && gap > 0 && clause[0] == names[gap - 1];
        let is_subject = |&at: &usize| {
            let is_name = at + 1 == clause.len() && clause[at] == *name;
            clause[at].len() > 1 && is_telling(&&clause[at]) && !is_unit(at) && !is_name
        };
        let mut subjects = (0..clause.len()).filter(is_subject);
        if let Some(at) = if is_nearest { subjects.next_back() } else { subjects.next() } {
            let letter = clause[..clause.len() - 1].get(at + 1).filter(|word| word.len() == 1);
            subject =
                [&clause[at]].into_iter().chain(letter).map(|word| word.clone() + "_").collect();
        }
        let is_alike = is_repeated(names, gap) || gap > 0 && record.fixed[gap].ends_with(" and ");
        if is_alike { format!("{subject}{name}") } else { name.clone() }
    };
    names.iter().enumerate().map(qualify).collect()
}

fn is_repeated(names: &[String], index: usize) -> bool {
    !names[index].starts_with('_') && names.iter().filter(|name| **name == names[index]).count() > 1
}

fn numbered(names: Vec<String>) -> Vec<String> {
    let number = |(index, name): (usize, &String)| {
        let nth = names[..=index].iter().filter(|other| *other == name).count();
        if is_repeated(&names, index) { format!("{name}{nth}") } else { name.clone() }
    };
    names.iter().enumerate().map(number).collect()
}
