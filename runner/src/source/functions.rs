//! The functions of a file, read from its tokens so that a broken body does not hide them.

use super::tokens::Tokens;
use std::ops::Range;

/// A signature, with each piece as it is written but on one line.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Function {
    pub name: String,
    pub line: usize,
    /// With its brackets, or empty.
    pub generics: String,
    /// The name and the type of each. `&mut self` is `self` of the type `&mut Self`.
    pub arguments: Vec<(String, String)>,
    pub output: Option<String>,
    /// Where the whole item lies, from `fn` on, in bytes.
    pub span: Range<usize>,
    pub is_public: bool,
    /// `None` for a free function at the top of its file.
    pub owner: Option<Owner>,
}

/// The block that a function stands in.
#[derive(Clone, Debug, PartialEq)]
pub enum Owner {
    Module(String),
    /// An `impl` of this type, with the trait's path as it is written.
    Type {
        name: String,
        implements: Option<String>,
    },
}

impl Owner {
    pub fn name(&self) -> &str {
        let (Self::Module(name) | Self::Type { name, .. }) = self;
        name
    }

    /// That of the block which opens at `open`, if it is a module or an `impl` at the top.
    fn of_block(tokens: &Tokens, open: usize) -> Option<Self> {
        if tokens.before(open, 2) == "mod" {
            return Some(Self::Module(tokens.before(open, 1).to_owned()));
        }
        let start = item_start(tokens, open);
        let keyword = (start..open).find(|&at| ["impl", "fn"].contains(&tokens.text(at)));
        let keyword = keyword.filter(|&at| tokens.text(at) == "impl")?;
        let header = outside_angles(tokens, keyword + 1..open).map(|at| tokens.text(at));
        let header: Vec<_> =
            header.take_while(|&text| text != "where").filter(|&text| text != ">").collect();
        let implements =
            header.iter().position(|&text| text == "for").map(|at| header[..at].concat());
        Some(Self::Type { name: header.last()?.to_string(), implements })
    }
}

impl Function {
    /// The free functions at the top of the file.
    pub fn all_in(source: &str) -> Vec<Self> {
        Self::with_methods(source).into_iter().filter(|found| found.owner.is_none()).collect()
    }

    /// With those in `impl` blocks and inline modules. Tests are left out.
    pub fn with_methods(source: &str) -> Vec<Self> {
        let tokens = Tokens::of(source);
        let (mut found, mut owner) = (Vec::new(), None);
        for (at, token) in tokens.all.iter().enumerate() {
            if token.depth == 0 {
                owner = (token.text == "{").then(|| Owner::of_block(&tokens, at)).flatten();
            }
            if token.text != "fn" || !tokens.all.get(at + 1).is_some_and(|name| name.is_word) {
                continue;
            }
            // After a stray bracket the depths are wrong, and the left margin tells what is an item.
            let indent = source[..token.start].rsplit('\n').next().unwrap_or_default();
            let owner = owner.clone().filter(|_| token.depth == 1);
            if token.depth == 0 || owner.is_some() || ["", "pub "].contains(&indent) {
                found.extend(Self::at(source, &tokens, at, owner));
            }
        }
        found
    }

    fn at(source: &str, tokens: &Tokens, at: usize, owner: Option<Owner>) -> Option<Self> {
        let head = item_start(tokens, at)..at;
        let marks_test = |at: usize| {
            tokens.reads(at, &["[", "cfg", "(", "test"])
                || (tokens.text(at) == "[" && tokens.text(at + 1).ends_with("test"))
                || tokens.reads(at, &["[", "bench"])
        };
        if head.clone().any(marks_test) {
            return None;
        }
        let open =
            outside_angles(tokens, at + 2..tokens.all.len()).find(|&at| tokens.text(at) == "(")?;
        let close = tokens.close(open);
        let is_outer = |other: usize| tokens.all[other].depth == tokens.all[at].depth;
        let body = (close..tokens.all.len()).find(|&at| is_outer(at) && tokens.text(at) == "{")?;
        let bounds = (close..body).find(|&at| tokens.text(at) == "where").unwrap_or(body);
        let commas = outside_angles(tokens, open + 1..close).filter(|&at| tokens.text(at) == ",");
        let ends: Vec<_> = [open].into_iter().chain(commas).chain([close]).collect();
        let argument = |ends: &[usize]| {
            let range = ends[0] + 1..ends[1];
            match outside_angles(tokens, range.clone()).find(|&at| tokens.text(at) == ":") {
                Some(colon) => {
                    Some((tokens.before(colon, 1).to_owned(), tokens.spelled(colon + 1..ends[1])))
                }
                None if range.is_empty() => None,
                None => Some(("self".to_owned(), tokens.spelled(range).replace("self", "Self"))),
            }
        };
        let start = tokens.all[at].start;
        let end = tokens.all.get(tokens.close(body)).map_or(source.len(), |brace| brace.start + 1);
        Some(Self {
            name: tokens.text(at + 1).to_owned(),
            line: 1 + source[..start].matches('\n').count(),
            generics: tokens.spelled(at + 2..open),
            arguments: ends.windows(2).filter_map(argument).collect(),
            output: (close + 3 < bounds).then(|| tokens.spelled(close + 3..bounds)),
            span: start..end,
            is_public: tokens.words(head).any(|word| word == "pub"),
            owner,
        })
    }

    /// How the rest of its file names it, such as `Day1::new`.
    pub fn path(&self) -> String {
        let owner = self.owner.as_ref().map(|owner| format!("{}::", owner.name()));
        owner.unwrap_or_default() + &self.name
    }

    /// The trait that it is a method of.
    pub fn implemented_trait(&self) -> Option<&str> {
        let Some(Owner::Type { implements, .. }) = &self.owner else { return None };
        implements.as_deref()
    }

    pub fn takes_self(&self) -> bool {
        self.arguments.first().is_some_and(|(name, _)| name == "self")
    }

    pub fn signature(&self) -> String {
        let arguments = self.arguments.iter().map(|(name, kind)| format!("{name}: {kind}"));
        let output = self.output.as_ref().map(|kind| format!(" -> {kind}")).unwrap_or_default();
        let arguments = crate::failure::join(arguments, ", ");
        format!("fn {}{}({arguments}){output}", self.path(), self.generics)
    }
}

/// Where the item that has the token `at` in its head begins, with its attributes.
fn item_start(tokens: &Tokens, at: usize) -> usize {
    let ends_another = |&before: &usize| {
        tokens.all[before].depth <= tokens.all[at].depth
            && [";", "{", "}"].contains(&tokens.text(before))
    };
    (0..at).rfind(ends_another).map_or(0, |end| end + 1)
}

/// The tokens of `range` that are in no bracket of any kind, `<` and `>` too.
fn outside_angles(tokens: &Tokens, range: Range<usize>) -> impl Iterator<Item = usize> {
    let (depth, mut angles) = (tokens.all.get(range.start).map(|token| token.depth), 0_usize);
    range.filter(move |&at| {
        match tokens.text(at) {
            "<" => angles += 1,
            ">" if tokens.before(at, 1) != "-" => angles = angles.saturating_sub(1),
            _ => {}
        }
        angles == 0 && Some(tokens.all[at].depth) == depth
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    const SOURCE: &str = "impl<T> days::Puzzle<Vec<T>> for A<T> where T: Copy {\n    \
        fn part1(&mut self, n: u8) { fn inner() {} }\n}\nmod two { pub fn solve() {} }\n\
        trait B { fn no(&self) {} }\n#[test]\nfn checks() {}\n\
        pub(crate) fn part2<'a, F: Fn(u8) -> u8>(\n  mut map: &HashMap<(u8, u8), &'a str>, // why\n  \
        (a, b): (u8, [u8; 2]),\n) -> Result<u64, E> where F: Copy { ( }\n\
        fn main() {}\n#[cfg(test)]\nmod tests { fn part1() {} }";

    #[test]
    fn functions_and_methods_are_found_beyond_a_broken_body() {
        let all = Function::with_methods(SOURCE);
        let described =
            |found: &Function| format!("{} {} {}", found.line, found.is_public, found.signature());
        assert_eq!(
            Vec::from_iter(all.iter().map(described)),
            [
                "2 false fn A::part1(self: &mut Self, n: u8)",
                "4 true fn two::solve()",
                "8 true fn part2<'a, F: Fn(u8) -> u8>(map: &HashMap<(u8, u8), &'a str>, \
                 ): (u8, [u8; 2])) -> Result<u64, E>",
                "12 false fn main()"
            ]
        );
        assert_eq!(all[0].implemented_trait(), Some("days::Puzzle"));
        assert_eq!(Function::all_in(SOURCE).len(), 2);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn a_function_is_found_whatever_piece_of_a_file_follows_it(
            start in 0..SOURCE.len(),
            length in 0..SOURCE.len(),
        ) {
            let piece = &SOURCE[start..SOURCE.len().min(start + length)];
            let source = format!("fn first(a: u8) {{}}\n{piece}");
            let all = Function::with_methods(&source);
            prop_assert_eq!(all[0].signature(), "fn first(a: u8)");
            for function in all {
                let start = format!("fn {}", function.name);
                prop_assert!(source[function.span].starts_with(&start));
            }
        }
    }
}
