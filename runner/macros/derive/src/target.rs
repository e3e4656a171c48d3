//! The year, day, part and name in an attribute.
//!
//! Like aoc-runner, this reads the words and passes over whatever stands between them.

use crate::tokens::{flatten, word, Mistake, Result};
use proc_macro::{Span, TokenStream, TokenTree};

pub struct Target {
    /// `None` for that of `aoc_lib!`.
    pub year: Option<u32>,
    pub day: u8,
    /// `None` for both.
    pub part: Option<u8>,
    pub name: Option<String>,
    /// The last word that counts.
    pub place: Span,
    /// A generator's word that is no part, which aoc-runner takes for the whole day.
    pub stray: Option<Span>,
}

/// The keywords that aoc-runner takes for no name at all.
const NO_NAMES: &str = "_ abstract as become box break const continue crate do else enum extern \
    false final fn for if impl in let loop macro match mod move mut override priv pub ref return \
    Self self static struct super trait true type typeof unsafe unsized use virtual where while \
    yield";

const BOTH: &str = "both";

const BAD_PART: &str = "write the part as `part1` or `part2`, or leave it out to answer both";

pub fn of_solver(arguments: TokenStream) -> Result<Target> {
    let tokens = flatten(arguments);
    let (mut target, words) = read(&tokens, "aoc(day1, part1)")?;
    if target.part.is_some() {
        return Ok(target);
    }
    let mut after_year = tokens.iter().skip(1);
    if let Some(literal) = after_year.find(|token| matches!(token, TokenTree::Literal(_))) {
        return Err(Mistake::at(literal.span(), BAD_PART));
    }
    match (target.stray.take(), &words[1..]) {
        (Some(place), [_, _, ..]) => Err(Mistake::at(
            place,
            "write `part1` or `part2` here, and a variant's name after it: `#[aoc(day1, part1, Fast)]`",
        )),
        (_, [.., (last, place)]) if resembles_a_part(last) => Err(Mistake::at(*place, BAD_PART)),
        (Some(_), [(name, _)]) => Ok(Target { name: Some(name.clone()), ..target }),
        _ => Ok(target),
    }
}

pub fn of_generator(arguments: TokenStream) -> Result<Target> {
    Ok(read(&flatten(arguments), "aoc_generator(day1)")?.0)
}

fn read(tokens: &[TokenTree], example: &str) -> Result<(Target, Vec<(String, Span)>)> {
    let words: Vec<_> =
        tokens.iter().filter_map(|token| Some((word(token)?, token.span()))).take(3).collect();
    let Some(day) = words.first().and_then(|(first, _)| day(first)) else {
        let first = words.first().map(|(_, place)| *place).or(tokens.first().map(TokenTree::span));
        let message = format!("start with a day from `day1` to `day25`, as in `#[{example}]`");
        return Err(Mistake::at(first.unwrap_or_else(Span::call_site), message));
    };
    let year = year(&tokens[0], example)?;
    let (part, stray) = match words.get(1) {
        Some((word, _)) if word == "part1" => (Some(1), None),
        Some((word, _)) if word == "part2" => (Some(2), None),
        Some((word, place)) if word != BOTH => (None, Some(*place)),
        _ => (None, None),
    };
    let name = words.get(2).map(|(name, _)| name.clone());
    let name = name.filter(|name| !NO_NAMES.split(' ').any(|keyword| keyword == name));
    Ok((Target { year, day, part, name, place: words[words.len() - 1].1, stray }, words))
}

/// The year, if an attribute's `first` token is a literal.
fn year(first: &TokenTree, example: &str) -> Result<Option<u32>> {
    let TokenTree::Literal(literal) = first else { return Ok(None) };
    match literal.to_string().parse() {
        Ok(year @ 2015..=9999) => Ok(Some(year)),
        _ => {
            let example = example.replace('(', "(2023, ");
            let message = format!("write a year from 2015 on, in full, as in `#[{example}]`");
            Err(Mistake::at(first.span(), message))
        }
    }
}

/// The number in a word such as `day7` or `day07`.
pub fn day(word: &str) -> Option<u8> {
    word.strip_prefix("day")?.parse().ok().filter(|day| (1..=25).contains(day))
}

/// `part3` and `Part_1` are slips, and `Partition` is a name.
fn resembles_a_part(word: &str) -> bool {
    let word = word.to_lowercase();
    word.strip_prefix("part").is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
}

/// A name as a number that a type can carry (FNV-1a). No name is 0.
pub fn key(name: Option<&str>) -> u64 {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    name.map_or(0, |name| name.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}
