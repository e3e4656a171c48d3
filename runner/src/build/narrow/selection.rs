//! Which modules one day's build leaves out.

use super::analysis::{Analysis, Doubt};
use crate::os::path::shown;
use crate::puzzle::{Day, SolverId};
use crate::source::{Module, Outline};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// What a narrow build is for.
#[derive(Clone)]
pub struct Focus {
    pub day: Day,
    /// The day was not named, so it is the one meant only if no later day has or breaks anything.
    pub keeps_later_days: bool,
    /// Modules that do not compile, and are left out in spite of a [`Doubt::Unknown`].
    pub excused: BTreeSet<usize>,
}

/// The crate with one day, the days that it may depend on, and all that is not a day.
pub struct Selection<'a> {
    pub day: Day,
    outline: &'a Outline,
    is_kept: Vec<bool>,
    /// The other days' modules that are not proved harmless.
    doubts: BTreeMap<usize, Doubt>,
}

impl<'a> Selection<'a> {
    /// `None` if no module is known to hold the day.
    pub fn new(outline: &'a Outline, analysis: &Analysis, focus: &Focus) -> Option<Self> {
        outline.days().contains(&focus.day).then_some(())?;
        let count = outline.modules.len();
        let is_other: Vec<_> =
            (0..count).map(|index| is_other_day(outline, index, focus)).collect();
        let doubts = (1..count).filter(|&index| is_other[index]);
        let doubts = doubts.filter_map(|index| Some((index, analysis.doubt(outline, index)?)));
        let mut this =
            Self { day: focus.day, outline, is_kept: vec![false; count], doubts: doubts.collect() };
        let is_needed = |this: &Self, index: usize| {
            let is_doubted = this.doubts.contains_key(&index) && !focus.excused.contains(&index);
            outline.modules[index].declared.as_ref().is_none_or(|&(parent, _)| {
                this.is_kept[parent] && (!is_other[index] || is_doubted || this.is_named(index))
            })
        };
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for index in 0..count {
                if !this.is_kept[index] && is_needed(&this, index) {
                    (this.is_kept[index], has_grown) = (true, true);
                }
            }
        }
        Some(this)
    }

    pub fn is_whole(&self) -> bool {
        !self.is_kept.contains(&false)
    }

    fn family(&self, index: usize) -> &'a [Module] {
        &self.outline.modules[index..self.outline.modules[index].end]
    }

    /// Whether what is kept has the module's name, or may read its file.
    fn is_named(&self, index: usize) -> bool {
        let module = &self.outline.modules[index];
        let name = module.declared.as_ref().map(|(_, line)| &line.name);
        self.modules(true).any(|kept| {
            name.is_some_and(|name| kept.facts.words.contains(name))
                || kept.path == module.path
                || (kept.real_path.is_some() && kept.real_path == module.real_path)
                || kept.facts.may_read(&module.path)
        })
    }

    /// The outermost modules that are left out.
    pub fn switched_off(&self) -> impl Iterator<Item = &'a Module> {
        self.modules(false)
            .filter(|module| module.declared.as_ref().is_some_and(|line| self.is_kept[line.0]))
    }

    /// Those that are kept, or those that are not.
    pub fn modules(&self, kept: bool) -> impl Iterator<Item = &'a Module> {
        let modules = self.outline.modules.iter().zip(&self.is_kept);
        modules.filter(move |&(_, &is_kept)| is_kept == kept).map(|(module, _)| module)
    }

    pub fn days_left_out(&self) -> BTreeSet<Day> {
        self.modules(false).flat_map(Module::days).collect()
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

    /// The module around `file` that only a doubt keeps in the build.
    pub fn doubt_about(&self, file: &Path) -> Option<(usize, &Doubt)> {
        let mut doubts = self.doubts.iter().map(|(&index, doubt)| (index, doubt));
        doubts.find(|&(index, _)| {
            self.family(index).iter().any(|module| module.path == file)
                && !self.is_named_by_others(index)
        })
    }

    fn is_named_by_others(&self, index: usize) -> bool {
        let mut is_kept = self.is_kept.clone();
        is_kept[index..self.outline.modules[index].end].fill(false);
        Self { is_kept, doubts: BTreeMap::new(), ..*self }.is_named(index)
    }

    /// Says what the module at `index` might do to the day.
    pub fn explain(&self, index: usize) -> Option<String> {
        let (Doubt::Reaching(what) | Doubt::Unknown(what)) = self.doubts.get(&index)?;
        let path = &self.outline.modules[index].path;
        let file = shown(path.strip_prefix(self.outline.root().path.parent()?).unwrap_or(path));
        Some(format!("{file} has {what}, which could change the answers of day {}", self.day))
    }
}

/// Whether the module is about days, and about none that the build is for.
fn is_other_day(outline: &Outline, index: usize, focus: &Focus) -> bool {
    let family = &outline.modules[index..outline.modules[index].end];
    let has_days = family.iter().any(|module| module.is_of_other_year || !module.days().is_empty());
    let days: BTreeSet<_> =
        family.iter().filter(|module| !module.is_of_other_year).flat_map(Module::days).collect();
    let is_later = days.last().is_some_and(|last| *last > focus.day);
    has_days && !(days.contains(&focus.day) || (focus.keeps_later_days && is_later))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{day, folder_with};

    fn left_out(files: &[(&str, &str)], wanted: u8, keeps_later_days: bool) -> Vec<u8> {
        let folder = folder_with(files);
        let outline = Outline::read(&folder.path().join("lib.rs"));
        let mut analysis = Analysis::default();
        analysis.update(&outline).unwrap();
        let focus = Focus { day: day(wanted), keeps_later_days, excused: BTreeSet::new() };
        let selection = Selection::new(&outline, &analysis, &focus);
        selection.iter().flat_map(Selection::days_left_out).map(Day::number).collect()
    }

    #[test]
    fn references_are_followed_through_helpers_and_days() {
        let files = [
            ("lib.rs", "mod day1; mod day2; pub mod day3; mod day4; mod day5; mod day6; mod grid;"),
            ("day1.rs", "use crate::day2::a; // day3\n #[aoc(day1, part1)] fn f() {}"),
            ("day2.rs", "mod inner; #[aoc(day2, part1)] fn f() {}"),
            ("day2/inner.rs", "use crate::day4;"),
            ("day3.rs", "#[aoc(day3, part1)] fn f() { ((( \""),
            ("day4.rs", "#[aoc(day4, part1)] fn f() {}"),
            ("grid.rs", "const TEXT: &str = include_str!(\"../src/Day6.rs\");"),
        ];
        assert_eq!(left_out(&files, 1, false), [3, 5]);
        assert_eq!(left_out(&files, 4, true), [1, 2, 3]);
        assert_eq!(left_out(&files, 9, false), [0; 0]);
    }

    #[test]
    fn a_day_stays_for_its_own_file_and_not_for_one_that_it_shares() {
        let solver = |day: u8, rest: &str| format!("#[aoc(day{day}, part1)] fn f() {{}} {rest}");
        let files = [
            ("lib.rs", "mod day1; mod day2; mod day3; mod day4;"),
            ("day1.rs", &solver(1, "#[path = \"util.rs\"] mod util;")),
            ("day2.rs", &solver(2, "#[path = \"util.rs\"] mod util;")),
            ("day3.rs", &solver(3, "#[path = \"sub/../day4.rs\"] mod other; use other::*;")),
            ("day4.rs", &solver(4, "")),
            ("util.rs", "pub const A: u8 = 1;"),
            ("sub/file", ""),
        ];
        assert_eq!(left_out(&files, 1, false), [2, 3, 4]);
        assert_eq!(left_out(&files, 2, false), [1, 3, 4]);
        assert_eq!(left_out(&files, 3, false), [1, 2]);
    }

    #[test]
    fn days_are_known_by_their_solvers_wherever_they_are() {
        let files = [
            ("lib.rs", "mod days; #[macro_use] mod day4; #[path = \"days/parser.rs\"] mod day5;"),
            ("days/mod.rs", "mod calories; mod rucksack; mod parser;"),
            ("days/calories.rs", "#[aoc(day1, part1)] fn f() {}"),
            ("days/rucksack.rs", "#[aoc(day3, part1)] fn f() {}"),
            ("days/parser.rs", "#[aoc_generator(day1)] fn f() {}"),
        ];
        assert_eq!(left_out(&files, 1, false), [3]);
    }
}
