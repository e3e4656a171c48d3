//! One argument of a solver or a generator.

use crate::generics::Generics;
use crate::spelling;
use crate::tokens::{attribute, group, is_punct, is_word, word, Mistake, Result};
use proc_macro::{Delimiter, Group, Span, TokenStream, TokenTree};

pub struct Argument {
    pub role: Role,
    pub kind: Type,
}

pub enum Role {
    Input { is_raw: bool },
    Parameter { name: String, default: TokenStream },
}

pub struct Type {
    /// Can be written outside the function: each of its lifetimes is `'__aoc`.
    pub tokens: TokenStream,
    /// A marker type for how it is written.
    pub spelling: String,
    pub place: Span,
}

/// `list` is where the parentheses around all arguments stand.
pub fn read(mut tokens: &[TokenTree], generics: &Generics, list: Span) -> Result<Argument> {
    let (mut is_raw, mut default) = (false, None);
    while let Some(attribute) = attribute(tokens) {
        match &attribute[..] {
            [raw] if is_word(raw, "raw") => is_raw = true,
            [raw, ..] if is_word(raw, "raw") => {
                return Err(Mistake::at(raw.span(), "write `#[raw]`"))
            }
            [param, rest @ ..] if is_word(param, "param") => {
                let value = rest.first().and_then(|token| group(token, Delimiter::Parenthesis));
                let message = "give the value for the real input, as in `#[param(25)]`";
                let value = value.map(Group::stream).filter(|value| !value.is_empty());
                default = Some(value.ok_or_else(|| Mistake::at(param.span(), message))?);
            }
            _ => {}
        }
        tokens = &tokens[2..];
    }
    let place = tokens.first().map_or(list, TokenTree::span);
    let is_colon = |at: usize| tokens.get(at).is_some_and(|token| is_punct(token, ':'));
    let in_path = |at: usize| is_colon(at - 1) || (is_joint(&tokens[at]) && is_colon(at + 1));
    let colon = (1..tokens.len().saturating_sub(1)).find(|&at| is_colon(at) && !in_path(at));
    let colon =
        colon.ok_or_else(|| Mistake::at(place, "write an argument such as `input: &str`"))?;
    let (pattern, kind) = (&tokens[..colon], &tokens[colon + 1..]);
    if let Some(lifetime) = locks_for_ever(kind) {
        let message =
            format!("write `&mut` without `'{lifetime}`, or the input stays borrowed for good");
        return Err(Mistake::at(lifetime.span(), message));
    }
    let role = match (default, pattern.last().and_then(word)) {
        (None, _) => Role::Input { is_raw },
        (Some(default), Some(name)) if name != "_" && !is_raw => {
            Role::Parameter { name: name.trim_start_matches('_').to_uppercase(), default }
        }
        _ => return Err(Mistake::at(place, "write a parameter as `#[param(25)] name: usize`")),
    };
    let (tokens, spelling) = (generics.nameable(kind), spelling::of_argument(kind, generics));
    Ok(Argument { role, kind: Type { tokens, spelling, place: kind[0].span() } })
}

/// The lifetime in a type such as `&'a mut Vec<&'a str>`.
fn locks_for_ever(kind: &[TokenTree]) -> Option<&TokenTree> {
    let [_and, tick, lifetime, word, inner @ ..] = kind else { return None };
    let name = lifetime.to_string();
    let is_again = |pair: &[TokenTree]| is_punct(&pair[0], '\'') && is_word(&pair[1], &name);
    let is_named = is_punct(tick, '\'') && is_word(word, "mut") && name != "_";
    (is_named && inner.windows(2).any(is_again)).then_some(lifetime)
}

fn is_joint(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.spacing() == proc_macro::Spacing::Joint)
}
