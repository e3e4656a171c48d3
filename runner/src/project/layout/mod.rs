//! Where a repository keeps each day's source, input and examples: as `aoc.toml` says, and as far
//! as that is silent, as its files show.

mod candidates;
mod detect;
mod listing;
mod mentions;
mod pattern;
pub mod settings;
pub mod template;
pub mod written;

pub use candidates::years_in;
pub use pattern::{Captures, Pattern};

use crate::failure::{Exit, Result};
use crate::puzzle::{Day, Part, Puzzle, Year};
use detect::{Coverage, DayKey};
use listing::ListedFile;
use mentions::Mention;
use settings::Settings;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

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
    pub input: Option<Pattern>,
    pub examples: Option<Pattern>,
    sources: BTreeMap<DayKey, Vec<DaySource>>,
    /// The inputs that were found, also those that lie otherwise than most.
    inputs: BTreeMap<DayKey, PathBuf>,
    mentioned_pattern: std::sync::OnceLock<Option<Pattern>>,
}

impl Layout {
    /// For a project on macros, where nothing is detected.
    pub fn stated(root: &Path, settings: Option<Settings>) -> Self {
        let stated = settings.as_ref();
        Self {
            root: root.to_owned(),
            year: stated.and_then(Settings::year),
            input: stated.and_then(Settings::input).cloned(),
            examples: stated.and_then(Settings::examples).cloned(),
            settings,
            ..Self::default()
        }
    }

    /// `None` if no file is named for a day, and the settings name none either.
    pub fn detect(root: &Path, settings: Option<Settings>) -> Result<Option<Self>> {
        let files = listing::list(root);
        let mut layout = Self::stated(root, settings);
        let stated = layout.settings.clone().unwrap_or_default();
        let uses = |path: &str, module: &str| mentions::uses_module(&root.join(path), module);
        let detected = || detect::days(&files, uses);
        let days = stated.days().map_or_else(detected, |it| Ok(Some(it.clone())));
        let Some(days) = days.map_err(ambiguous)? else { return Ok(None) };
        let usual = Coverage::of(days.clone(), &files);
        let strays = detect::strays(&files, &usual);
        for (key, found) in [usual].into_iter().chain(strays).flat_map(|it| it.files) {
            layout.sources.entry(key).or_insert_with(|| one_for_each_part(root, found));
        }
        for (year, day, pattern) in stated.own_sources() {
            let year = year.or(layout.years().pop_last()).filter(|_| days.has_year());
            let fits = |it: &Captures| it.day.is_none_or(|own| own == day);
            let found =
                files.iter().filter_map(|it| Some((it, pattern.captures(&it.path).filter(fits)?)));
            layout.sources.insert((year, day), one_for_each_part(root, found.collect()));
        }
        layout.days = Some(days);
        if layout.input.is_none() {
            layout.find_inputs(&files);
        }
        layout.follow_template();
        layout.examples = layout.examples.or_else(|| detect::examples(&files));
        Ok(Some(layout))
    }

    fn follow_template(&mut self) {
        let day =
            self.first_source().filter(|_| self.days.as_ref().is_some_and(|it| !it.has_year()));
        let Some(data) = day.and_then(|it| template::data_folder(self.package_of(it)?, it)) else {
            return;
        };
        let pattern = |rest: &str| format!("{}/{rest}", self.name_of(&data)).parse().ok();
        let (input, examples) = (pattern("inputs/{day:02}.txt"), pattern("examples/{day:02}*.txt"));
        self.input = self.input.take().or(input);
        self.examples = self.examples.take().or(examples);
    }

    fn find_inputs(&mut self, files: &[ListedFile]) {
        let ranked = detect::inputs(files, self.years().len() > 1);
        self.input = ranked.first().map(|it| it.pattern.clone()).filter(Pattern::is_exact);
        for (key, found) in ranked.iter().flat_map(|it| &it.files) {
            self.inputs.entry(*key).or_insert_with(|| self.root.join(&found[0].0.path));
        }
    }

    /// Those that the days' paths name.
    pub fn years(&self) -> BTreeSet<Year> {
        self.sources.keys().filter_map(|key| key.0).collect()
    }

    /// Those that the inputs' paths name.
    pub fn years_of_inputs(&self) -> BTreeSet<Year> {
        self.inputs.keys().filter_map(|key| key.0).collect()
    }

    fn find<'a, T>(&self, map: &'a BTreeMap<DayKey, T>, puzzle: Puzzle) -> Option<&'a T> {
        let yearless = || map.get(&(None, puzzle.day)).filter(|_| self.year == Some(puzzle.year));
        map.get(&(Some(puzzle.year), puzzle.day)).or_else(yearless)
    }

    /// Empty for a day that has no file.
    pub fn sources(&self, puzzle: Puzzle) -> &[DaySource] {
        self.find(&self.sources, puzzle).map_or(&[], Vec::as_slice)
    }

    /// Every day that has a file, in order.
    pub fn puzzles(&self) -> Vec<Puzzle> {
        let keys = self.sources.iter().filter(|(_, files)| !files.is_empty()).map(|it| it.0);
        keys.filter_map(|&(year, day)| Some(Puzzle { year: year.or(self.year)?, day })).collect()
    }

    pub fn first_source(&self) -> Option<&Path> {
        self.sources.values().flatten().next().map(|it| it.path.as_path())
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
        self.puzzles().iter().filter(|it| it.year == year).map(|it| it.day).collect()
    }

    /// The days whose source is `path`, or is in the same day's folder as it.
    pub fn days_around(&self, path: &Path) -> Vec<DayKey> {
        let below = |folder: &Path| {
            let is_below = |files: &[DaySource]| files.iter().any(|it| it.path.starts_with(folder));
            Vec::from_iter(self.sources.iter().filter(|it| is_below(it.1)).map(|it| *it.0))
        };
        let folders = path.ancestors().take_while(|it| *it != self.root);
        folders.map(below).find(|days| !days.is_empty()).unwrap_or_default()
    }

    pub fn settings_for(&self, puzzle: Puzzle) -> Settings {
        self.settings.as_ref().map(|it| it.for_puzzle(puzzle)).unwrap_or_default()
    }

    fn serves(&self, pattern: &Pattern, year: Year) -> bool {
        pattern.has_year() || self.year == Some(year) || !pattern.has_day()
    }

    /// Where the input is, or would go. `None` if the project has no place of its own for it.
    pub fn input(&self, puzzle: Puzzle) -> Option<PathBuf> {
        let fill = |pattern: &Pattern| {
            let path = self.root.join(pattern.fill(puzzle, &Captures::default()));
            self.serves(pattern, puzzle.year).then_some(path)
        };
        if let Some(stated) = self.settings_for(puzzle).input() {
            return fill(stated);
        }
        let usual = self.input.as_ref().and_then(fill);
        let found = self.find(&self.inputs, puzzle).cloned();
        // What the source names comes before a place that only Sleigh has used.
        let is_ours =
            |path: &PathBuf| path.starts_with(self.root.join(format!("input/{}", puzzle.year)));
        (found.clone().filter(|path| !is_ours(path)))
            .or_else(|| self.mentioned_input(puzzle, usual.as_deref()))
            .or(found)
            .or(usual)
            .or_else(|| fill(&self.mentioned_pattern()?))
    }

    /// Where no input is there to show a pattern, that of the one which the last day names.
    fn mentioned_pattern(&self) -> Option<Pattern> {
        let find = || {
            let last = self.puzzles().pop()?;
            let name = self.name_of(&self.mentioned_input(last, None)?);
            let pattern =
                Pattern::around(&name, last.day, self.days.as_ref()?.to_string().contains(":02"));
            pattern.filter(|_| self.sources(last)[0].captures.wildcard.is_empty())
        };
        self.mentioned_pattern.get_or_init(find).clone()
    }

    /// The one input that the day's source names. A file that is there wins, then the `usual` one.
    fn mentioned_input(&self, puzzle: Puzzle, usual: Option<&Path>) -> Option<PathBuf> {
        let source = &self.sources(puzzle).first()?.path;
        let mentions = self.mentions(puzzle, source);
        let folders = self.folders_to_run_in(source);
        let places = mentions.iter().filter(|it| it.could_be_input());
        let places = places.flat_map(|it| folders.iter().map(|folder| it.path(folder)));
        let places: Vec<_> = places.filter(|it| it.starts_with(&self.root)).collect();
        // A file that several days would share cannot be known to hold this day's input.
        let is_own =
            |path: &&PathBuf| Pattern::around(&self.name_of(path), puzzle.day, false).is_some();
        let own = || places.iter().filter(is_own);
        let in_a_folder = |path: &&PathBuf| path.parent().is_some_and(Path::is_dir);
        (own().find(|path| path.is_file()))
            .or_else(|| own().find(|path| Some(path.as_path()) == usual))
            .or_else(|| own().find(in_a_folder))
            .or_else(|| own().next())
            .cloned()
    }

    /// The data files that `source` names, or else those that its package's shared code does.
    pub fn mentions(&self, puzzle: Puzzle, source: &Path) -> Vec<Mention> {
        let package = self.package_of(source).unwrap_or(&self.root);
        let own = mentions::mentions(source, package, puzzle, false);
        if !own.is_empty() {
            return own;
        }
        let is_shared = self.days_around(package).len() != 1;
        let shared = ["src/lib.rs", "src/main.rs"].map(|name| package.join(name));
        shared.iter().flat_map(|it| mentions::mentions(it, package, puzzle, is_shared)).collect()
    }

    /// The folder of the package that `source` is in.
    pub fn package_of<'a>(&self, source: &'a Path) -> Option<&'a Path> {
        source.ancestors().skip(1).find(|folder| folder.join("Cargo.toml").is_file())
    }

    /// Where a player may stand to run `source`, the likeliest first.
    pub fn folders_to_run_in(&self, source: &Path) -> Vec<PathBuf> {
        let package = self.package_of(source).unwrap_or(&self.root);
        let above = package.ancestors().take_while(|it| it.starts_with(&self.root));
        above.chain(source.parent()).map(Path::to_owned).collect()
    }

    /// The player's own example files. Empty ones are left out, as scaffolds make them.
    pub fn examples(&self, puzzle: Puzzle) -> Vec<PathBuf> {
        let settings = self.settings_for(puzzle);
        let pattern = settings.examples().or(self.examples.as_ref());
        let Some(pattern) = pattern.filter(|it| self.serves(it, puzzle.year)) else {
            return Vec::new();
        };
        // The folder is read now, as a file may have been added since the detection.
        let open = Captures { part: "*".into(), wildcard: "*".into(), ..Captures::default() };
        let filled = pattern.fill(puzzle, &open);
        let folder =
            filled.split('*').next().and_then(|it| it.rsplit_once('/')).map_or("", |it| it.0);
        let is_own = |file: &ListedFile| {
            let path = format!("{folder}/{}", file.path);
            let found = pattern.captures(path.trim_start_matches('/')).filter(|_| file.size > 0);
            found.is_some_and(|it| {
                it.day.is_none_or(|day| day == puzzle.day)
                    && it.year.is_none_or(|it| it == puzzle.year)
            })
        };
        let (folder, input) = (self.root.join(folder), self.input(puzzle));
        let paths =
            listing::list(&folder).into_iter().filter(is_own).map(|it| folder.join(it.path));
        let mut paths: Vec<_> = paths.filter(|path| Some(path) != input.as_ref()).collect();
        paths.sort_by_key(|path| path.with_extension(""));
        paths
    }
}

/// Of the files that fit one day, that for the whole day or one for each part. The plainest name
/// wins, and beside a file for part 2, the one without a part is part 1's.
fn one_for_each_part(root: &Path, mut found: Vec<(&ListedFile, Captures)>) -> Vec<DaySource> {
    found.sort_by_key(|(_, it)| it.wildcard.len());
    let of = |part: Option<Part>| found.iter().find(|(_, it)| it.part() == part);
    let chosen = match (of(None), of(Some(Part::One)), of(Some(Part::Two))) {
        (Some(whole), None, None) => vec![(whole, None)],
        (whole, one, two) => {
            let parts = [one.or(whole), two].into_iter().zip(Part::BOTH.map(Some));
            parts.filter_map(|(file, part)| Some((file?, part))).collect()
        }
    };
    let source = |((file, captures), part): (&(&ListedFile, Captures), _)| DaySource {
        path: root.join(&file.path).components().collect(),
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
