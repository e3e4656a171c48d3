//! Notices an example's parameter that was meant for a `#[param]` of another name.
//!
//! No one solver can know this, as the other part may take the parameter. The source shows them all.

use crate::puzzle::{Day, Year};
use crate::source::{Outline, Tokens};
use std::collections::BTreeSet;

/// Names on both sides that nothing on the other side has.
#[derive(Debug, PartialEq, Eq)]
pub struct Mismatch {
    /// The example sets these, and nothing reads them.
    pub unread: Vec<String>,
    /// These arguments keep their value for the real input.
    pub unset: Vec<String>,
}

/// Holds the names that an example sets, `keys`, against the arguments of the day's functions.
pub fn mismatch(outline: &Outline, year: Year, day: Day, keys: &[&str]) -> Option<Mismatch> {
    let sources: Vec<_> = outline.modules.iter().map(|module| module.text.as_str()).collect();
    (!keys.is_empty()).then(|| mismatch_in(&sources, year, day, keys))?
}

fn mismatch_in(sources: &[&str], year: Year, day: Day, keys: &[&str]) -> Option<Mismatch> {
    let marked = sources.iter().filter(|source| source.contains("param"));
    let arguments: BTreeSet<_> =
        marked.flat_map(|module| arguments_in(module, year, day)).collect();
    Mismatch::between(keys, &arguments, sources)
}

impl Mismatch {
    /// A key also counts as read if one of the `sources` names its variable.
    pub fn between(keys: &[&str], arguments: &BTreeSet<&str>, sources: &[&str]) -> Option<Self> {
        let variable = |name: &str| format!("AOC_PARAM_{}", name.to_uppercase().replace('-', "_"));
        let is_same = |key: &str, argument: &str| variable(key) == variable(argument);
        let is_read = |key: &str| {
            let quoted = format!("\"{}\"", variable(key));
            arguments.iter().any(|argument| is_same(key, argument))
                || sources.iter().any(|source| source.contains(&quoted))
        };
        let is_set = |argument: &str| keys.iter().any(|key| is_same(key, argument));
        let unread: Vec<_> =
            keys.iter().filter(|key| !is_read(key)).map(|&key| key.into()).collect();
        let unset: Vec<_> = arguments
            .iter()
            .filter(|argument| !is_set(argument))
            .map(|&argument| argument.into())
            .collect();
        (!unread.is_empty() && !unset.is_empty()).then_some(Mismatch { unread, unset })
    }
}

/// The `#[param]` arguments of the day's solvers and generators, as an example would name them.
fn arguments_in(source: &str, year: Year, day: Day) -> Vec<&str> {
    let tokens = Tokens::of(source);
    let (mut names, mut is_marked, mut is_of_day) = (Vec::new(), false, false);
    for at in 0..tokens.all.len() {
        match tokens.text(at) {
            "aoc" | "aoc_generator" if tokens.text(at + 1) == "(" => {
                let first_word = tokens.words(at + 2..tokens.close(at + 1)).next();
                is_marked |= first_word.and_then(|word| word.parse().ok()) == Some(day)
                    && tokens.text(at + 2).parse().ok().is_none_or(|own| Year(own) == year);
            }
            "fn" if tokens.text(at + 1) != "(" => is_of_day = std::mem::take(&mut is_marked),
            "#" if is_of_day && tokens.reads(at + 1, &["[", "param"]) => {
                let end = tokens.close(at + 1);
                let colon = (end..tokens.all.len()).find(|&at| tokens.text(at) == ":");
                let name = colon.map(|colon| tokens.before(colon, 1));
                names
                    .extend(name.map(|name| name.trim_start_matches("r#").trim_start_matches('_')));
            }
            _ => {}
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{day, seeded};
    use proptest::prelude::*;

    const SOURCE: &str = r#"
        #[aoc_generator(day1)] fn parse(input: &str, #[param(u8::MAX)] mut w: u8) {}
        #[aoc(2022, day1, part2)] fn two(#[param(1)] _top_row: u8, grid: &Grid) {}
        #[aoc(2023, day1, part1)] fn later(input: &str, #[param(1)] width: u8) {}
        #[aoc(day2, part1)] fn other(input: &str, #[param(1)] width: u8) { var("AOC_PARAM_STEPS") }"#;

    #[test]
    fn only_a_name_that_nothing_reads_beside_one_that_nothing_sets_is_a_mismatch() {
        let of = |number, keys| mismatch_in(&[SOURCE], Year(2022), day(number), keys);
        let expected = Mismatch { unread: vec!["width".into()], unset: vec!["w".into()] };
        assert_eq!(of(1, &["width", "Top-Row", "steps"]), Some(expected));
        assert_eq!(of(1, &["top_row", "steps"]), None);
        assert_eq!(of(1, &["w", "top_row", "width"]), None);
        assert_eq!(of(3, &["width"]), None);
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_half_typed_file_gives_no_other_names(end in 0..SOURCE.len()) {
            let names = arguments_in(&SOURCE[..end], Year(2022), day(1));
            prop_assert!(["w", "top_row"].starts_with(&names), "{names:?}");
        }
    }
}
