//! One line of advice for each of the macros' cryptic errors.

use cargo_metadata::diagnostic::Diagnostic;

pub const ADD_AOC_LIB: &str =
    "end lib.rs with the line `aoc_runner_derive::aoc_lib! { year = YEAR }`, with your year";

/// What the macros say when they panic, and what to change.
const PANICS: &[(&str, &str)] = &[
    ("AlreadyConsumed", MOVE_AOC_LIB),
    (
        "Generators must be defined before solutions",
        "move the `#[aoc_generator]` function above the `#[aoc]` functions that use it",
    ),
    (
        "runners must have a defined part",
        "put the part before the variant's name: `#[aoc(day1, part1, Name)]`",
    ),
    (
        "A generator is already defined",
        "give each generator its own part, then its name: `#[aoc_generator(day1, part1, Name)]`",
    ),
    (
        "A solution is already defined",
        "give the second solver a name of its own: `#[aoc(day1, part1, Name)]`",
    ),
];

const NAME_FOR_PART: &str =
    "put the part before the variant's name: `#[aoc_generator(day1, part1, Name)]`";

const BORROWS: &str = "a generator's output cannot borrow the input: return owned data such as \
                       `String`, or drop the generator and parse in the solver";

const NO_GENERATOR: &str = "this part has no generator: add an `#[aoc_generator]` for its day, or \
                            for this part, above it, or make the solver take `&str`";

const MOVE_AOC_LIB: &str =
    "move `aoc_lib!` to the end of lib.rs, below every `mod` line and solver";

/// The advice to show below each of `errors`. None is given twice.
pub fn for_each(errors: &[&Diagnostic]) -> Vec<Option<&'static str>> {
    let all: Vec<_> = errors.iter().map(|error| explain(error)).collect();
    // An early `aoc_lib!` makes the macros that follow fail in ways that mislead.
    let is_cause = |advice| advice == MOVE_AOC_LIB || !all.contains(&Some(MOVE_AOC_LIB));
    let once =
        |at: usize| all[at].filter(|&advice| is_cause(advice) && !all[..at].contains(&all[at]));
    (0..all.len()).map(once).collect()
}

/// What to change, if `error` is one of the well-known ones.
fn explain(error: &Diagnostic) -> Option<&'static str> {
    let notes = error.children.iter().map(|child| child.message.as_str());
    let said = notes.chain([error.message.as_str()]).collect::<String>();
    let source = || error.spans.iter().flat_map(|span| &span.text).map(|line| line.text.as_str());
    if let Some((_, advice)) = PANICS.iter().find(|(words, _)| said.contains(words)) {
        return Some(if source().any(names_generator_without_part) {
            NAME_FOR_PART
        } else {
            advice
        });
    }
    if !source().any(|line| line.contains("aoc(")) {
        return None;
    }
    match error.code.as_ref()?.code.as_str() {
        "E0106" | "E0261" | "E0515" | "E0597" | "E0637" | "E0726" => Some(BORROWS),
        "E0277" if error.message.contains("ArcStr: Borrow<") => Some(NO_GENERATOR),
        "E0432" if error.rendered.as_ref().is_some_and(|text| text.contains("no `Factory`")) => {
            Some(ADD_AOC_LIB)
        }
        _ => None,
    }
}

/// The macro takes `#[aoc_generator(day1, Name)]` for a generator of the whole day.
fn names_generator_without_part(line: &str) -> bool {
    let second = line.split_once("aoc_generator(").and_then(|(_, rest)| rest.split(',').nth(1));
    second.is_some_and(|argument| !argument.trim_start().starts_with("part"))
}
