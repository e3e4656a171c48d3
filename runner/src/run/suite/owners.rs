//! Which day a test is for, going by its name, which starts with its module's path.

use crate::project::layout::years_in;
use crate::puzzle::{Day, Year};
use crate::source::{Module, Outline};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Day(Day),
    OtherYear,
    /// Such as the test of a helper.
    Shared,
}

pub struct Owners {
    year: Year,
    /// The modules that have an owner, by their paths with `::` at the end, the outer ones first.
    modules: Vec<(String, Owner)>,
    /// Whose the tests are that nothing else tells of.
    rest: Owner,
}

impl Owners {
    pub fn of(outline: &Outline, year: Year) -> Self {
        let paths = outline.module_paths();
        let owner = |module: &Module, path: &str| {
            // Its solvers know better than its name.
            let is_named = module.facts.days.is_empty();
            let mut days = if is_named { module.days() } else { module.facts.days.clone() };
            match days.pop_first().filter(|_| days.is_empty()) {
                _ if module.is_of_other_year => Some(Owner::OtherYear),
                Some(_) if is_named && names_other_year(path, year) => Some(Owner::OtherYear),
                day => day.map(Owner::Day),
            }
        };
        let owned = outline.modules.iter().zip(paths).skip(1);
        let owned =
            owned.filter_map(|(module, path)| owner(module, &path).map(|owned| (path, owned)));
        let rest = owner(outline.root(), "").filter(|owned| *owned != Owner::OtherYear);
        Self { year, modules: owned.collect(), rest: rest.unwrap_or(Owner::Shared) }
    }

    pub fn of_test(&self, name: &str) -> Owner {
        let by_module = self.modules.iter().rfind(|(path, _)| name.starts_with(path));
        let by_name = || {
            let steps: Vec<_> = name.split("::").collect();
            let (at, day) = (0..steps.len()).find_map(|at| Some((at, Day::within(steps[at])?)))?;
            // A function's name may have any number in it.
            let modules = steps[..(at + 1).min(steps.len() - 1)].join("::");
            let is_other = names_other_year(&modules, self.year);
            Some(if is_other { Owner::OtherYear } else { Owner::Day(day) })
        };
        by_module.map(|entry| entry.1).or_else(by_name).unwrap_or(self.rest)
    }
}

pub fn names_other_year(name: &str, year: Year) -> bool {
    years_in(name).next().is_some() && years_in(name).all(|named| named != year)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{day, folder_with};

    #[test]
    fn a_test_belongs_to_its_module_s_day_or_else_to_the_day_in_its_name() {
        let lib = "mod day1; mod day10; mod days { mod rocks; } mod grid; mod old; \
                   #[cfg(test)] mod y2021 { mod day1; }";
        let folder = folder_with(&[
            ("lib.rs", lib),
            ("day1.rs", "#[aoc(day1, part1)] fn f() {} #[cfg(test)] mod tests;"),
            ("days/rocks.rs", "#[aoc(day2, part1)] fn f() {}"),
            ("old.rs", "#[aoc(2015, day1, part1)] fn f() {}"),
        ]);
        let mut outline = Outline::with_tests(&folder.path().join("lib.rs"));
        outline.modules[0].facts.year = Some(Year(2022));
        outline.keep_year(Year(2022));
        let owners = Owners::of(&outline, Year(2022));
        for (name, owner) in [
            ("day1::tests::sample", Owner::Day(day(1))),
            ("day1::tests::after_day_18_of_2020", Owner::Day(day(1))),
            ("day10::tests::sample", Owner::Day(day(10))),
            ("days::rocks::sample", Owner::Day(day(2))),
            ("tests::test_day_03_turn_2020", Owner::Day(day(3))),
            ("tests::day12part1", Owner::Day(day(12))),
            ("grid::tests::today1", Owner::Shared),
            ("tests::day100", Owner::Shared),
            ("old::tests::sample", Owner::OtherYear),
            ("y2021::day1::sample", Owner::OtherYear),
            ("tests::y2021::day4", Owner::OtherYear),
        ] {
            assert_eq!(owners.of_test(name), owner, "{name}");
        }
    }
}
