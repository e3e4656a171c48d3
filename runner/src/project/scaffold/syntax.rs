//! Cuts Rust source into entries: items, statements, match arms and the elements of lists.
//!
//! It works on tokens, so it also reads what is inside macros, and a file that does not compile.

use crate::source::Tokens;
use std::ops::Range;

/// The tokens of one entry, with the `;` or `,` that ends it.
pub type Entry = Range<usize>;

/// Bytes of a text, and what replaces them.
pub type Edit = (Range<usize>, String);

pub struct Source<'a> {
    pub text: &'a str,
    pub tokens: Tokens<'a>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, tokens: Tokens::with_tests(text) }
    }

    pub fn token(&self, at: usize) -> &'a str {
        self.tokens.text(at)
    }

    pub fn all(&self) -> Entry {
        0..self.tokens.all.len()
    }

    pub fn texts(&self, tokens: &Entry) -> impl Iterator<Item = &'a str> + use<'a, '_> {
        tokens.clone().map(|at| self.token(at))
    }

    pub fn bytes(&self, tokens: &Entry) -> Range<usize> {
        let all = self.tokens.all.get(tokens.clone()).unwrap_or_default();
        let ends = all.first().zip(all.last());
        ends.map_or(0..0, |(first, last)| first.start..last.start + last.text.len())
    }

    pub fn slice(&self, tokens: &Entry) -> &'a str {
        &self.text[self.bytes(tokens)]
    }

    /// Those of `tokens` that are in none of their brackets.
    pub fn outermost(&self, tokens: &Entry) -> impl Iterator<Item = usize> + use<'_> {
        let depth = self.tokens.all.get(tokens.start).map(|token| token.depth);
        tokens.clone().filter(move |&at| self.tokens.all.get(at).map(|token| token.depth) == depth)
    }

    pub fn find(&self, tokens: &Entry, text: &str) -> Option<usize> {
        self.outermost(tokens).find(|&at| self.token(at) == text)
    }

    /// The outermost opening brackets of `entry`.
    pub fn brackets(&self, entry: &Entry) -> impl Iterator<Item = usize> + use<'_> {
        self.outermost(entry).filter(|&at| ["(", "[", "{"].contains(&self.token(at)))
    }

    /// The tokens in the bracket at `open`, or in the whole file.
    pub fn inside(&self, open: Option<usize>) -> Entry {
        open.map_or(self.all(), |open| open + 1..self.tokens.close(open))
    }

    /// Where `=>` stands, if `tokens` are one or more match arms.
    pub fn arrow(&self, tokens: &Entry) -> Option<usize> {
        self.outermost(tokens).find(|&at| self.tokens.reads(at, &["=", ">"]))
    }

    /// What ends the entries in the bracket at `open`.
    pub fn separator(&self, open: Option<usize>) -> &'static str {
        let inside = self.inside(open);
        let has = |text| self.find(&inside, text).is_some();
        let has_items = open
            .is_none_or(|open| self.token(open) == "{" && self.arrow(&inside).is_none())
            && (open.is_none() || ["fn", "impl", "if", "match"].into_iter().any(has));
        if has_items || has(";") { ";" } else { "," }
    }

    /// The entries in the bracket at `open`, or in the whole file. Each `else` starts one.
    pub fn entries(&self, open: Option<usize>) -> Vec<Entry> {
        let (inside, separator) = (self.inside(open), self.separator(open));
        let (mut entries, mut start) = (Vec::new(), inside.start);
        let (mut angles, mut is_in_closure_head) = (0_usize, false);
        for at in self.outermost(&inside) {
            let (before, next) = (self.tokens.before(at, 1), self.token(at + 1));
            let ends = match self.token(at) {
                "<" if before == ":" || before.starts_with(char::is_uppercase) => {
                    angles += 1;
                    false
                }
                ">" if before != "-" => {
                    angles = angles.saturating_sub(1);
                    false
                }
                "|" => {
                    is_in_closure_head =
                        !is_in_closure_head && (at == start || [">", "move"].contains(&before));
                    false
                }
                "," => separator == "," && angles == 0 && !is_in_closure_head,
                ";" => true,
                "]" => self.tokens.reads(start, &["#", "!"]),
                "}" => {
                    let starts_entry = |c: char| c.is_alphanumeric() || "_#(\"".contains(c);
                    let continues_arm = next == "else" && separator == ",";
                    next.starts_with(starts_entry)
                        && !["as", "in"].contains(&next)
                        && !continues_arm
                }
                _ => false,
            };
            if ends {
                entries.push(start..at + 1);
                (start, angles, is_in_closure_head) = (at + 1, 0, false);
            }
        }
        entries.extend((start < inside.end).then_some(start..inside.end));
        entries
    }

    /// The first token of `entry` after its attributes.
    pub fn after_attributes(&self, entry: &Entry) -> usize {
        let mut at = entry.start;
        while self.tokens.reads(at, &["#", "["]) {
            at = self.tokens.close(at + 1) + 1;
        }
        at.min(entry.end - 1)
    }

    /// The token that says what `entry` is, such as `fn` in `#[inline] pub const fn`.
    pub fn keyword(&self, entry: &Entry) -> usize {
        let mut at = self.after_attributes(entry);
        loop {
            at = match (self.token(at), self.token(at + 1)) {
                ("pub", "(") => self.tokens.close(at + 1) + 1,
                ("pub" | "async" | "unsafe", _) | ("const", "fn") => at + 1,
                _ => return at.min(entry.end - 1),
            }
        }
    }

    pub fn has_attribute(&self, entry: &Entry, word: &str) -> bool {
        self.texts(&(entry.start..self.after_attributes(entry))).any(|text| text == word)
    }

    /// Whether only tests or benchmarks compile it.
    pub fn is_test(&self, entry: &Entry) -> bool {
        ["test", "rstest", "bench"].iter().any(|word| self.has_attribute(entry, word))
            && !self.has_attribute(entry, "not")
    }
}

/// `text` after `edits`, which do not overlap. Insertions at one place keep their order.
pub fn apply(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(bytes, _)| bytes.start);
    let mut edited = text.to_owned();
    for (bytes, new) in edits.into_iter().rev() {
        edited.replace_range(bytes, &new);
    }
    edited
}

pub fn line_end(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

/// `text` with the line ends of `model`.
pub fn with_line_ends_of(model: &str, text: &str) -> String {
    text.replace("\r\n", "\n").replace('\n', line_end(model))
}

/// The spaces before `at`, if nothing else precedes it on its line.
pub fn indent_at(text: &str, at: usize) -> Option<&str> {
    let line = &text[text[..at].rfind('\n').map_or(0, |end| end + 1)..at];
    Some(line.trim_start_matches('\u{feff}')).filter(|line| line.trim().is_empty())
}

/// Inserts `new` after the entry at `bytes`. If that has lines of its own, so has the new one, and
/// a `comment` at the end of the old line stays there.
pub fn insert_after(text: &str, bytes: &Range<usize>, new: &str, comment: &str) -> Edit {
    let rest = text[bytes.end..].lines().next().unwrap_or_default();
    let ends_line = rest.trim().is_empty() || rest.trim_start().starts_with(comment);
    match indent_at(text, bytes.start) {
        Some(indent) if ends_line => {
            let end = bytes.end + rest.len();
            (end..end, [line_end(text), indent, new].concat())
        }
        _ => (bytes.end..bytes.end, format!(" {new}")),
    }
}

/// Inserts `new` before the entry that starts at `at`, and above the comments on it.
pub fn insert_before(text: &str, at: usize, new: &str) -> Edit {
    let Some(indent) = indent_at(text, at) else { return (at..at, format!("{new} ")) };
    let above = &text[..at - indent.len()];
    let is_comment =
        |line: &&str| line.trim_start().starts_with("//") && !line.trim_start().starts_with("//!");
    let comments = above.split_inclusive('\n').rev().take_while(is_comment);
    let start = above.len() - comments.map(str::len).sum::<usize>();
    (start..start, [indent, new, line_end(text)].concat())
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    const FILE: [&str; 5] = [
        "#![allow(unused)]",
        "use a::{b, c};",
        "#[inline] pub fn f<A, B>(a: A) -> Map<A, B> where A: X, B: Y { if a { 1 } else { 2 } }",
        "const A: B = B { c: 1 };",
        "m!(1, 2);",
    ];

    fn inside_first_bracket(text: &str) -> Vec<&str> {
        let source = Source::new(text);
        source.entries(Some(0)).iter().map(|entry| source.slice(entry)).collect()
    }

    #[test]
    fn items_statements_arms_and_elements_are_entries() {
        for entries in [
            &FILE[..],
            &["if a { b() }", "else if c { d() }", "let e = F { g };", "h()"],
            &[
                "1 => { a(); }",
                "2 | 3 => |a, b| c,",
                "4 => if a { b } else { c },",
                "_ => f::<A, B>()",
            ],
            &["(1, a),", "|a, b| a | b,", "A { b }"],
        ] {
            assert_eq!(inside_first_bracket(&format!("{{{}}}", entries.join(" "))), entries);
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn the_entries_of_any_piece_of_a_file_hold_all_its_tokens(start in 0..60_usize, length in 5..90_usize) {
            let file = FILE.join("\n");
            let source = Source::new(&file[start..start + length]);
            let entries = source.entries(None);
            prop_assert!(entries.iter().all(|entry| entry.contains(&source.keyword(entry))));
            prop_assert!(!entries.is_empty() && entries.into_iter().flatten().eq(source.all()));
        }
    }
}
