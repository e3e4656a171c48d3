//! Which modules one day can do without.

use super::outline::{Module, Outline};
use super::reach::Reach;
use crate::puzzle::digest;
use crate::puzzle::{Day, SolverId};
use std::path::{Path, PathBuf};

/// Put before a `mod` line, this hides the module and leaves every line where it was.
const NEVER: &str = "#[cfg(any())] ";

/// The crate with only one day, the days that it refers to, and all that is not a day.
pub struct Narrowing<'a> {
    pub day: Day,
    outline: &'a Outline,
    is_kept: Vec<bool>,
}

impl Outline {
    /// `None` if no module is known to hold `day`, or none can be left out.
    pub fn narrow_to(&self, day: Day) -> Option<Narrowing<'_>> {
        self.days().contains(&day).then_some(())?;
        let count = self.modules.len();
        let reaches: Vec<_> = self.modules.iter().map(|module| &module.facts.reach).collect();
        let is_optional: Vec<_> =
            (0..count).map(|index| self.is_other_day(index, day, &reaches)).collect();
        let mut narrowing = Narrowing { day, outline: self, is_kept: vec![false; count] };
        let is_needed = |narrowing: &Narrowing, index: usize| {
            self.modules[index].declared.as_ref().is_none_or(|(parent, line)| {
                narrowing.is_kept[*parent]
                    && (!is_optional[index]
                        || narrowing
                            .modules(true)
                            .any(|kept| kept.facts.words.contains(&line.name)))
            })
        };
        while let Some(index) =
            (0..count).find(|&index| !narrowing.is_kept[index] && is_needed(&narrowing, index))
        {
            narrowing.is_kept[index] = true;
        }
        narrowing.is_kept.contains(&false).then_some(narrowing)
    }

    /// Whether the module is about days other than `day`, and matters only to code that names it.
    fn is_other_day(&self, index: usize, day: Day, reaches: &[&Reach]) -> bool {
        let family = &self.modules[index..self.modules[index].end];
        let days: Vec<_> = (family.iter())
            .flat_map(|module| module.facts.days.iter().copied().chain(module.named_day()))
            .collect();
        let is_plain =
            |module: &Module| module.declared.as_ref().is_some_and(|(_, line)| !line.is_special);
        !days.is_empty()
            && !days.contains(&day)
            && family.iter().all(is_plain)
            && Reach::stays_inside(&reaches[index..][..family.len()], reaches)
    }
}

impl Narrowing<'_> {
    fn modules(&self, kept: bool) -> impl Iterator<Item = &Module> {
        let modules = self.outline.modules.iter().zip(&self.is_kept);
        modules.filter(move |&(_, &is_kept)| is_kept == kept).map(|(module, _)| module)
    }

    /// The files that differ from the user's, each with its new text.
    pub fn edits(&self) -> Vec<(PathBuf, String)> {
        let edit = |(index, module): (usize, &Module)| {
            let hidden = self.modules(false).filter_map(|hidden| hidden.declared.as_ref());
            let starts: Vec<_> = hidden
                .filter(|(parent, _)| *parent == index)
                .map(|(_, line)| line.span.start)
                .collect();
            (self.is_kept[index] && !starts.is_empty()).then(|| {
                let mut text = module.text.clone();
                starts.iter().rev().for_each(|&start| text.insert_str(start, NEVER));
                (module.path.clone(), text)
            })
        };
        self.outline.modules.iter().enumerate().filter_map(edit).collect()
    }

    /// Changes when the crate's layout does, and not when a day is edited.
    pub fn fingerprint(&self) -> String {
        digest::of(format!("{:?}", self.edits()))
    }

    /// The solvers that are spelled out in what is kept.
    pub fn solvers(&self) -> Vec<SolverId> {
        self.modules(true).flat_map(|module| module.facts.solvers.clone()).collect()
    }

    /// Whether `word` names a module that is left out, or occurs in one.
    pub fn left_out_mentions(&self, word: &str) -> bool {
        self.modules(false).any(|module| {
            module.facts.words.contains(word)
                || module.declared.as_ref().is_some_and(|(_, line)| line.name == word)
        })
    }

    /// Whether `file` holds solvers of the day itself.
    pub fn is_own_file(&self, file: &Path) -> bool {
        self.modules(true)
            .any(|module| module.path == file && module.facts.days.contains(&self.day))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{day, folder_with};

    fn left_out(files: &[(&str, &str)], wanted: u8) -> Vec<String> {
        let folder = folder_with(files);
        let outline = Outline::read(&folder.path().join("lib.rs"));
        let edits = outline.narrow_to(day(wanted)).map(|narrowing| narrowing.edits());
        let texts = edits.unwrap_or_default().into_iter().map(|(_, text)| text).collect::<String>();
        texts.split(NEVER).skip(1).map(|rest| rest.split(';').next().unwrap().to_owned()).collect()
    }

    #[test]
    fn references_are_followed_through_helpers_and_days() {
        let files = [
            ("lib.rs", "mod day1; mod day2; pub mod day3; mod day4; mod day5; mod grid;"),
            ("day1.rs", "use crate::day2::a; // day3\n #[aoc(day1, part1)] fn f() {}"),
            ("day2.rs", "mod inner; #[aoc(day2, part1)] fn f() {}"),
            ("day2/inner.rs", "use crate::day4;"),
            ("day3.rs", "#[aoc(day3, part1)] fn f() { ((( \""),
            ("day4.rs", "#[aoc(day4, part1)] fn f() {}"),
            ("grid.rs", ""),
        ];
        assert_eq!(left_out(&files, 1), ["pub mod day3", "mod day5"]);
        assert_eq!(left_out(&files, 9), [""; 0]);
    }

    #[test]
    fn days_are_known_by_their_solvers_wherever_they_are() {
        let files = [
            ("lib.rs", "mod days; #[macro_use] mod day4;"),
            ("days/mod.rs", "mod calories; mod rucksack; mod parser;"),
            ("days/calories.rs", "#[aoc(day1, part1)] fn f() {}"),
            ("days/rucksack.rs", "#[aoc(day3, part1)] fn f() {}"),
            ("days/parser.rs", "#[aoc_generator(day1)] fn f() {}"),
        ];
        assert_eq!(left_out(&files, 1), ["mod rucksack"]);
    }

    #[test]
    fn a_cycle_of_paths_ends() {
        let files = [("lib.rs", "#[path = \"lib.rs\"] mod a; #[path = \"./lib.rs\"] mod b;")];
        assert_eq!(Outline::read(&folder_with(&files).path().join("lib.rs")).modules.len(), 3);
    }
}
