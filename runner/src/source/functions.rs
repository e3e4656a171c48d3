//! The free functions of a file, read from its tokens so that a broken body does not hide them.

use super::tokens::Tokens;
use std::ops::Range;

/// A signature, with each piece as it is written but on one line.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Function {
    pub name: String,
    pub line: usize,
    /// With its brackets, or empty.
    pub generics: String,
    /// The name and the type of each.
    pub arguments: Vec<(String, String)>,
    pub output: Option<String>,
    /// From `where` on, or empty.
    pub bounds: String,
    /// Where the whole item lies, from `fn` on, in bytes.
    pub span: Range<usize>,
}

impl Function {
    pub fn all_in(source: &str) -> Vec<Self> {
        let tokens = Tokens::of(source);
        let is_start = |&at: &usize| {
            // After a stray bracket the depths are wrong, and the left margin tells what is an item.
            let line = || source[..tokens.all[at].start].rsplit('\n').next().unwrap_or_default();
            tokens.text(at) == "fn"
                && tokens.all.get(at + 1).is_some_and(|it| it.is_word)
                && (tokens.all[at].depth == 0 || ["", "pub "].contains(&line()))
        };
        (0..tokens.all.len())
            .filter(is_start)
            .filter_map(|at| Self::at(source, &tokens, at))
            .collect()
    }

    fn at(source: &str, tokens: &Tokens, at: usize) -> Option<Self> {
        let open =
            outside_angles(tokens, at + 2..tokens.all.len()).find(|&at| tokens.text(at) == "(")?;
        let close = tokens.close(open);
        let is_outer = |other: usize| tokens.all[other].depth == tokens.all[at].depth;
        let body = (close..tokens.all.len()).find(|&at| is_outer(at) && tokens.text(at) == "{")?;
        let bounds = (close..body).find(|&at| tokens.text(at) == "where").unwrap_or(body);
        let commas = outside_angles(tokens, open + 1..close).filter(|&at| tokens.text(at) == ",");
        let ends: Vec<_> = [open].into_iter().chain(commas).chain([close]).collect();
        let argument = |ends: &[usize]| {
            let colon =
                outside_angles(tokens, ends[0] + 1..ends[1]).find(|&at| tokens.text(at) == ":")?;
            Some((tokens.before(colon, 1).to_owned(), spelled(tokens, colon + 1..ends[1])))
        };
        let start = tokens.all[at].start;
        Some(Self {
            name: tokens.text(at + 1).to_owned(),
            line: 1 + source[..start].matches('\n').count(),
            generics: spelled(tokens, at + 2..open),
            arguments: ends.windows(2).filter_map(argument).collect(),
            output: (close + 3 < bounds).then(|| spelled(tokens, close + 3..bounds)),
            bounds: spelled(tokens, bounds..body),
            span: start..tokens.all.get(tokens.close(body)).map_or(source.len(), |it| it.start + 1),
        })
    }

    pub fn signature(&self) -> String {
        let arguments = self.arguments.iter().map(|(name, kind)| format!("{name}: {kind}"));
        let output = self.output.as_ref().map(|it| format!(" -> {it}")).unwrap_or_default();
        format!(
            "fn {}{}({}){output}",
            self.name,
            self.generics,
            crate::failure::join(arguments, ", ")
        )
    }
}

/// The tokens of `range` that are in no bracket of any kind, `<` and `>` too.
fn outside_angles(tokens: &Tokens, range: Range<usize>) -> impl Iterator<Item = usize> {
    let (depth, mut angles) = (tokens.all.get(range.start).map(|it| it.depth), 0_usize);
    range.filter(move |&at| {
        match tokens.text(at) {
            "<" => angles += 1,
            ">" if tokens.before(at, 1) != "-" => angles = angles.saturating_sub(1),
            _ => {}
        }
        angles == 0 && Some(tokens.all[at].depth) == depth
    })
}

/// The tokens' text, with one space wherever the source has a gap.
fn spelled(tokens: &Tokens, range: Range<usize>) -> String {
    let (mut text, mut end) = (String::new(), None);
    for token in &tokens.all[range] {
        text.extend(end.filter(|&end| end != token.start).map(|_| ' '));
        text += token.text;
        end = Some(token.start + token.text.len());
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    const SOURCE: &str = "impl A {\n    fn part1(&self) {}\n}\n\
        pub(crate) fn part2<'a, F: Fn(u8) -> u8>(\n  mut map: &HashMap<(u8, u8), &'a str>, // why\n  \
        (a, b): (u8, [u8; 2]),\n) -> Result<u64, E> where F: Copy { ( }\n\
        fn main() {}\n#[cfg(test)]\nmod tests { fn part1() {} }";

    #[test]
    fn free_functions_are_found_beyond_a_broken_body() {
        let all = Function::all_in(SOURCE);
        assert_eq!(
            Vec::from_iter(all.iter().map(|it| (it.line, it.signature(), it.bounds.as_str()))),
            [
                (
                    4,
                    "fn part2<'a, F: Fn(u8) -> u8>(map: &HashMap<(u8, u8), &'a str>, \
                     ): (u8, [u8; 2])) -> Result<u64, E>"
                        .to_owned(),
                    "where F: Copy"
                ),
                (8, "fn main()".to_owned(), "")
            ]
        );
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn any_piece_of_a_file_can_be_read(start in 0..SOURCE.len(), length in 0..SOURCE.len()) {
            let piece = &SOURCE[start..SOURCE.len().min(start + length)];
            for function in Function::all_in(piece) {
                prop_assert!(piece[function.span].starts_with("fn "));
            }
        }
    }
}
