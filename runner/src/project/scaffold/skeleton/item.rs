//! One item of a day's file, and the pieces of a function's signature.

use crate::project::plain::names;
use crate::project::scaffold::syntax::{Entry, Source};
use crate::puzzle::Part;
use crate::source::Facts;

pub struct Item<'a> {
    pub source: &'a Source<'a>,
    /// Which of the day's files it is in.
    pub file: usize,
    pub tokens: Entry,
    pub keyword: usize,
    pub is_in_impl: bool,
    /// Those of an `impl` or an inline module.
    pub members: Vec<Item<'a>>,
}

pub struct Parameter<'a> {
    pub tokens: Entry,
    /// `_` for a pattern.
    pub name: &'a str,
    pub kind: Entry,
}

impl<'a> Item<'a> {
    /// The items of a file, without its tests.
    pub fn all_in(source: &'a Source<'a>, file: usize) -> Vec<Self> {
        Self::inside(source, file, None, false)
    }

    fn inside(
        source: &'a Source<'a>,
        file: usize,
        open: Option<usize>,
        is_in_impl: bool,
    ) -> Vec<Self> {
        let read = |tokens: Entry| {
            let keyword = source.keyword(&tokens);
            let mut item = Self { source, file, tokens, keyword, is_in_impl, members: Vec::new() };
            if let Some(open) = item.brace().filter(|_| ["impl", "mod"].contains(&item.kind())) {
                item.members = Self::inside(source, file, Some(open), item.kind() == "impl");
            }
            item
        };
        source.entries(open).into_iter().filter(|entry| !source.is_test(entry)).map(read).collect()
    }

    /// It and all the items in it.
    pub fn with_members(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.members.iter().flat_map(Self::with_members)).collect()
    }

    pub fn kind(&self) -> &'a str {
        self.source.token(self.keyword)
    }

    pub fn name(&self) -> &'a str {
        let skipped = ["mut", "!"].contains(&self.source.token(self.keyword + 1));
        self.source.token(self.keyword + 1 + usize::from(skipped))
    }

    pub fn text(&self) -> &'a str {
        self.source.slice(&self.tokens)
    }

    /// Its text up to the token `end`.
    pub fn text_before(&self, end: usize) -> &'a str {
        self.source.slice(&(self.tokens.start..end))
    }

    pub fn is_public(&self) -> bool {
        self.source.token(self.source.after_attributes(&self.tokens)) == "pub"
    }

    /// Where its body opens.
    pub fn brace(&self) -> Option<usize> {
        self.source.find(&(self.keyword..self.tokens.end), "{")
    }

    pub fn body(&self) -> Entry {
        self.brace().map_or(0..0, |open| self.source.inside(Some(open)))
    }

    pub fn uses(&self, word: &str) -> bool {
        self.source.texts(&self.body()).any(|text| text == word)
    }

    /// Whether it is a call such as `solution!(7);`.
    pub fn is_macro_call(&self) -> bool {
        let is_mark = |text: &&str| *text != ":" && !text.starts_with(char::is_alphabetic);
        self.source.texts(&(self.keyword..self.tokens.end)).find(is_mark) == Some("!")
            && self.kind() != "macro_rules"
    }

    fn parenthesis(&self) -> usize {
        let mut angles = 0;
        let is_open = |&at: &usize| {
            angles += i32::from(self.source.token(at) == "<");
            angles -= i32::from(self.source.token(at) == ">" && self.source.token(at - 1) != "-");
            angles == 0 && self.source.token(at) == "("
        };
        (self.keyword..self.tokens.end).find(is_open).unwrap_or(self.keyword)
    }

    /// Without `self`.
    pub fn parameters(&self) -> Vec<Parameter<'a>> {
        let source = self.source;
        let read = |mut tokens: Entry| {
            tokens.end -= usize::from(source.token(tokens.end - 1) == ",");
            let colon = source.find(&tokens, ":")?;
            let name = source.tokens.before(colon, 1);
            let name = if name.ends_with([')', ']', '}']) { "_" } else { name };
            (name != "self").then_some(Parameter { kind: colon + 1..tokens.end, tokens, name })
        };
        source.entries(Some(self.parenthesis())).into_iter().filter_map(read).collect()
    }

    /// The tokens after `->`.
    pub fn output(&self) -> Entry {
        let close = self.source.tokens.close(self.parenthesis());
        let end = self.source.find(&self.tokens, "where").or(self.brace()).unwrap_or(close);
        (close + 3).min(end)..end
    }

    /// Whether it gives more than `()` or `Result<()>`.
    pub fn returns_value(&self) -> bool {
        let output = self.spelling(&self.output());
        !(output.is_empty() || output == "()" || output.contains("Result<()"))
    }

    /// The tokens without spaces and lifetimes, for comparing.
    pub fn spelling(&self, tokens: &Entry) -> String {
        self.source.texts(tokens).filter(|text| !text.starts_with('\'')).collect()
    }

    /// What its `#[aoc]` or `#[aoc_generator]` says.
    pub fn facts(&self) -> Facts {
        Facts::of(self.text_before(self.keyword))
    }

    pub fn is_generator(&self) -> bool {
        self.source.has_attribute(&self.tokens, "aoc_generator")
    }

    /// Whether its name says that it reads or prepares the input.
    pub fn prepares_input(&self) -> bool {
        let words = ["parse", "generat", "prepare", "input", "read", "load"];
        self.is_generator() || words.iter().any(|word| self.name().contains(word))
    }

    /// The part that it solves, going by its name and those of the `others`.
    pub fn named_part(&self, others: &[&Self]) -> Option<Part> {
        let is_twin =
            |one: &Self, two: &Self| second_name(one.name()).is_some_and(|name| name == two.name());
        let by_twin = others.iter().filter(|_| !self.prepares_input()).find_map(|other| {
            is_twin(self, other).then_some(Part::One).or(is_twin(other, self).then_some(Part::Two))
        });
        names::part_of(self.name()).or(by_twin)
    }
}

/// What part 2 is called, if part 1 has this name.
pub fn second_name(first: &str) -> Option<String> {
    [("1", "2"), ("one", "two"), ("first", "second"), ("_a", "_b")].iter().find_map(|(one, two)| {
        let (before, after) = first.rsplit_once(one)?;
        (after.is_empty() || after.starts_with('_')).then(|| format!("{before}{two}{after}"))
    })
}
