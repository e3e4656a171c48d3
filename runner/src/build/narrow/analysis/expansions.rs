//! Every macro call, attribute and derive in a file. They are read from its tokens, since a parser
//! does not look inside a macro's arguments or body.

use super::known;
use crate::puzzle::Day;
use crate::source::Tokens;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ops::Range;

/// Something that the compiler replaces by code that we do not see.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Expansion {
    Macro {
        name: String,
        is_item: bool,
    },
    Attribute(String),
    Derive(String),
    /// What can reach other modules whatever it expands to, in words.
    Reaching(String),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Expansions {
    /// Outside the definitions.
    pub used: BTreeSet<Expansion>,
    /// Each `macro_rules!`, with what its body uses.
    pub defined: Vec<(String, BTreeSet<Expansion>)>,
}

impl Expansions {
    pub fn of(tokens: &Tokens) -> Self {
        let mut all = Self::default();
        let mut at = 0;
        while at < tokens.all.len() {
            if tokens.reads(at, &["macro_rules", "!"]) && at + 3 < tokens.all.len() {
                let body = at + 4..tokens.close(at + 3);
                let mut used: BTreeSet<_> = reaching(tokens, body.clone()).collect();
                body.clone().for_each(|at| used.extend(starting_at(tokens, at)));
                // The solver belongs to whichever module calls this.
                if tokens.words(body.clone()).any(|word| ["aoc", "aoc_generator"].contains(&word)) {
                    used.insert(Expansion::Reaching("a solver that a macro makes".into()));
                }
                all.defined.push((tokens.text(at + 2).to_owned(), used));
                at = body.end;
            } else {
                all.used.extend(starting_at(tokens, at));
            }
            at += 1;
        }
        all
    }
}

/// Inside a macro, nothing tells what an `impl` is for, or which file a module is in.
fn reaching<'a>(tokens: &'a Tokens, range: Range<usize>) -> impl Iterator<Item = Expansion> + 'a {
    let words = tokens.words(range).filter(|word| ["impl", "mod"].contains(word));
    words.map(|word| Expansion::Reaching(format!("`{word}` inside a macro")))
}

fn starting_at(tokens: &Tokens, at: usize) -> Vec<Expansion> {
    if let Some(arguments) = tokens.macro_arguments(at) {
        let name = name_at(tokens, at);
        let start = tokens.path_start(at);
        let is_item = tokens.all[at].is_among_items
            && ["", ";", "{", "}", "]"].contains(&tokens.before(start, 1));
        let call = match tokens.text(at) {
            _ if tokens.before(at, 1) == "$" => {
                Expansion::Reaching("a macro that is passed to a macro".into())
            }
            // The second is `inventory`'s.
            "include" | "submit" => Expansion::Reaching(format!("`{name}!`")),
            _ => Expansion::Macro { name, is_item },
        };
        return reaching(tokens, arguments).chain([call]).collect();
    }
    let open = at + 1 + usize::from(tokens.text(at + 1) == "!");
    if tokens.text(at) == "#" && tokens.text(open) == "[" {
        return attribute(tokens, open + 1..tokens.close(open));
    }
    Vec::new()
}

/// The name that the path ending at `at` has in the lists, or else one that is in none.
fn name_at(tokens: &Tokens, at: usize) -> String {
    let (first, last) = (tokens.path_start(at), tokens.text(at));
    match tokens.words(first..at).next() {
        Some(root) if !known::is_crate(root) => format!("{root}::{last}"),
        _ => last.to_owned(),
    }
}

fn attribute(tokens: &Tokens, range: Range<usize>) -> Vec<Expansion> {
    let is_in_path = |&at: &usize| tokens.all[at].is_word || tokens.text(at) == ":";
    let Some(last) = range.clone().take_while(is_in_path).last() else {
        let is_filled_in = tokens.text(range.start) == "$";
        let passed = Expansion::Reaching("an attribute that is passed to a macro".into());
        return Vec::from_iter(is_filled_in.then_some(passed));
    };
    let arguments = arguments_after(tokens, last);
    let name = name_at(tokens, last);
    let is_global = tokens.words(range.start..last + 1).any(known::is_global_attribute);
    match tokens.text(last) {
        "cfg_attr" | "unsafe" => {
            let attributes = arguments.into_iter().skip(usize::from(name == "cfg_attr"));
            attributes.flat_map(|range| attribute(tokens, range)).collect()
        }
        "derive" => arguments
            .iter()
            .map(|argument| Expansion::Derive(name_at(tokens, argument.end - 1)))
            .collect(),
        // The outline knows which day these are for.
        "aoc" | "aoc_generator" if tokens.text(last + 2).parse::<Day>().is_ok() => Vec::new(),
        _ if is_global => vec![Expansion::Reaching(format!("`#[{name}]`"))],
        _ => vec![Expansion::Attribute(name)],
    }
}

/// What stands between the commas of the parentheses after `at`. None of them is empty.
fn arguments_after(tokens: &Tokens, at: usize) -> Vec<Range<usize>> {
    if tokens.text(at + 1) != "(" {
        return Vec::new();
    }
    let (depth, close) = (tokens.all[at].depth + 1, tokens.close(at + 1));
    let commas =
        (at + 2..close).filter(|&at| tokens.text(at) == "," && tokens.all[at].depth == depth);
    let bounds: Vec<_> = [at + 1].into_iter().chain(commas).chain([close]).collect();
    bounds.windows(2).map(|pair| pair[0] + 1..pair[1]).filter(|piece| !piece.is_empty()).collect()
}
