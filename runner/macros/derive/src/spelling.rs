//! How a type is written, as a marker type for the runtime.
//!
//! aoc-runner opens a `Result` or an `Option` only under that name. We open an alias too, unless
//! the solver takes it whole. For a generic argument no type can tell that, so its spelling does.

use crate::generics::{is_iterator, Generics};
use crate::target::key;
use crate::tokens::{flatten, group, is_punct, is_word, word};
use proc_macro::{Delimiter, TokenTree};

/// Leaves the choice to the types.
const NO_MATTER: &str = "()";

const ANYTHING: &str = "__aoc::Anything";

pub fn of_output(kind: &[TokenTree]) -> String {
    match head(kind) {
        (name, true) if is_wrapper(&name) => NO_MATTER.to_owned(),
        (name, _) => named(&name),
    }
}

pub fn of_argument(kind: &[TokenTree], generics: &Generics) -> String {
    let lent = match kind {
        [and, tick, _, rest @ ..] if is_punct(and, '&') && is_punct(tick, '\'') => rest,
        [and, rest @ ..] if is_punct(and, '&') => rest,
        _ => kind,
    };
    let lent = match lent.first().and_then(|first| group(first, Delimiter::Parenthesis)) {
        Some(inside) => flatten(inside.stream()),
        None => lent.to_vec(),
    };
    let starts_with = |keyword| lent.first().is_some_and(|first| is_word(first, keyword));
    match head(&lent) {
        _ if starts_with("dyn") => ANYTHING.to_owned(),
        // aoc-runner lends by `&` alone.
        _ if starts_with("mut") || is_iterator(&lent) => NO_MATTER.to_owned(),
        _ if !generics.is_generic(&lent) => NO_MATTER.to_owned(),
        (name, _) if starts_with("impl") || is_wrapper(&name) => ANYTHING.to_owned(),
        _ if lent.len() == 1 && word(&lent[0]).is_some() => ANYTHING.to_owned(),
        (name, true) => named(&name),
        _ => NO_MATTER.to_owned(),
    }
}

/// The last word before a type's `<`, and whether it has a `<`.
fn head(kind: &[TokenTree]) -> (String, bool) {
    let angle = kind.iter().position(|token| is_punct(token, '<'));
    let name = kind[..angle.unwrap_or(kind.len())].last().and_then(word);
    (name.unwrap_or_default(), angle.is_some())
}

fn is_wrapper(name: &str) -> bool {
    name == "Result" || name == "Option"
}

fn named(name: &str) -> String {
    format!("__aoc::Named::<{}>", key(Some(name)))
}
