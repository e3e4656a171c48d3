//! What one file declares: modules, solvers and the year.

use super::tokens::Tokens;
use crate::puzzle::{Day, Part, SolverId, Year};
use std::collections::{BTreeSet, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

/// A `mod name;` whose content is in another file.
#[derive(Clone, Debug, Default)]
pub struct ModLine {
    pub name: String,
    /// From its visibility to its semicolon, in bytes.
    pub span: Range<usize>,
    /// The inline modules around it, as folders.
    pub inside: PathBuf,
    /// Its `#[path]`.
    pub path: Option<String>,
    /// It has an attribute that may export its macros, pick another file, or rewrite it.
    pub is_special: bool,
    /// `automod` makes it, so it is written nowhere and has no span.
    pub is_generated: bool,
}

/// A call of `automod::dir!`, which makes a module of each file in a folder.
#[derive(Clone)]
pub struct Automod {
    /// From the package's folder.
    pub folder: String,
    pub(super) inside: PathBuf,
}

#[derive(Default)]
pub struct Facts {
    pub mod_lines: Vec<ModLine>,
    pub solvers: Vec<SolverId>,
    /// The days of its solvers and generators.
    pub days: BTreeSet<Day>,
    /// The year that each of its attributes names, with that attribute's day and solvers.
    attributes: Vec<(Option<Year>, Day, Vec<SolverId>)>,
    /// The year in `aoc_lib!` or `aoc_main!`.
    pub year: Option<Year>,
    /// Where the statement with `aoc_lib!` starts, in bytes.
    pub aoc_lib: Option<usize>,
    pub automods: Vec<Automod>,
    /// The strings that may name a file for a macro to read. One that ends in `/` is a folder.
    pub paths: BTreeSet<String>,
    pub(super) is_cut_short: bool,
    /// Every word but the names in its `mod` lines.
    pub words: HashSet<String>,
}

impl Facts {
    pub fn of(source: &str) -> Self {
        Self::among(Tokens::of(source), source)
    }

    /// With those of its `#[cfg(test)]` items.
    pub(super) fn with_tests(source: &str) -> Self {
        Self::among(Tokens::with_tests(source), source)
    }

    fn among(tokens: Tokens, source: &str) -> Self {
        let mut facts = Self { is_cut_short: tokens.is_cut_short, ..Self::default() };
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
                    facts.mod_lines.push(ModLine { inside, ..mod_line(&tokens, at) });
                }
                "aoc" | "aoc_generator" => facts.read_attribute(&tokens, at),
                "aoc_lib" | "aoc_main" if tokens.text(at + 1) == "!" => {
                    facts.read_year(&tokens, at)
                }
                "dir" if is_item && source.contains("automod") => {
                    let arguments = tokens.macro_arguments(at).unwrap_or_default();
                    facts.automods.extend(arguments.filter_map(|at| tokens.string(at)).map(
                        |folder| Automod {
                            folder: folder.into(),
                            inside: inline_modules.iter().collect(),
                        },
                    ));
                }
                _ => facts.paths.extend(path_at(&tokens, at)),
            }
            if token.is_word && tokens.before(at, 1) != "mod" && !facts.words.contains(token.text) {
                facts.words.insert(token.text.to_owned());
            }
        }
        facts
    }

    /// Whether one of its strings may be the end of a path to `file`, in any case of letters.
    pub fn may_read(&self, file: &Path) -> bool {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let mut ends = self.paths.iter().filter_map(|path| path.rsplit(['/', '\\']).next());
        ends.any(|end| end.contains('.') && name.ends_with(&end.to_lowercase()))
    }

    fn read_attribute(&mut self, tokens: &Tokens, at: usize) {
        if tokens.text(at + 1) != "(" || !["[", ":", ","].contains(&tokens.before(at, 1)) {
            return;
        }
        let mut arguments = tokens.words(at + 2..tokens.close(at + 1));
        let Some(day) = arguments.next().and_then(|word| word.parse().ok()) else { return };
        self.days.insert(day);
        let mut arguments = arguments.peekable();
        let part = arguments.peek().and_then(|word| word.parse::<Part>().ok());
        arguments.next_if(|&word| part.is_some() || word == "both");
        let name = arguments.next().map(String::from);
        let parts = Part::BOTH.into_iter().filter(|&known| part.is_none_or(|part| part == known));
        let both = part.is_none();
        let parts = parts.filter(|_| tokens.text(at) == "aoc");
        let solvers: Vec<_> =
            parts.map(|part| SolverId { day, part, name: name.clone(), both }).collect();
        self.solvers.extend(solvers.clone());
        self.attributes.push((tokens.text(at + 2).parse().ok(), day, solvers));
    }

    /// The years that its attributes name.
    pub fn years(&self) -> impl Iterator<Item = Year> {
        self.attributes.iter().filter_map(|attribute| attribute.0)
    }

    /// Forgets the days and solvers of other years than `year`, and returns whether those were all
    /// that it had. An attribute without a year is for `own`.
    pub(super) fn keep_year(&mut self, year: Year, own: Year) -> bool {
        let kept = || self.attributes.iter().filter(|attribute| attribute.0.unwrap_or(own) == year);
        self.days = kept().map(|attribute| attribute.1).collect();
        self.solvers = kept().flat_map(|attribute| attribute.2.clone()).collect();
        self.days.is_empty() && !self.attributes.is_empty()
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

/// A string is taken for a path if it looks like one, or is the first thing given to a macro.
fn path_at(tokens: &Tokens, at: usize) -> Option<String> {
    const LONGEST_PATH: usize = 260;
    let text = tokens.string(at).filter(|text| text.len() < LONGEST_PATH)?;
    let is_declared = tokens.before(at, 2) == "path" && tokens.all[at].depth == 1;
    let is_argument = tokens.before(at, 2) == "!";
    if is_declared || text.contains(['\n', '{']) || !text.contains(char::is_alphanumeric) {
        return None;
    }
    match text.rfind('/') {
        // The rest of the name is put together later.
        Some(end) if is_argument && tokens.before(at, 3) == "concat" => Some(text[..=end].into()),
        _ => (is_argument || text.contains(['.', '/'])).then(|| text.into()),
    }
}

/// The attributes that change nothing about what a module's file can do.
fn is_plain_attribute(name: &str) -> bool {
    ["allow", "cfg", "deny", "doc", "expect", "forbid", "path", "rustfmt", "warn"].contains(&name)
}

/// `at` is the keyword.
fn mod_line(tokens: &Tokens, at: usize) -> ModLine {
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
        inside: PathBuf::new(),
        path: path.and_then(|at| tokens.string(at + 3)).map(Into::into),
        is_special: attributes
            .filter(|&at| tokens.text(at) == "#")
            .any(|at| !is_plain_attribute(tokens.text(at + 2))),
        is_generated: false,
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
    use crate::failure::join;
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
        assert_eq!(three.path.as_deref(), Some("three.rs"));
        assert_eq!((&*five.name, five.inside.to_str()), ("day5", Some("days")));
        assert_eq!(join(&facts.solvers, ""), "Day 7 - Part 2 - Fast");
        assert_eq!(facts.year, Some(Year(2019)));
    }

    #[test]
    fn a_solver_without_a_part_is_for_both() {
        let facts = Facts::of("#[aoc(day6)] fn a() {} #[aoc(day7, Fast)] fn b() {}");
        let symbols = facts.solvers.iter().map(SolverId::symbol);
        assert_eq!(join(symbols, " "), "day6_both day6_both day7_both_fast day7_both_fast");
    }

    #[test]
    fn a_raw_c_string_hides_nothing() {
        assert_eq!(Facts::of(r#"const A: &CStr = cr"\"; mod day1; // ""#).mod_lines.len(), 1);
    }

    #[test]
    fn strings_that_may_be_paths_are_kept() {
        let facts = Facts::of(
            r#"#[path = "a.rs"] mod a; const B: &str = include_str!(r"notes");
            fn f() { read!(1, "b/c.txt"); include!(concat!("../in/day", 1)); s.split("/"); "word" }"#,
        );
        assert_eq!(join(&facts.paths, " "), "../in/ b/c.txt notes");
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
