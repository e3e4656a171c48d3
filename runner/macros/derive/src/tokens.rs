//! Reads and writes tokens. `syn` and `quote` would take most of a project's first build.

use proc_macro::{Delimiter, Group, Literal, Span, TokenStream, TokenTree};

/// Something that the user wrote wrongly, and what to write instead.
pub struct Mistake {
    place: Span,
    message: String,
}

pub type Result<T> = std::result::Result<T, Mistake>;

impl Mistake {
    pub fn at(place: Span, message: impl Into<String>) -> Self {
        Self { place, message: message.into() }
    }

    pub fn into_tokens(self) -> TokenStream {
        let call =
            fill("::core::compile_error! { $message }", &[("message", &text(&self.message))]);
        call.into_iter().map(|token| placed(token, self.place)).collect()
    }
}

fn placed(mut token: TokenTree, place: Span) -> TokenTree {
    token.set_span(Span::call_site().located_at(place));
    token
}

/// Parses `template`, and puts its value in the place of each `$name`.
pub fn fill(template: &str, values: &[(&str, &TokenStream)]) -> TokenStream {
    fill_at(Span::call_site(), template, values)
}

/// As [`fill`], for code whose errors should point at `place`. It still counts as the macro's
/// code, so that it keeps this crate's edition and the user's lints pass over it.
pub fn fill_at(place: Span, template: &str, values: &[(&str, &TokenStream)]) -> TokenStream {
    substitute(template.parse().expect("a template is Rust"), place, values)
}

fn substitute(template: TokenStream, place: Span, values: &[(&str, &TokenStream)]) -> TokenStream {
    let mut filled = Vec::new();
    let mut tokens = template.into_iter();
    while let Some(token) = tokens.next() {
        match token {
            TokenTree::Group(group) => {
                let inner = substitute(group.stream(), place, values);
                filled.push(placed(Group::new(group.delimiter(), inner).into(), place));
            }
            dollar if is_punct(&dollar, '$') => {
                let name = tokens.next().expect("a name follows `$`").to_string();
                let (_, value) = values.iter().find(|(own, _)| *own == name).expect("it is given");
                filled.extend((*value).clone());
            }
            other => filled.push(placed(other, place)),
        }
    }
    stream(&filled)
}

pub fn stream(tokens: &[TokenTree]) -> TokenStream {
    tokens.iter().cloned().collect()
}

/// A string literal.
pub fn text(text: &str) -> TokenStream {
    TokenTree::from(Literal::string(text)).into()
}

/// The tokens, without the invisible groups that `macro_rules!` puts around its arguments.
pub fn flatten(tokens: TokenStream) -> Vec<TokenTree> {
    let mut flat = Vec::new();
    for token in tokens {
        match group(&token, Delimiter::None) {
            Some(group) => flat.extend(flatten(group.stream())),
            None => flat.push(token),
        }
    }
    flat
}

pub fn group(token: &TokenTree, delimiter: Delimiter) -> Option<&Group> {
    match token {
        TokenTree::Group(group) if group.delimiter() == delimiter => Some(group),
        _ => None,
    }
}

/// An identifier's or a keyword's text, without `r#`.
pub fn word(token: &TokenTree) -> Option<String> {
    let TokenTree::Ident(ident) = token else { return None };
    Some(ident.to_string().trim_start_matches("r#").to_owned())
}

pub fn is_word(token: &TokenTree, expected: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident.to_string() == expected)
}

pub fn is_punct(token: &TokenTree, expected: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == expected)
}

/// The first token that is `wanted` and is not between `<` and `>`.
pub fn find_outside_angles(
    tokens: &[TokenTree],
    wanted: &dyn Fn(&TokenTree) -> bool,
) -> Option<usize> {
    let mut depth = 0_usize;
    for (at, token) in tokens.iter().enumerate() {
        if depth == 0 && wanted(token) {
            return Some(at);
        }
        let ends_arrow = at > 0 && is_punct(&tokens[at - 1], '-');
        if is_punct(token, '<') {
            depth += 1;
        } else if is_punct(token, '>') && !ends_arrow {
            depth = depth.saturating_sub(1);
        }
    }
    None
}

/// The items of a list of arguments or of generic parameters.
pub fn split_at_commas(mut tokens: &[TokenTree]) -> Vec<&[TokenTree]> {
    let mut items = Vec::new();
    while !tokens.is_empty() {
        let end =
            find_outside_angles(tokens, &|token| is_punct(token, ',')).unwrap_or(tokens.len());
        items.push(&tokens[..end]);
        tokens = tokens.get(end + 1..).unwrap_or_default();
    }
    items
}

/// The group `old` with other contents.
pub fn rebuilt(old: &Group, inside: TokenStream) -> TokenTree {
    let mut new = Group::new(old.delimiter(), inside);
    new.set_span(old.span());
    new.into()
}

/// What is inside the `#[…]` that `tokens` start with.
pub fn attribute(tokens: &[TokenTree]) -> Option<Vec<TokenTree>> {
    let [hash, brackets, ..] = tokens else { return None };
    let brackets = group(brackets, Delimiter::Bracket).filter(|_| is_punct(hash, '#'))?;
    Some(flatten(brackets.stream()))
}
