//! Which file each solver is in, and which generator feeds it, going by the source.
//!
//! A solver that a macro writes is not seen here. It then has no file, and shares no generator.

use crate::puzzle::{Day, Part, SolverId, Year};
use proc_macro2::TokenTree;
use std::path::{Path, PathBuf};
use syn::visit::{self, Visit};
use syn::{Attribute, FnArg, ItemFn};

#[derive(Default)]
pub struct Wiring {
    generators: Vec<Marked>,
    solvers: Vec<Marked>,
}

/// One attribute of the macros, and the function that it stands on.
struct Marked {
    day: Day,
    part: Option<Part>,
    name: Option<String>,
    file: PathBuf,
    function: String,
    /// It is a solver that skips the generator.
    is_raw: bool,
}

impl Wiring {
    /// From each module's path and text. `own_year` is that of `aoc_lib!`.
    pub fn of<'a>(
        year: Year,
        own_year: Year,
        modules: impl IntoIterator<Item = (&'a Path, &'a str)>,
    ) -> Self {
        let mut wiring = Self::default();
        for (file, text) in modules {
            if let Ok(syntax) = syn::parse_file(text) {
                WiringVisitor { wiring: &mut wiring, year, own_year, file }.visit_file(&syntax);
            }
        }
        wiring
    }

    pub fn file_of(&self, solver: &SolverId) -> Option<&Path> {
        self.find(solver).map(|marked| marked.file.as_path())
    }

    /// Whether one generator feeds both, or neither has any.
    pub fn share_generator(&self, a: &SolverId, b: &SolverId) -> bool {
        let generator = |solver| {
            let generator = self.generator_of(self.find(solver)?);
            Some(generator.map(|generator| (&generator.file, &generator.function)))
        };
        generator(a).is_some_and(|own| Some(own) == generator(b))
    }

    fn find(&self, solver: &SolverId) -> Option<&Marked> {
        let part = (!solver.both).then_some(solver.part);
        let is_it = |marked: &&Marked| {
            (marked.day, marked.part, &marked.name) == (solver.day, part, &solver.name)
        };
        self.solvers.iter().find(is_it)
    }

    /// The nearest one: that of the solver's name, or else of its part, or else of its day.
    fn generator_of(&self, solver: &Marked) -> Option<&Marked> {
        let serves = |generator: &&Marked| {
            !solver.is_raw
                && generator.day == solver.day
                && (generator.part.is_none() || generator.part == solver.part)
                && (generator.name.is_none() || generator.name == solver.name)
        };
        self.generators
            .iter()
            .filter(serves)
            .max_by_key(|generator| (generator.name.is_some(), generator.part))
    }
}

struct WiringVisitor<'a> {
    wiring: &'a mut Wiring,
    year: Year,
    own_year: Year,
    file: &'a Path,
}

impl WiringVisitor<'_> {
    fn marked(&self, attribute: &Attribute, function: &ItemFn) -> Option<Marked> {
        let tokens = attribute.meta.require_list().ok()?.tokens.clone().into_iter();
        let words = tokens.filter(|token| !matches!(token, TokenTree::Punct(_)));
        let mut words = words.map(|word| word.to_string()).peekable();
        let year = words.next_if(|word| word.starts_with(|letter: char| letter.is_ascii_digit()));
        let is_part = |word: &String| word == "both" || word.parse::<Part>().is_ok();
        let is_raw = |argument: &FnArg| matches!(argument, FnArg::Typed(it) if it.attrs.iter().any(|attribute| attribute.path().is_ident("raw")));
        if year.unwrap_or_else(|| self.own_year.to_string()) != self.year.to_string() {
            return None;
        }
        Some(Marked {
            day: words.next()?.parse().ok()?,
            part: words.next_if(is_part).and_then(|word| word.parse().ok()),
            name: words.next(),
            file: self.file.to_owned(),
            function: function.sig.ident.to_string(),
            is_raw: function.sig.inputs.iter().any(is_raw),
        })
    }
}

impl Visit<'_> for WiringVisitor<'_> {
    fn visit_item_fn(&mut self, function: &ItemFn) {
        for attribute in &function.attrs {
            let marked = self.marked(attribute, function);
            match attribute.path().segments.last() {
                Some(last) if last.ident == "aoc" => self.wiring.solvers.extend(marked),
                Some(last) if last.ident == "aoc_generator" => {
                    self.wiring.generators.extend(marked)
                }
                _ => {}
            }
        }
        visit::visit_item_fn(self, function);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_solver_is_fed_by_the_nearest_generator() {
        let source = "
            #[aoc_generator(day1)] fn parse(text: &str) {}
            // #[aoc_generator(day1, part2)] fn gone(text: &str) {}
            #[aoc_generator(day1, part1, Own)] fn own(text: &str) {}
            #[aoc_generator(day1, part1, Twin)] #[aoc_generator(2022, day1, part2, Twin)] fn twin(text: &str) {}
            #[aoc_generator(2023, day1, part2)] fn later(text: &str) {}
            #[aoc_generator(day1, both, Wide)] fn wide(text: &str) {}
            #[aoc(day1, part1, Wide)] fn e(n: &u8) {}
            #[aoc(day1, part1)] #[aoc(day1, part1, Own)] #[aoc(day1, part1, Twin)] fn a(n: &u8) {}
            #[aoc(day1, part1, Raw)] fn b(#[raw] text: &str) {}
            mod inner { #[aoc_runner_derive::aoc(day1, part2)] fn c(n: &u8) {} }
            #[aoc(day1, part2, Twin)] #[aoc(day1, part2, Other)] fn d(n: &u8) {}";
        let wiring = Wiring::of(Year(2022), Year(2022), [(Path::new("one.rs"), source)]);
        let solver = |part, name: &str| SolverId {
            day: Day::FIRST,
            part,
            name: (!name.is_empty()).then(|| name.into()),
            both: false,
        };
        let share = |a, b| wiring.share_generator(&solver(Part::One, a), &solver(Part::Two, b));
        assert!(share("", "") && share("", "Other") && share("Twin", "Twin"));
        assert!(
            !share("Wide", "")
                && !share("Own", "")
                && !share("Raw", "")
                && !share("Unseen", "Unseen")
        );
        assert_eq!(wiring.file_of(&solver(Part::Two, "")), Some(Path::new("one.rs")));
    }
}
