//! Which file is a day's input: the one that `aoc.toml` names; or else the one that the day's code
//! spells out; or else one whose name says so. No file's size counts.

use super::mentions::{Kind, Mention, mentions};
use super::names::{self, Fit};
use super::{Captures, Layout, Pattern, candidates, template, years_in};
use crate::os::path::shown;
use crate::project::macros::relative;
use crate::puzzle::{Day, Puzzle, Year};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// A file that a day's code would open.
struct Spelled {
    path: PathBuf,
    kind: Kind,
    fit: Fit,
}

impl Layout {
    /// Where the input is, or would go. `None` if the project has no place of its own for it.
    pub fn input(&self, puzzle: Puzzle) -> Option<PathBuf> {
        if let Some(stated) = self.settings_for(puzzle).input() {
            return self.fill(stated, puzzle);
        }
        self.days.as_ref()?;
        let spelled = self.spelled(puzzle);
        let usual = |year| self.fill(&self.usual_input(year)?, puzzle);
        let place = (self.shown_input(puzzle, &spelled))
            .or_else(|| usual(puzzle.year))
            .or_else(|| spelled.first().map(|spelled| spelled.path.clone()))
            .or_else(|| self.years().into_iter().rev().find_map(usual))?;
        // What Sleigh has stored in its own folder is not downloaded again.
        let stored = self.root.join(stored_name(puzzle));
        (has_content(&place) || !has_content(&stored)).then_some(place)
    }

    /// The other files in which the day's code looks for its input, such as part 2's own.
    pub fn input_copies(&self, puzzle: Puzzle) -> Vec<PathBuf> {
        let input = self.input(puzzle);
        let mut spelled = self.spelled(puzzle);
        if input.is_some() && spelled.iter().all(|copy| Some(&copy.path) != input.as_ref()) {
            return Vec::new();
        }
        spelled.retain(|copy| Some(&copy.path) != input.as_ref());
        spelled.into_iter().map(|copy| copy.path).collect()
    }

    /// That of most days' inputs.
    pub fn input_pattern(&self) -> Option<Pattern> {
        let stated = self.settings.as_ref().and_then(|settings| settings.input()).cloned();
        stated.or_else(|| self.usual_input(self.years().pop_last().or(self.year)?))
    }

    /// The pattern of a file that has the day's number, and that nothing shows to be its input.
    pub fn unclaimed_input(&self, puzzle: Puzzle) -> Option<Pattern> {
        let names = self.data_files(puzzle).filter(|(_, fit)| *fit == Fit::Plain);
        names.map(|(name, _)| name).find_map(|name| Pattern::around(name, puzzle.day, false))
    }

    /// The years that the paths of inputs name.
    pub fn years_of_inputs(&self) -> BTreeSet<Year> {
        let inputs = self.data.iter().filter(|name| name.contains("input"));
        inputs.flat_map(|name| years_in(name)).collect()
    }

    fn fill(&self, pattern: &Pattern, puzzle: Puzzle) -> Option<PathBuf> {
        let path = self.root.join(pattern.fill(puzzle, &Captures::default()));
        self.serves(pattern, puzzle.year).then_some(path)
    }

    /// The input as far as this day alone shows it. A format string is the last to be believed.
    fn shown_input(&self, puzzle: Puzzle, spelled: &[Spelled]) -> Option<PathBuf> {
        let present = spelled.iter().find(|spelled| has_content(&spelled.path));
        let certain = || spelled.iter().find(|spelled| spelled.kind != Kind::Format);
        let named = || {
            let named = self.data_files(puzzle).filter(|(_, fit)| *fit == Fit::SaysInput);
            let names = named.map(|(name, _)| name).filter(|name| **name != stored_name(puzzle));
            let paths = names.map(|name| self.root.join(name));
            paths.min_by_key(|path| (!has_content(path), path.as_os_str().len()))
        };
        present.or_else(certain).map(|spelled| spelled.path.clone()).or_else(named)
    }

    /// The files that are there and could be the day's input.
    fn data_files(&self, puzzle: Puzzle) -> impl Iterator<Item = (&String, Fit)> {
        let source = self.source_name(puzzle);
        let all = self.data.iter().map(move |name| (name, self.fit(name, &source, puzzle)));
        all.filter(|(_, fit)| *fit != Fit::Foreign)
    }

    /// The path of the day's source, or the one that it would have.
    fn source_name(&self, puzzle: Puzzle) -> String {
        let planned = || Some(self.days.as_ref()?.fill(puzzle, &Captures::default()));
        let own = self.sources(puzzle).first().map(|source| self.name_of(&source.path));
        own.or_else(planned).unwrap_or_default()
    }

    fn fit(&self, name: &str, source: &str, puzzle: Puzzle) -> Fit {
        let fit = names::fit(name, source, puzzle);
        // Several years must not share a file.
        let is_of_year = || self.year == Some(puzzle.year) || years_in(name).next().is_some();
        let is_input = fit != Fit::Foreign && is_of_year() && {
            let own = names::beside(name, source).0;
            !names::is_example(own) && !names::is_answer(own)
        };
        if is_input { fit } else { Fit::Foreign }
    }

    /// The input as the code of each of the day's files spells it.
    fn spelled(&self, puzzle: Puzzle) -> Vec<Spelled> {
        let mut all: Vec<Spelled> = Vec::new();
        for source in self.sources(puzzle) {
            let package = self.package_of(&source.path).unwrap_or(&self.root);
            if let Some(data) = template::data_folder(package, &source.path) {
                let path = data.join("inputs").join(format!("{:02}.txt", puzzle.day.number()));
                return vec![Spelled { path, kind: Kind::Format, fit: Fit::SaysInput }];
            }
            let mentions = self.mentions(puzzle, &source.path);
            let resolve = |mention| self.resolve(mention, puzzle, &source.path);
            for spelled in likeliest(mentions.iter().filter_map(resolve).collect()) {
                if all.iter().all(|known| known.path != spelled.path) {
                    all.push(spelled);
                }
            }
        }
        all
    }

    /// Where `mention` leads, if that is a file of this day alone.
    fn resolve(&self, mention: &Mention, puzzle: Puzzle, source: &Path) -> Option<Spelled> {
        let source_name = self.name_of(source);
        let at = |path: PathBuf| {
            let fit = self.fit(&shown(&relative(&path, &self.root)), &source_name, puzzle);
            (fit != Fit::Foreign).then_some(Spelled { path, kind: mention.kind, fit })
        };
        let folders = self.folders_to_run_in(source);
        let places = || folders.iter().filter_map(|folder| at(mention.path(folder)));
        let by_its_end = || {
            let ends = self.data.iter().filter(|name| Path::new(name).ends_with(&mention.written));
            let is_credible = |found: &Spelled| {
                found.fit > Fit::Qualified || self.name_of(&found.path).contains("input")
            };
            let found = ends.filter_map(|name| at(self.root.join(name))).filter(is_credible);
            found.max_by_key(|found| found.fit)
        };
        let top = self.root.ancestors().find(|folder| folder.join(".git").exists());
        let writable = || {
            let is_inside = |place: &Spelled| place.path.starts_with(top.unwrap_or(&self.root));
            let has_folder = |place: &Spelled| place.path.parent().is_some_and(Path::is_dir);
            places().filter(is_inside).min_by_key(|place| !has_folder(place))
        };
        let present = places().find(|place| place.path.is_file());
        match mention.kind {
            Kind::Whole => present.or_else(writable),
            // The argument of `{}.txt` may be anything.
            Kind::Format => present.or_else(|| {
                writable()
                    .filter(|place| place.fit == Fit::SaysInput || mention.written.contains("day"))
            }),
            Kind::Argument if self.day_folder(source, puzzle.day).is_some() => {
                present.or_else(by_its_end).or_else(writable)
            }
            Kind::Argument | Kind::Fragment => present.or_else(by_its_end),
        }
    }

    /// The pattern of the inputs of `year`, after its latest day that shows one.
    fn usual_input(&self, year: Year) -> Option<Pattern> {
        let find = || {
            let days = self.days.as_ref()?.to_string();
            let puzzles = Day::LAST.and_earlier().rev().map(|day| Puzzle { year, day });
            let name_of = |puzzle: Puzzle, path: PathBuf| {
                // A title or a part in the name of a day's folder is that day's own.
                let source = self.sources(puzzle).first();
                let titled = source.filter(|source| !source.captures.wildcard.is_empty());
                let folder = titled.and_then(|source| self.day_folder(&source.path, puzzle.day));
                let is_model = folder.is_none_or(|folder| !path.starts_with(folder));
                is_model.then(|| self.name_of(&path))
            };
            let shown = |puzzle| name_of(puzzle, self.shown_input(puzzle, &self.spelled(puzzle))?);
            let by_format = |puzzle| name_of(puzzle, self.spelled(puzzle).pop()?.path);
            let (day, name) = (puzzles.clone().find_map(|p| Some((p.day, shown(p)?))))
                .or_else(|| puzzles.clone().find_map(|p| Some((p.day, by_format(p)?))))?;
            // From day 10 on, only an earlier day shows whether numbers are padded.
            let earliest = puzzles.rev().find_map(|p| shown(p).or_else(|| by_format(p)));
            candidates::around(&name, day).max_by_key(|pattern| {
                let fits_earliest = earliest.as_ref().and_then(|name| pattern.captures(name));
                let is_padded_alike = pattern.to_string().contains(":02") == days.contains(":02");
                (fits_earliest.is_some(), is_padded_alike)
            })
        };
        let mut known = self.usual_inputs.lock().ok()?;
        let of_template = || {
            template::fresh_data_folder(&self.root)?;
            "data/inputs/{day:02}.txt".parse().ok()
        };
        known.entry(year).or_insert_with(|| find().or_else(of_template)).clone()
    }

    /// The data files that `source` names; or else those that the other code in the day's folder
    /// names; or else those that the code which all days share names for this one.
    pub fn mentions(&self, puzzle: Puzzle, source: &Path) -> Vec<Mention> {
        let package = self.package_of(source).unwrap_or(&self.root);
        let mut own = mentions(source, package);
        if let Some(folder) = self.day_folder(source, puzzle.day).filter(|_| own.is_empty()) {
            let is_a_part = |path: &PathBuf| self.sources(puzzle).iter().any(|s| s.path == *path);
            let files = self.code.iter().map(|name| self.root.join(name));
            let near = files.filter(|path| path.starts_with(folder) && !is_a_part(path));
            own.extend(near.flat_map(|path| mentions(&path, package)));
        }
        let shared = || {
            let is_usable = |home: &Path| home == package || self.days_below(home).is_empty();
            let usable = self.shared_mentions().iter().filter(move |(home, _)| is_usable(home));
            usable.map(|(_, mention)| mention)
        };
        let completed = |mention: &Mention| {
            let is_name = mention.kind == Kind::Argument;
            let whole = is_name.then(|| shared().find_map(|dir| dir.around(&mention.written)));
            whole.flatten().or_else(|| mention.for_puzzle(puzzle))
        };
        if own.is_empty() {
            let is_alone = self.days_below(package).len() == 1;
            let filled = shared().filter_map(completed);
            return filled.filter(|m| is_alone || names::has_day(&m.written, puzzle.day)).collect();
        }
        own.iter().filter_map(completed).collect()
    }

    /// Those in the code that is no day's, each with its package. Other programs are left out.
    fn shared_mentions(&self) -> &[(PathBuf, Mention)] {
        self.shared_mentions.get_or_init(|| {
            let is_shared = |name: &&String| {
                (!name.contains("/bin/") || name.ends_with("/bin/main.rs"))
                    && candidates::with_placeholders(name).is_empty()
            };
            let mut all = Vec::new();
            for path in self.code.iter().filter(is_shared).map(|name| self.root.join(name)) {
                let Some(package) = self.package_of(&path) else { continue };
                all.extend(mentions(&path, package).into_iter().map(|m| (package.to_owned(), m)));
            }
            all
        })
    }

    /// The folder around `source` that is named for its day.
    fn day_folder<'a>(&self, source: &'a Path, day: Day) -> Option<&'a Path> {
        let mut folders = source.ancestors().skip(1).take_while(|folder| *folder != self.root);
        folders.find(|folder| {
            names::has_day(&folder.file_name().unwrap_or_default().to_string_lossy(), day)
        })
    }
}

/// Of the files that one source opens, the input and its copy for the other part. Among several
/// that have no plain name, none is taken.
fn likeliest(mut all: Vec<Spelled>) -> Vec<Spelled> {
    all.sort_by_key(|spelled| (std::cmp::Reverse(spelled.fit), !has_content(&spelled.path)));
    let Some(best) = all.first() else { return all };
    let without_part = |spelled: &Spelled| shown(&spelled.path).replace('2', "1");
    let (name, fit) = (without_part(best), best.fit);
    let (twins, others): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|spelled| without_part(spelled) == name);
    if fit == Fit::Qualified && !others.is_empty() { Vec::new() } else { twins }
}

/// Where Sleigh keeps an input that has no other place.
fn stored_name(Puzzle { year, day }: Puzzle) -> String {
    format!("input/{year}/day{day}.txt")
}

/// Scaffolds leave an empty file where the input is to go.
fn has_content(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0)
}
