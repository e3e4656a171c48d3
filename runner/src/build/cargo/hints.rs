//! One line of advice for each of the macros' cryptic errors.

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};
use std::collections::BTreeSet;
use std::path::Path;

pub const ADD_AOC_LIB: &str =
    "end lib.rs with the line `aoc_runner_derive::aoc_lib! { year = YEAR }`, with your year";

/// Advice for a limit of the published macros: the way around it, and what ours allow.
macro_rules! limit {
    ($way_around:literal, $ours:literal) => {
        concat!($way_around, ". Or run `cargo aoc macros sleigh`: ", $ours)
    };
}

/// The published macros know one year, so two of a kind may be of two years.
macro_rules! or_two_years {
    ($advice:literal) => {
        concat!(
            $advice,
            ". If it is of another year, give that year a package of its own with `cargo aoc init \
             -y YEAR`, or run `cargo aoc macros sleigh` and write `#[aoc(2023, day1, part1)]`"
        )
    };
}

const MOVE_AOC_LIB: &str = limit!(
    "move `aoc_lib!` to the end of lib.rs, below every `mod` line and solver",
    "those macros take items in any order"
);
const MOVE_GENERATOR: &str = limit!(
    "move the `#[aoc_generator]` function above the `#[aoc]` functions that use it",
    "those macros take items in any order"
);
const BORROWS: &str = limit!(
    "a generator's output cannot borrow the input: return owned data such as `String`",
    "with those macros it can"
);
const BORROWED_ANSWER: &str =
    limit!("an answer cannot borrow the input: return a `String`", "with those macros it can");
const RAW_TEXT: &str = limit!(
    "this solver is given its generator's output, not the text: take that type, or give the \
     solver a name and put it above the generator",
    "with those macros `#[raw] input: &str` skips the generator"
);
const NOT_SHARED: &str = limit!(
    "a solver cannot change or own its input: take it by `&`, and clone it",
    "those macros allow `&mut` and by-value input"
);
const BOTH_PARTS: &str = limit!(
    "a solver answers one part: write one for `part1` and one for `part2`",
    "with those macros `#[aoc(day1)]` answers both with a pair"
);
const ALIAS: &str = limit!(
    "`Result` and `Option` are known only by those names: write the return type without its alias",
    "those macros go by the type"
);
const PARAMETER: &str = limit!(
    "a solver or a generator has one argument, the input: make the others constants",
    "those macros allow `#[param(25)] size: usize`, which an example can set"
);

const NO_GENERATOR: &str = "this part has no generator: add an `#[aoc_generator]` for its day, or \
                            for this part, above it, or make the solver take `&str`";
const NAME_FOR_PART: &str =
    "put the part before the variant's name: `#[aoc_generator(day1, part1, Name)]`";
const TWO_GENERATORS: &str =
    "give each generator its own part, then its name: `#[aoc_generator(day1, part1, Name)]`";
const TWO_SOLVERS: &str = "give the second solver a name of its own: `#[aoc(day1, part1, Name)]`";
const MARK_RAW: &str =
    "to skip the generator and take the text, write `#[raw]` before the argument";

/// What the published macros say when they panic, and what to change.
const PANICS: &[(&str, &str)] = &[
    ("AlreadyConsumed", MOVE_AOC_LIB),
    ("Generators must be defined before solutions", MOVE_GENERATOR),
    ("Failed to parse part", "put the part before the variant's name: `#[aoc(day1, part1, Name)]`"),
    ("runners must have a defined part", BOTH_PARTS),
    (
        "A generator is already defined",
        or_two_years!(
            "give each generator its own part, then its name: `#[aoc_generator(day1, part1, Name)]`"
        ),
    ),
    (
        "A solution is already defined",
        or_two_years!("give the second solver a name of its own: `#[aoc(day1, part1, Name)]`"),
    ),
    ("message: explicit panic", "give the solver a return type, such as `-> u64`"),
];

/// Which of `errors` only echo an earlier one. The macros use a function in several places, and
/// the compiler objects at each.
pub fn repeats(errors: &[&Diagnostic]) -> Vec<bool> {
    let mut seen = BTreeSet::new();
    let is_repeat = |error: &&Diagnostic| {
        let places = error.spans.iter().map(|span| (span.file_name.clone(), span.byte_start));
        let places: BTreeSet<_> = places.collect();
        match origin(error) {
            Origin::User => false,
            Origin::Ours if is_collision(error) => !seen.insert((places, String::new())),
            _ => !seen.insert((places, error.message.clone())),
        }
    };
    errors.iter().map(is_repeat).collect()
}

/// The advice to show below each of `errors`. None is given twice.
pub fn for_each(errors: &[&Diagnostic]) -> Vec<Option<&'static str>> {
    let all: Vec<_> = errors.iter().map(|error| explain(error)).collect();
    // After an item that is out of order, the macros fail in ways that mislead.
    let cause = [MOVE_AOC_LIB, MOVE_GENERATOR].into_iter().find(|&hint| all.contains(&Some(hint)));
    let is_cause = |advice| cause.is_none_or(|cause| cause == advice);
    let once =
        |at: usize| all[at].filter(|&advice| is_cause(advice) && !all[..at].contains(&all[at]));
    (0..all.len()).map(once).collect()
}

/// Who wrote the code that an error is about.
enum Origin {
    User,
    Published,
    Ours,
}

fn origin(error: &Diagnostic) -> Origin {
    let is_attribute = |name: &str| name.ends_with("aoc]") || name.ends_with("aoc_generator]");
    let mut expansions = error.spans.iter().flat_map(|span| {
        std::iter::successors(span.expansion.as_deref(), |expansion| {
            expansion.span.expansion.as_deref()
        })
    });
    let is_ours = |span: &DiagnosticSpan| Path::new(&span.file_name).ends_with("derive/src/lib.rs");
    match expansions.find(|expansion| is_attribute(&expansion.macro_decl_name)) {
        Some(expansion) if expansion.def_site_span.as_ref().is_some_and(is_ours) => Origin::Ours,
        Some(_) => Origin::Published,
        None => Origin::User,
    }
}

fn code(error: &Diagnostic) -> &str {
    error.code.as_ref().map_or("", |code| &code.code)
}

/// Two solvers or generators of ours define the same things.
fn is_collision(error: &Diagnostic) -> bool {
    matches!(code(error), "E0119" | "E0428" | "E0592")
}

/// What to change, if `error` is one of the well-known ones.
fn explain(error: &Diagnostic) -> Option<&'static str> {
    let notes = error.children.iter().map(|child| child.message.as_str());
    let labels = error.spans.iter().filter_map(|span| span.label.as_deref());
    let said = notes.chain(labels).chain([error.message.as_str()]).collect::<Vec<_>>().join("\n");
    let says = |words: &[&str]| words.iter().any(|words| said.contains(words));
    let source = || error.spans.iter().flat_map(|span| &span.text).map(|line| line.text.as_str());
    if let Some((_, advice)) = PANICS.iter().find(|(words, _)| said.contains(words)) {
        let lacks_part = source().any(names_generator_without_part);
        return Some(if lacks_part { NAME_FOR_PART } else { advice });
    }
    let wants_text = says(&["Borrow<str>` is not", "Borrow<[u8]>` is not"])
        || says(&["expected `&str`, found `&", "expected `&[u8]`, found `&"]);
    match (origin(error), code(error)) {
        (_, "E0432" | "E0433") if says(&["no `Factory`", "__aoc_lib"]) => Some(ADD_AOC_LIB),
        (Origin::User, _) if says(&["cannot find attribute `raw`"]) => Some(RAW_TEXT),
        (Origin::User, _) if says(&["cannot find attribute `param`"]) => Some(PARAMETER),
        (Origin::User, _) => None,

        (Origin::Ours, _) if is_collision(error) => {
            let is_generator = source().any(|line| line.contains("aoc_generator("));
            Some(if is_generator { TWO_GENERATORS } else { TWO_SOLVERS })
        }
        (Origin::Ours, code) => (code == "E0308" && wants_text).then_some(MARK_RAW),

        (_, "E0106" | "E0261" | "E0515" | "E0597" | "E0637" | "E0726") => Some(BORROWS),
        (_, "") if says(&["must outlive `'static`"]) => Some(BORROWED_ANSWER),
        (_, "E0061") => Some(PARAMETER),
        (_, "E0277") if says(&["ArcStr: Borrow<"]) => Some(NO_GENERATOR),
        (_, "E0277" | "E0308") if is_about_an_alias(&said) => Some(ALIAS),
        (_, "E0277") if error.message.starts_with("`(") && says(&[")` doesn't implement"]) => {
            (!error.message.starts_with("`()`")).then_some(BOTH_PARTS)
        }
        (_, "E0277" | "E0308") if wants_text => Some(RAW_TEXT),
        (_, "E0308") if says(&["differ in mutability"]) || wants_a_value(&said) => Some(NOT_SHARED),
        _ => None,
    }
}

/// A `Result` or an `Option` was left unopened.
fn is_about_an_alias(said: &str) -> bool {
    let is_wrapper = |kind: &str| {
        let name = kind.split('<').next().and_then(|path| path.rsplit("::").next());
        matches!(name, Some("Result" | "Option"))
    };
    said.lines().any(|line| {
        let returned = line.strip_prefix('`').filter(|_| line.contains("` doesn't implement"));
        returned.or(line.split_once(", found `&").map(|(_, found)| found)).is_some_and(is_wrapper)
    })
}

fn wants_a_value(said: &str) -> bool {
    said.lines().any(|line| line.contains(", found `&") && !line.starts_with("expected `&"))
}

/// The macro takes `#[aoc_generator(day1, Name)]` for a generator of the whole day.
fn names_generator_without_part(line: &str) -> bool {
    let second = line.split_once("aoc_generator(").and_then(|(_, rest)| rest.split(',').nth(1));
    second.is_some_and(|argument| !argument.trim_start().starts_with("part"))
}
