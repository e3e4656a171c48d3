//! What one file declares: modules, solvers and the year.

use super::reach::Reach;
use super::tokens::Tokens;
use crate::puzzle::{Day, SolverId, Year};
use std::collections::{BTreeSet, HashSet};
use std::ops::Range;
use std::path::PathBuf;

/// A `mod name;` whose content is in another file.
#[derive(Clone, Debug, Default)]
pub struct ModLine {
    pub name: String,
    /// From its visibility to its semicolon, in bytes.
    pub span: Range<usize>,
    /// Where its first attribute starts, or else `span`.
    pub attributes_start: usize,
    /// `pub ` and the like, or nothing.
    pub visibility: String,
    /// The inline modules around it, as folders.
    pub(super) inside: PathBuf,
    /// Its `#[path]`.
    pub path: Option<String>,
    /// It has an attribute that exports macros, or that may pick another file.
    pub(super) is_special: bool,
}

#[derive(Default)]
pub struct Facts {
    pub mod_lines: Vec<ModLine>,
    pub solvers: Vec<SolverId>,
    /// The days of its solvers and generators.
    pub days: BTreeSet<Day>,
    /// The year in `aoc_lib!` or `aoc_main!`.
    pub year: Option<Year>,
    /// Where the statement with `aoc_lib!` starts, in bytes.
    pub aoc_lib: Option<usize>,
    /// The folder that `automod::dir!` makes modules from.
    pub automod: Option<String>,
    pub(super) is_cut_short: bool,
    /// Every word but the names in its `mod` lines.
    pub words: HashSet<String>,
    pub(super) reach: Reach,
}

impl Facts {
    pub fn of(source: &str) -> Self {
        let tokens = Tokens::of(source);
        let reach = Reach::of(&tokens);
        let mut facts = Self { is_cut_short: tokens.is_cut_short, reach, ..Self::default() };
        let mut inline_modules: Vec<&str> = Vec::new();
        for (at, token) in tokens.all.iter().enumerate() {
            inline_modules.truncate(token.depth);
            let is_item = token.depth == inline_modules.len();
            match token.text {
                "{" if is_item && tokens.before(at, 2) == "mod" => {
                    inline_modules.push(tokens.before(at, 1));
                }
                "mod" if is_item && tokens.text(at + 2) == ";" => {
                    let inside = inline_modules.iter().collect();
                    facts.mod_lines.push(ModLine { inside, ..mod_line(&tokens, at, source) });
                }
                "aoc" | "aoc_generator" => facts.read_attribute(&tokens, at),
                "aoc_lib" | "aoc_main" if tokens.text(at + 1) == "!" => {
                    facts.read_year(&tokens, at)
                }
                "automod" if tokens.reads(at + 3, &["dir", "!"]) => {
                    facts.automod =
                        (at + 6..at + 12).find_map(|at| tokens.string(at)).map(Into::into);
                }
                _ => {}
            }
            if token.is_word && tokens.before(at, 1) != "mod" && !facts.words.contains(token.text) {
                facts.words.insert(token.text.to_owned());
            }
        }
        facts
    }

    fn read_attribute(&mut self, tokens: &Tokens, at: usize) {
        if tokens.text(at + 1) != "(" || !["[", ":", ","].contains(&tokens.before(at, 1)) {
            return;
        }
        let mut arguments = tokens.words(at + 2..tokens.close(at + 1));
        let Some(day) = arguments.next().and_then(|word| word.parse().ok()) else {
            // A macro fills in the day, so it could be any.
            return self.reach.mark_global();
        };
        self.days.insert(day);
        if let ("aoc", Some(Ok(part))) = (tokens.text(at), arguments.next().map(str::parse)) {
            self.solvers.push(SolverId {
                day,
                part,
                name: arguments.next().map(Into::into),
                both: false,
            });
        }
    }

    fn read_year(&mut self, tokens: &Tokens, at: usize) {
        if tokens.reads(at + 3, &["year", "="]) {
            self.year = tokens.text(at + 5).parse().ok().map(Year);
        }
        if tokens.text(at) == "aoc_lib" {
            self.aoc_lib = Some(tokens.all[first_attribute(tokens, tokens.path_start(at))].start);
        }
    }
}

/// `at` is the keyword.
fn mod_line(tokens: &Tokens, at: usize, source: &str) -> ModLine {
    let first = match tokens.before(at, 1) {
        "pub" => at - 1,
        ")" => tokens.open(at - 1).saturating_sub(1),
        _ => at,
    };
    let attributes = first_attribute(tokens, first)..first;
    let path = attributes.clone().find(|&at| tokens.reads(at, &["[", "path", "="]));
    let start = tokens.all[first].start;
    ModLine {
        name: tokens.text(at + 1).to_owned(),
        span: start..tokens.all[at + 2].start + 1,
        attributes_start: tokens.all[attributes.start].start,
        visibility: source[start..tokens.all[at].start].to_owned(),
        inside: PathBuf::new(),
        path: path.and_then(|at| tokens.string(at + 3)).map(Into::into),
        is_special: tokens.words(attributes).any(|word| ["macro_use", "cfg_attr"].contains(&word)),
    }
}

/// Where the outer attributes of the item at `item` begin.
fn first_attribute(tokens: &Tokens, mut item: usize) -> usize {
    while tokens.before(item, 1) == "]" && tokens.before(tokens.open(item - 1), 1) == "#" {
        item = tokens.open(item - 1) - 1;
    }
    item
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::failure::join;
    use crate::testing::seeded;
    use proptest::prelude::*;

    #[test]
    fn only_code_declares() {
        let facts = Facts::of(
            r#"// mod day1;
            const TEXT: &str = "mod day2; #[aoc(day2, part1)]";
            #[path = "three.rs"] pub(crate) mod day3;
            #[cfg(test)] mod tests { mod day4; }
            mod days { pub mod day5; }
            macro_rules! day { () => { mod day6; } }
            #[aoc(day07, part2, Fast)] fn seven() {}
            /* aoc_lib! { year = 2015 } */ aoc_runner_derive::aoc_lib! { year = 2019 }"#,
        );
        let [three, five] = &facts.mod_lines[..] else { panic!("{:?}", facts.mod_lines) };
        assert_eq!((&*three.visibility, three.path.as_deref()), ("pub(crate) ", Some("three.rs")));
        assert_eq!((&*five.name, five.inside.to_str()), ("day5", Some("days")));
        assert_eq!(join(&facts.solvers, ""), "Day 7 - Part 2 - Fast");
        assert_eq!(facts.year, Some(Year(2019)));
    }

    const PIECES: &[&str] = &[
        "mod",
        "pub",
        "a",
        ";",
        "{",
        "}",
        "(",
        ")",
        "[",
        "]",
        "#",
        "!",
        "aoc",
        "aoc_lib",
        "::",
        "\"",
        "impl",
        "for",
        "<",
        ">",
        "use",
        "é",
        "#[cfg(test)]",
        "macro_rules",
        "day1",
        "struct",
        "\n",
        "/*",
        "'",
    ];

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, ..seeded() })]

        #[test]
        fn broken_source_still_gives_true_spans(
            pieces in prop::collection::vec(prop::sample::select(PIECES), 0..30),
        ) {
            let source = pieces.join(" ");
            for line in Facts::of(&source).mod_lines {
                let text = &source[line.span];
                prop_assert!(text.contains("mod") && text.ends_with(';'), "{text}");
            }
        }
    }
}
