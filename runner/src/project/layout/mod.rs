//! Where a repository keeps each day's source, input and examples: as `aoc.toml` says, and as far
//! as that is silent, as its files show.

mod candidates;
mod detect;
mod examples;
mod formats;
mod inputs;
mod listing;
mod mentions;
mod names;
mod pattern;
pub mod settings;
mod standpoint;
pub mod template;
#[cfg(test)]
mod tests;
pub mod written;

pub use candidates::years_in;
pub use pattern::{Captures, Pattern};
pub use standpoint::Standpoint;

use crate::failure::{Exit, Result};
use crate::puzzle::{Day, Part, Puzzle, Year};
use detect::{Coverage, DayKey};
use mentions::Mention;
use settings::Settings;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

/// A file that holds a day, or one part of it.
#[derive(Clone)]
pub struct DaySource {
    pub path: PathBuf,
    pub part: Option<Part>,
    pub captures: Captures,
}

#[derive(Default)]
pub struct Layout {
    /// What the patterns start from.
    pub root: PathBuf,
    /// `None` without `aoc.toml`.
    pub settings: Option<Settings>,
    /// The year that patterns without `{year}` are for.
    pub year: Option<Year>,
    /// `None` in a project on macros, whose days the compiler lists.
    pub days: Option<Pattern>,
    pub examples: Option<Pattern>,
    sources: BTreeMap<DayKey, Vec<DaySource>>,
    /// The paths of all sources but tests and build scripts, and of all data files.
    code: Vec<String>,
    data: Vec<String>,
    usual_inputs: Mutex<BTreeMap<Year, Option<Pattern>>>,
    shared_mentions: OnceLock<Vec<(PathBuf, Mention)>>,
}

impl Layout {
    /// For a project on macros, where nothing is detected.
    pub fn stated(root: &Path, settings: Option<Settings>) -> Self {
        let stated = settings.as_ref();
        Self {
            root: root.to_owned(),
            year: stated.and_then(Settings::year),
            examples: stated.and_then(Settings::examples).cloned(),
            settings,
            ..Self::default()
        }
    }

    /// `None` if no file is named for a day, and the settings name none either.
    pub fn detect(standpoint: &Standpoint, settings: Option<Settings>) -> Result<Option<Self>> {
        let root = standpoint.root;
        let (files, data): (Vec<_>, _) =
            listing::list(root).into_iter().partition(|path| path.ends_with(".rs"));
        let code: Vec<_> = files.iter().filter(|path| could_solve(path)).cloned().collect();
        let mut layout = Self::stated(root, settings);
        let stated = layout.settings.clone().unwrap_or_default();
        let days = match stated.days() {
            Some(days) => Some(days.clone()),
            None => detect::days(&code, standpoint).map_err(ambiguous)?,
        };
        let is_fresh_template = template::fresh_data_folder(root).is_some();
        let of_template = || "src/bin/{day:02}.rs".parse().ok().filter(|_| is_fresh_template);
        let Some(days) = days.or_else(of_template) else { return Ok(None) };
        let usual = Coverage::of(days.clone(), &files);
        let strays = detect::strays(&code, &usual);
        for (key, found) in [usual].into_iter().chain(strays).flat_map(|days| days.files) {
            layout.sources.entry(key).or_insert_with(|| one_for_each_part(root, found));
        }
        for (year, day, pattern) in stated.own_sources() {
            let year = year.or(layout.years().pop_last()).filter(|_| days.has_year());
            let fits = |captures: &Captures| captures.day.is_none_or(|own| own == day);
            let found = files
                .iter()
                .filter_map(|path| Some((&**path, pattern.captures(path).filter(fits)?)));
            layout.sources.insert((year, day), one_for_each_part(root, found.collect()));
        }
        (layout.days, layout.code, layout.data) = (Some(days), code, data);
        layout.examples = layout.examples.take().or_else(|| layout.detect_examples());
        Ok(Some(layout))
    }

    /// Those that the days' paths name.
    pub fn years(&self) -> BTreeSet<Year> {
        self.sources.keys().filter_map(|key| key.0).collect()
    }

    /// Empty for a day that has no file.
    pub fn sources(&self, Puzzle { year, day }: Puzzle) -> &[DaySource] {
        let yearless = || self.sources.get(&(None, day)).filter(|_| self.year == Some(year));
        self.sources.get(&(Some(year), day)).or_else(yearless).map_or(&[], Vec::as_slice)
    }

    /// Every day that has a file, in order.
    pub fn puzzles(&self) -> Vec<Puzzle> {
        let keys = self.sources.iter().filter(|(_, files)| !files.is_empty()).map(|(key, _)| key);
        keys.filter_map(|&(year, day)| Some(Puzzle { year: year.or(self.year)?, day })).collect()
    }

    pub fn first_source(&self) -> Option<&Path> {
        self.sources.values().flatten().next().map(|source| source.path.as_path())
    }

    /// How users are shown `path`.
    pub fn name_of(&self, path: &Path) -> String {
        crate::os::path::shown(path.strip_prefix(&self.root).unwrap_or(path))
    }

    /// How `aoc.toml` names the table of `puzzle`.
    pub fn key_of(&self, Puzzle { year, day }: Puzzle) -> String {
        if self.years().len() > 1 { format!("{year}-{day}") } else { day.to_string() }
    }

    pub fn days_of(&self, year: Year) -> BTreeSet<Day> {
        self.puzzles()
            .iter()
            .filter(|puzzle| puzzle.year == year)
            .map(|puzzle| puzzle.day)
            .collect()
    }

    /// The days whose source is `path`, or is in the same day's folder as it.
    pub fn days_around(&self, path: &Path) -> Vec<DayKey> {
        let folders = path.ancestors().take_while(|folder| *folder != self.root);
        let mut days = folders.map(|folder| self.days_below(folder));
        days.find(|days| !days.is_empty()).unwrap_or_default()
    }

    fn days_below(&self, folder: &Path) -> Vec<DayKey> {
        let is_below = |files: &[DaySource]| files.iter().any(|file| file.path.starts_with(folder));
        self.sources.iter().filter(|(_, files)| is_below(files)).map(|(key, _)| *key).collect()
    }

    pub fn settings_for(&self, puzzle: Puzzle) -> Settings {
        self.settings.as_ref().map(|settings| settings.for_puzzle(puzzle)).unwrap_or_default()
    }

    fn serves(&self, pattern: &Pattern, year: Year) -> bool {
        pattern.has_year() || self.year == Some(year) || !pattern.has_day()
    }

    /// The folder of the package that `source` is in.
    pub fn package_of<'a>(&self, source: &'a Path) -> Option<&'a Path> {
        source.ancestors().skip(1).find(|folder| folder.join("Cargo.toml").is_file())
    }

    /// Where a player may stand to run `source`, the likeliest first.
    pub fn folders_to_run_in(&self, source: &Path) -> Vec<PathBuf> {
        let package = self.package_of(source).unwrap_or(&self.root);
        let above = package.ancestors().take_while(|folder| folder.starts_with(&self.root));
        above.chain(source.parent()).map(Path::to_owned).collect()
    }
}

fn could_solve(path: &str) -> bool {
    let mut folders = path.split('/').rev().skip(1);
    !folders.any(|name| ["tests", "benches"].contains(&name)) && !path.ends_with("build.rs")
}

/// Of the files that fit one day, that for the whole day or one for each part. The plainest name
/// wins, and beside a file for part 2, the one without a part is part 1's.
fn one_for_each_part(root: &Path, mut found: Vec<(&str, Captures)>) -> Vec<DaySource> {
    found.sort_by_key(|(_, captures)| captures.wildcard.len());
    let of = |part: Option<Part>| found.iter().find(|(_, captures)| captures.part() == part);
    let chosen = match (of(None), of(Some(Part::One)), of(Some(Part::Two))) {
        (Some(whole), None, None) => vec![(whole, None)],
        (whole, one, two) => {
            let parts = [one.or(whole), two].into_iter().zip(Part::BOTH.map(Some));
            parts.filter_map(|(file, part)| Some((file?, part))).collect()
        }
    };
    let source = |((path, captures), part): (&(&str, Captures), _)| DaySource {
        path: root.join(path).components().collect(),
        part,
        captures: captures.clone(),
    };
    chosen.into_iter().map(source).collect()
}

fn ambiguous([one, other]: [Pattern; 2]) -> crate::failure::Failure {
    Exit::Project.because(
        format!("the days could be {one} or {other}"),
        format!("choose one in aoc.toml, with the lines `version = 1` and `days = \"{one}\"`"),
    )
}
