//! Rust source as a flat list of tokens. Unlike a parser, the lexer accepts any text.

use rustc_lexer::{LiteralKind, TokenKind};

/// A word, a literal or one punctuation mark.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
    /// How many brackets enclose it. A bracket is outside itself.
    pub depth: usize,
    pub is_word: bool,
    /// Only inline modules enclose it.
    pub is_among_items: bool,
}

pub struct Tokens<'a> {
    pub all: Vec<Token<'a>>,
    /// An open string or comment swallowed the rest of the file.
    pub is_cut_short: bool,
}

/// The lexer is older than raw C strings, which end as other raw strings do.
fn first_token(source: &str) -> rustc_lexer::Token {
    let is_raw_c_string = ["cr\"", "cr#"].iter().any(|opening| source.starts_with(opening));
    let skipped = usize::from(is_raw_c_string);
    let token = rustc_lexer::first_token(&source[skipped..]);
    rustc_lexer::Token { len: token.len + skipped, ..token }
}

impl<'a> Tokens<'a> {
    /// Leaves out spaces, comments and `#[cfg(test)]` items, which no solver's build sees.
    pub fn of(source: &'a str) -> Self {
        let mut tokens = Self::with_tests(source);
        tokens.drop_test_items();
        tokens
    }

    /// Leaves out only spaces and comments.
    pub fn with_tests(source: &'a str) -> Self {
        let mut tokens = Self { all: Vec::new(), is_cut_short: false };
        let (mut start, mut depth) = (0, 0_usize);
        let mut module_depth = 0;
        while start < source.len() {
            use TokenKind::*;
            let token = first_token(&source[start..]);
            tokens.is_cut_short |= matches!(
                token.kind,
                BlockComment { terminated: false }
                    | Literal { kind: LiteralKind::Str { terminated: false }, .. }
            );
            let text = &source[start..start + token.len];
            if matches!(token.kind, CloseParen | CloseBrace | CloseBracket) {
                depth = depth.saturating_sub(1);
            }
            if !matches!(token.kind, Whitespace | LineComment | BlockComment { .. })
                && text != "\u{feff}"
            {
                let is_word = matches!(token.kind, Ident | RawIdent);
                module_depth = module_depth.min(depth);
                let is_among_items = depth == module_depth;
                let opens_module = text == "{" && tokens.before(tokens.all.len(), 2) == "mod";
                module_depth += usize::from(is_among_items && opens_module);
                tokens.all.push(Token { text, start, depth, is_word, is_among_items });
            }
            depth += usize::from(matches!(token.kind, OpenParen | OpenBrace | OpenBracket));
            start += token.len;
        }
        tokens
    }

    fn drop_test_items(&mut self) {
        const ATTRIBUTE: [&str; 7] = ["#", "[", "cfg", "(", "test", ")", "]"];
        let is_item = |tokens: &Self, at: usize| {
            tokens.reads(at, &ATTRIBUTE)
                && (tokens.all[at].depth == 0 || tokens.text(at + ATTRIBUTE.len()) == "mod")
        };
        while let Some(at) = (0..self.all.len()).find(|&at| is_item(self, at)) {
            let ends = |token: &Token| {
                token.depth <= self.all[at].depth && [";", "}"].contains(&token.text)
            };
            let end =
                self.all[at..].iter().position(ends).map_or(self.all.len(), |last| at + last + 1);
            self.all.drain(at..end);
        }
    }

    /// The token's text, which is empty outside the file.
    pub fn text(&self, at: usize) -> &'a str {
        self.all.get(at).map_or("", |token| token.text)
    }

    /// The text of the token `steps` before `at`.
    pub fn before(&self, at: usize, steps: usize) -> &'a str {
        at.checked_sub(steps).map_or("", |at| self.text(at))
    }

    pub fn reads(&self, at: usize, texts: &[&str]) -> bool {
        texts.iter().zip(at..).all(|(text, at)| self.text(at) == *text)
    }

    /// Where the bracket at `open` closes, or the end of the file.
    pub fn close(&self, open: usize) -> usize {
        let depth = self.all[open].depth;
        (open + 1..self.all.len()).find(|&at| self.all[at].depth <= depth).unwrap_or(self.all.len())
    }

    /// Where the bracket at `close` opened, or the start of the file.
    pub fn open(&self, close: usize) -> usize {
        (0..close).rfind(|&at| self.all[at].depth <= self.all[close].depth).unwrap_or(0)
    }

    /// Where the path that ends at `at`, such as `a::b::c`, begins.
    pub fn path_start(&self, mut at: usize) -> usize {
        while self.before(at, 1) == ":" && self.before(at, 2) == ":" {
            at -= if at > 2 && self.all[at - 3].is_word { 3 } else { 2 };
        }
        at
    }

    /// The arguments of the macro whose name is at `at`, if it is the name in a call.
    pub fn macro_arguments(&self, at: usize) -> Option<std::ops::Range<usize>> {
        const BEFORE_A_NEGATION: [&str; 7] =
            ["break", "if", "in", "match", "mut", "return", "while"];
        let is_call = self.all[at].is_word
            && self.text(at + 1) == "!"
            && ["(", "[", "{"].contains(&self.text(at + 2))
            && !BEFORE_A_NEGATION.contains(&self.text(at));
        is_call.then(|| at + 3..self.close(at + 2))
    }

    /// The words among the tokens in `range`.
    pub fn words(&self, range: std::ops::Range<usize>) -> impl Iterator<Item = &'a str> {
        self.all[range].iter().filter(|token| token.is_word).map(|token| token.text)
    }

    /// The tokens' text on one line, with one space wherever the source has a gap.
    pub fn spelled(&self, range: std::ops::Range<usize>) -> String {
        let (mut text, mut end) = (String::new(), None);
        for token in &self.all[range] {
            text.extend(end.filter(|&end| end != token.start).map(|_| ' '));
            text += token.text;
            end = Some(token.start + token.text.len());
        }
        text
    }

    /// The content of the string literal at `at`, if it has no escapes.
    pub fn string(&self, at: usize) -> Option<&'a str> {
        let text = self.text(at);
        let quoted = text.strip_prefix('r').map_or(text, |raw| raw.trim_matches('#'));
        let content = quoted.strip_prefix('"')?.strip_suffix('"')?;
        (text != quoted || !content.contains('\\')).then_some(content)
    }
}
