//! Where in the source a solver begins.

use crate::puzzle::SolverId;
use crate::source::{Facts, Function, Outline, Tokens};
use std::path::PathBuf;

pub struct Entry {
    pub file: PathBuf,
    pub line: usize,
    /// The function's whole path, where `line` also has code that the macros generate.
    pub path: Option<String>,
}

impl Entry {
    /// `None` for a solver that a macro has written. `is_of_year` is given an attribute's facts.
    pub fn of_solver(
        (crate_name, outline): (&str, &Outline),
        solver: &SolverId,
        is_of_year: impl Fn(&Facts) -> bool,
    ) -> Option<Self> {
        let modules = outline.modules.iter().zip(outline.module_paths());
        modules.filter(|entry| entry.0.facts.solvers.contains(solver)).find_map(|(module, path)| {
            let (text, tokens) = (&module.text, Tokens::of(&module.text));
            let all = &tokens.all;
            let is_its_attribute = |&at: &usize| {
                tokens.reads(at, &["#", "["])
                    && all.get(tokens.close(at + 1)).is_some_and(|close| {
                        let facts = Facts::of(&text[all[at].start..=close.start]);
                        facts.solvers.contains(solver) && is_of_year(&facts)
                    })
            };
            let attribute = (0..all.len()).find(is_its_attribute)?;
            let next = |from, word| {
                (from..all.len())
                    .find(|&at| all[at].text == word && all[at].depth == all[attribute].depth)
            };
            let keyword = next(attribute, "fn")?;
            let (arguments_end, body) = (next(keyword, ")")?, next(keyword, "{")?);
            // The name of a generic function has its types in it, so it is found by its body's line.
            let is_generic = (tokens.text(keyword + 2) == "<"
                && !tokens.text(keyword + 3).starts_with('\''))
                || tokens.words(keyword..arguments_end).any(|word| word == "impl");
            let start = all.get(if is_generic { body + 1 } else { keyword })?.start;
            let is_around = |&at: &usize| {
                tokens.text(at) == "mod"
                    && tokens.text(at + 2) == "{"
                    && tokens.close(at + 2) > keyword
            };
            let inline: String = (0..keyword)
                .filter(is_around)
                .map(|at| format!("{}::", tokens.text(at + 1)))
                .collect();
            let path = format!("{crate_name}::{path}{inline}{}", tokens.text(keyword + 1));
            Some(Self {
                file: module.path.clone(),
                line: 1 + text[..start].matches('\n').count(),
                path: (!is_generic).then(|| path.replace("r#", "")),
            })
        })
    }

    /// The `main` of the program whose root is `file`.
    pub fn of_program(file: PathBuf) -> Option<Self> {
        let functions = Function::all_in(&std::fs::read_to_string(&file).ok()?);
        Some(Self {
            line: functions.iter().find(|function| function.name == "main")?.line,
            file,
            path: None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::folder_with;

    #[test]
    fn each_solver_is_found_below_its_own_attribute() {
        let source = "#[aoc(2015, day1, part1)] fn old() {}\n#[aoc(day1, part1)]\n#[inline]\npub fn a<'a>() -> impl Display {}\n\
            mod inner { #[aoc_runner_derive::aoc(day1, part1, Fast)]\nfn b() {} }\n#[aoc(day2, part1)] fn c<T>() {\n1 } #[";
        let folder = folder_with(&[("lib.rs", "mod days;"), ("days.rs", source)]);
        let outline = Outline::read(&folder.path().join("lib.rs"));
        let place = |solver| {
            let entry =
                Entry::of_solver(("my", &outline), &solver, |facts| facts.years().count() == 0)
                    .unwrap();
            format!("{} {}", entry.line, entry.path.unwrap_or_default())
        };
        assert_eq!(
            Vec::from_iter(outline.solvers().into_iter().map(place)),
            ["4 my::days::a", "6 my::days::inner::b", "8 "]
        );
    }
}
