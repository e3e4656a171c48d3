//! Makes the types in a signature fit to be written outside the function.

use crate::tokens::{fill, flatten, is_punct, is_word, rebuilt, split_at_commas, word};
use proc_macro::{Ident, Span, TokenStream, TokenTree};

/// The names between a function's `<` and `>`.
#[derive(Default)]
pub struct Generics {
    lifetimes: Vec<String>,
    types: Vec<String>,
}

impl Generics {
    pub fn of(tokens: &[TokenTree]) -> Self {
        let mut generics = Self::default();
        for parameter in split_at_commas(tokens) {
            let name = parameter.iter().filter(|token| !is_word(token, "const")).find_map(word);
            match parameter.first() {
                Some(first) if is_punct(first, '\'') => generics.lifetimes.extend(name),
                _ => generics.types.extend(name),
            }
        }
        generics
    }

    /// A generic type has no name outside the function. All that matters of it is how it borrows,
    /// and aoc-runner lends it the input.
    pub fn nameable(&self, kind: &[TokenTree]) -> TokenStream {
        if !self.is_generic(kind) {
            return self.with_our_lifetime(kind);
        }
        let is_mutable = |rest: &[TokenTree]| rest.iter().take(3).any(|it| is_word(it, "mut"));
        let stand_in = match kind {
            [and, rest @ ..] if is_punct(and, '&') && is_mutable(rest) => "&mut ()",
            [and, ..] if is_punct(and, '&') => "&()",
            // A shared reference is no iterator.
            _ if is_iterator(kind) => "()",
            _ => "&()",
        };
        fill(stand_in, &[])
    }

    pub fn has_lifetimes(&self) -> bool {
        !self.lifetimes.is_empty()
    }

    pub fn is_generic(&self, kind: &[TokenTree]) -> bool {
        kind.iter().any(|token| match token {
            TokenTree::Group(group) => self.is_generic(&flatten(group.stream())),
            _ => word(token).is_some_and(|word| word == "impl" || self.types.contains(&word)),
        })
    }

    pub fn with_our_lifetime(&self, kind: &[TokenTree]) -> TokenStream {
        let is_lifetime = |at: usize| {
            let is_declared = |name| self.lifetimes.contains(&name);
            at > 0 && is_punct(&kind[at - 1], '\'') && word(&kind[at]).is_some_and(is_declared)
        };
        let replace = |(at, token): (usize, &TokenTree)| match token {
            TokenTree::Group(group) => {
                rebuilt(group, self.with_our_lifetime(&flatten(group.stream())))
            }
            _ if is_lifetime(at) => Ident::new("__aoc", Span::call_site()).into(),
            other => other.clone(),
        };
        kind.iter().enumerate().map(replace).collect()
    }
}

/// Whether `kind` is such as `impl Iterator`.
pub fn is_iterator(kind: &[TokenTree]) -> bool {
    let bound = kind.get(1).and_then(word);
    bound.is_some_and(|bound| bound.ends_with("Iterator") && bound != "IntoIterator")
}
