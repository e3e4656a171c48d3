//! Cuts a line into numbers, words, spaces and symbols.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    Number,
    Word,
    Space,
    Symbol(char),
}

pub struct Token<'a> {
    pub text: &'a str,
    pub class: Class,
    /// It never becomes fixed text, which the parser's source would show.
    pub is_value: bool,
    start: usize,
}

impl Token<'_> {
    /// Whether the two are the same fixed text, but for padding or a plural.
    pub fn is_like(&self, other: &Token) -> bool {
        let is_plural =
            |one: &str, many: &str| one.len() > 2 && many.strip_suffix('s') == Some(one);
        self.class == other.class
            && (self.class != Class::Word
                || self.text == other.text
                || is_plural(self.text, other.text)
                || is_plural(other.text, self.text))
    }
}

/// `is_alone` says that no other line can show which of this one's words are fixed.
pub fn tokenize(line: &str, is_alone: bool) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut start = 0;
    while let Some(first) = line[start..].chars().next() {
        let after = &line[start + first.len_utf8()..];
        let is_sign = matches!(first, '-' | '+')
            && after.starts_with(|c: char| c.is_ascii_digit())
            && !line[..start].ends_with(char::is_alphanumeric);
        let (class, rest) = match first {
            _ if is_sign || first.is_ascii_digit() => {
                (Class::Number, after.trim_start_matches(|c: char| c.is_ascii_digit()))
            }
            ' ' | '\t' => (Class::Space, after.trim_start_matches([' ', '\t'])),
            _ if first.is_alphabetic() => {
                (Class::Word, after.trim_start_matches(char::is_alphabetic))
            }
            _ => (Class::Symbol(first), after),
        };
        let text = &line[start..line.len() - rest.len()];
        tokens.push(Token { text, class, is_value: class == Class::Number, start });
        start += text.len();
    }
    mark_values(line, &mut tokens, is_alone);
    tokens
}

fn mark_values(line: &str, tokens: &mut [Token], is_alone: bool) {
    let is_symbol = |token: &Token| matches!(token.class, Class::Symbol(_));
    for cells in tokens.split_mut(|token| !is_symbol(token)).filter(|run| run.len() > 4) {
        let is_bracket = |token: &&Token| "()[]{}".contains(token.text);
        let last = cells.len() - 1;
        let is_bracketed = cells[1..last].iter().filter(is_bracket).count() == 0
            && cells.iter().filter(is_bracket).count() == 2;
        let cells = if is_bracketed { &mut cells[1..last] } else { cells };
        cells.iter_mut().for_each(|token| token.is_value = true);
    }
    // Among many numbers, words are more likely items than labels.
    let numbers: Vec<_> = tokens
        .iter()
        .filter(|token| token.class == Class::Number)
        .map(|token| token.start)
        .collect();
    let labels_end = match numbers[..] {
        [] => line.find([':', '=']).unwrap_or(0),
        [first, _, _, _, _, ..] => first.min(line.find(": ").unwrap_or(0)),
        [.., last] => last,
    };
    let is_sentence = line.ends_with('.') && labels_end > 0;
    for word in tokens.iter_mut().filter(|token| token.class == Class::Word) {
        let (before, after) = (&line[..word.start], &line[word.start + word.text.len()..]);
        let is_article = after.bytes().skip(1).take(3).filter(u8::is_ascii_lowercase).count() == 3;
        let is_register = matches!(word.text.as_bytes(), [b'a'..=b'z'])
            && before.ends_with(' ')
            && (after.is_empty() || after.starts_with([' ', ',']) && !is_article);
        let is_unit = after.is_empty()
            && numbers.len() <= 4
            && before.strip_suffix(' ').is_some_and(|text| text.ends_with(char::is_numeric))
            && before.split(' ').count() > 4;
        let is_label = is_sentence
            || is_unit
            || word.start < labels_end && after.starts_with([' ', ':', '=', ';']);
        word.is_value = is_register || before.ends_with('=') || is_alone && !is_label;
    }
}

/// Some tokens in a row, of one line.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub line: &'a str,
    pub tokens: &'a [Token<'a>],
}

impl<'a> Span<'a> {
    pub fn text(self) -> &'a str {
        let ends = self.tokens.first().zip(self.tokens.last());
        ends.map_or("", |(first, last)| &self.line[first.start..last.start + last.text.len()])
    }

    pub fn split_at(self, index: usize) -> (Self, Self) {
        let (left, right) = self.tokens.split_at(index);
        (Self { tokens: left, ..self }, Self { tokens: right, ..self })
    }

    pub fn classes(self) -> impl DoubleEndedIterator<Item = Class> {
        self.tokens.iter().map(|token| token.class)
    }
}

pub fn texts<'a>(column: &[Span<'a>]) -> Vec<&'a str> {
    column.iter().map(|span| span.text()).collect()
}

/// Whether all have the same classes of tokens, in the same order.
pub fn are_alike(texts: &[&str]) -> bool {
    let classes = |text| tokenize(text, false).into_iter().map(|token| token.class);
    let first: Vec<_> = texts.iter().take(1).flat_map(|text| classes(text)).collect();
    texts.iter().all(|text| classes(text).eq(first.iter().copied()))
}
