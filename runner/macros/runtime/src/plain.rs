//! What Sleigh needs to call functions that have no attribute, and whose types it does not know.
//!
//! `generate` is timed as a generator is. Its output is lent, lent as `&mut`, or given to `call`.

use crate::outcome::{Made, Take};
use crate::parameter::{text_of, unfit};
use crate::prepared::{takes, Ready};
use crate::text::ArcStr;
use std::borrow::Borrow;
use std::str::FromStr;
use std::sync::OnceLock;

#[inline]
pub fn text(text: &ArcStr) -> &str {
    text.borrow()
}

/// The input's file, which is the host's second argument.
pub fn path() -> &'static str {
    static PATH: OnceLock<String> = OnceLock::new();
    PATH.get_or_init(|| std::env::args().nth(2).unwrap_or_default())
}

/// The value that an example sets for `name`, or else `usual`.
pub fn parameter<T: FromStr>(name: &str, usual: &str) -> Made<T> {
    let text = text_of(name).unwrap_or(usual);
    text.parse().map_err(|_| unfit(name, text, std::any::type_name::<T>()))
}

#[inline]
pub fn shared<'a, G: 'a>(
    generate: impl Fn() -> Made<G>,
    call: impl Fn(&G, Take<'_>) -> Made<()> + 'a,
) -> Made<Ready<'a>> {
    takes::<&G>().__aoc_prepare(generate, move |input, take| call(input.0, take))
}

pub fn changed<'a, G: 'a>(
    generate: impl Fn() -> Made<G> + 'a,
    call: impl Fn(&mut G, Take<'_>) -> Made<()> + 'a,
) -> Made<Ready<'a>> {
    takes::<&mut G>().__aoc_prepare(generate, move |input, take| call(input.0, take))
}

pub fn given<'a, G: 'a>(
    generate: impl Fn() -> Made<G> + 'a,
    call: impl Fn(G, Take<'_>) -> Made<()> + 'a,
) -> Made<Ready<'a>> {
    takes::<()>().__aoc_prepare(generate, move |input, take| call(input.0, take))
}
