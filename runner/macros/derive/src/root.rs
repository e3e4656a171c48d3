//! `aoc_lib!` and `aoc_main!`

use crate::tokens::{fill, flatten, is_punct, is_word, Mistake, Result};
use proc_macro::{Span, TokenStream, TokenTree};

/// Makes an `extern crate` line in the root count as used, as the published macros do.
fn use_of_crates(imports: &str) -> String {
    format!("mod __aoc_crates {{ use super::*; use {{aoc_runner as _, {imports}}}; }}")
}

pub fn library(arguments: TokenStream) -> Result<TokenStream> {
    with_year(&flatten(arguments), "write `aoc_lib! { year = 2022 }`, with your year")
}

pub fn program(arguments: TokenStream) -> Result<TokenStream> {
    let tokens = flatten(arguments);
    let (items, root) = if let Some(TokenTree::Ident(name)) = value_of("lib", &tokens) {
        let root = TokenTree::from(name.clone()).into();
        let uses = use_of_crates(&format!("{name} as _"));
        (fill(&format!("use {name}::*; {uses}"), &[]), root)
    } else {
        let advice = "write `aoc_main! { lib = my_library }`, or `aoc_main! { year = 2022 }`";
        (with_year(&tokens, advice)?, fill("self", &[]))
    };
    let template = r#"
        $items
        fn main() {
            use ::aoc_runner::__private as __aoc;
            __aoc::main::<$root::__aoc_lib::root::Factory>(
                $root::__aoc_lib::OWN_YEAR,
                __aoc::option_env!("CARGO_MANIFEST_DIR"),
                __aoc::file!(),
            );
        }"#;
    Ok(fill(template, &[("items", &items), ("root", &root)]))
}

fn with_year(tokens: &[TokenTree], advice: &str) -> Result<TokenStream> {
    let value = value_of("year", tokens);
    let Some(year) = value.and_then(|value| value.to_string().parse::<u32>().ok()) else {
        let place = value.or(tokens.first()).map_or_else(Span::call_site, TokenTree::span);
        return Err(Mistake::at(place, advice));
    };
    Ok(fill(&format!("::aoc_runner::__library! {{ {year} }} {}", use_of_crates("")), &[]))
}

fn value_of<'a>(key: &str, tokens: &'a [TokenTree]) -> Option<&'a TokenTree> {
    let [first, equals, value, ..] = tokens else { return None };
    (is_word(first, key) && is_punct(equals, '=')).then_some(value)
}
