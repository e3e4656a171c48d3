//! A function's signature. The body is never read, so a half-typed one reaches the editor as it is.

use crate::argument::{self, Argument, Role, Type};
use crate::generics::Generics;
use crate::tokens::{
    attribute, fill, find_outside_angles, flatten, group, is_punct, is_word, rebuilt,
    split_at_commas, stream, word, Mistake, Result,
};
use crate::{spelling, target};
use proc_macro::{Delimiter, Group, Span, TokenStream, TokenTree};

pub struct Function {
    /// An `#[allow]` for each that it has, and for each `#[expect]`.
    pub allowances: TokenStream,
    pub name: TokenTree,
    pub arguments: Vec<Argument>,
    pub output: Type,
    pub has_lifetimes: bool,
}

/// Gives `item` back, followed by its expansion or by one error.
pub fn beside(
    item: TokenStream,
    expand: impl FnOnce(&Function) -> Result<TokenStream>,
) -> TokenStream {
    let tokens = flatten(item.clone());
    let Some(parts) = Parts::of(&tokens) else {
        let mistake = Mistake::at(Span::call_site(), "put this attribute on a function");
        return TokenStream::from_iter([item, mistake.into_tokens()]);
    };
    let added = parts.function().and_then(|function| expand(&function));
    // Another of our attributes on this function has yet to read the marks.
    let item = if parts.head.iter().any(is_our_attribute) { item } else { without_marks(item) };
    TokenStream::from_iter([item, added.unwrap_or_else(Mistake::into_tokens)])
}

struct Parts<'a> {
    /// Attributes, visibility and qualifiers.
    head: &'a [TokenTree],
    name: &'a TokenTree,
    generics: &'a [TokenTree],
    arguments: &'a Group,
    /// From `->` on, up to `where` or the body.
    output: &'a [TokenTree],
}

impl<'a> Parts<'a> {
    fn of(tokens: &'a [TokenTree]) -> Option<Self> {
        let keyword = tokens.iter().position(|token| is_word(token, "fn"))?;
        let (name, rest) = tokens[keyword + 1..].split_first()?;
        word(name)?;
        let open = find_outside_angles(rest, &|it| group(it, Delimiter::Parenthesis).is_some())?;
        let (_body, tail) = rest[open + 1..].split_last()?;
        let end = tail.iter().position(|token| is_word(token, "where")).unwrap_or(tail.len());
        Some(Self {
            head: &tokens[..keyword],
            name,
            generics: rest.get(1..open.saturating_sub(1)).unwrap_or_default(),
            arguments: group(&rest[open], Delimiter::Parenthesis)?,
            output: &tail[..end],
        })
    }

    fn function(&self) -> Result<Function> {
        if let Some(word) =
            self.head.iter().find(|it| is_word(it, "async") || is_word(it, "unsafe"))
        {
            let message = format!("remove `{word}` here, and call such code from the body");
            return Err(Mistake::at(word.span(), message));
        }
        let generics = Generics::of(self.generics);
        let tokens = flatten(self.arguments.stream());
        let mut arguments: Vec<Argument> = Vec::new();
        let is_input = |argument: &Argument| matches!(argument.role, Role::Input { .. });
        for tokens in split_at_commas(&tokens) {
            let argument = argument::read(tokens, &generics, self.arguments.span())?;
            if is_input(&argument) && arguments.iter().any(is_input) {
                let message = "only one argument is the input: give this one a value with \
                               `#[param(VALUE)]` before it";
                return Err(Mistake::at(tokens[0].span(), message));
            }
            arguments.push(argument);
        }
        if !arguments.iter().any(is_input) {
            let message = "add an argument for the input, such as `input: &str`";
            return Err(Mistake::at(self.arguments.span(), message));
        }
        let [_, _, output @ ..] = self.output else {
            let message = format!("`{}` needs a return type, such as `-> u64`", self.name);
            return Err(Mistake::at(self.name.span(), message));
        };
        let place = output.first().unwrap_or(self.name).span();
        Ok(Function {
            allowances: self.head.windows(2).filter_map(allowance).collect(),
            name: self.name.clone(),
            arguments,
            output: Type {
                tokens: generics.with_our_lifetime(output),
                spelling: spelling::of_output(output),
                place,
            },
            has_lifetimes: generics.has_lifetimes(),
        })
    }
}

fn allowance(tokens: &[TokenTree]) -> Option<TokenStream> {
    let [level, lints] = &attribute(tokens)?[..] else { return None };
    let allows = is_word(level, "allow") || is_word(level, "expect");
    allows.then(|| fill("#[allow $lints]", &[("lints", &lints.clone().into())]))
}

/// Ours can be imported under any name, so this goes by the day that is their first word.
fn is_our_attribute(token: &TokenTree) -> bool {
    let day = || {
        let last = flatten(group(token, Delimiter::Bracket)?.stream()).pop()?;
        target::day(&flatten(group(&last, Delimiter::Parenthesis)?.stream()).iter().find_map(word)?)
    };
    day().is_some()
}

/// Removes `#[raw]` and `#[param]` from the arguments, as the compiler knows neither.
fn without_marks(item: TokenStream) -> TokenStream {
    let tokens: Vec<_> = item.into_iter().collect();
    let is_mark = |first: &TokenTree| is_word(first, "raw") || is_word(first, "param");
    let (mut kept, mut rest) = (Vec::new(), &tokens[..]);
    while let Some(token) = rest.first() {
        if attribute(rest).is_some_and(|inside| inside.first().is_some_and(is_mark)) {
            rest = &rest[2..];
            continue;
        }
        kept.push(match token {
            TokenTree::Group(group) if holds_arguments(group) => {
                rebuilt(group, without_marks(group.stream()))
            }
            other => other.clone(),
        });
        rest = &rest[1..];
    }
    stream(&kept)
}

fn holds_arguments(group: &Group) -> bool {
    let has_attribute = || flatten(group.stream()).iter().any(|token| is_punct(token, '#'));
    match group.delimiter() {
        Delimiter::Parenthesis => has_attribute(),
        // A whole function that went through `macro_rules!`.
        Delimiter::None => Parts::of(&flatten(group.stream())).is_some(),
        _ => false,
    }
}
