//! The day that a new one is made after, and where each of its files has its counterpart.

use super::NewDay;
use super::numbers::Renumbering;
use crate::failure::Result;
use crate::project::layout::{Captures, Pattern};
use crate::project::library::{self, Library};
use crate::project::{locate, macros};
use crate::puzzle::{Day, Part, Puzzle, Year};
use crate::source::{Module, Outline};
use cargo_metadata::{Metadata, Package, Target};
use std::cmp::Reverse;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Model {
    pub numbers: Renumbering,
    /// Its files that make it a day, each with the one part that it may be for.
    pub sources: Vec<(PathBuf, Option<Part>)>,
    pub package: Package,
    pub members: Vec<Package>,
    pub workspace_root: PathBuf,
    /// Paths are renumbered below this folder.
    pub root: PathBuf,
    /// The same as `root`, unless the new year needs a folder of its own.
    pub new_root: PathBuf,
    /// It has no other day beside it in its year.
    pub is_only_day: bool,
    /// The new package joins the workspace, even if the model's package is that workspace's root.
    pub is_joining: bool,
}

/// Sorts the best model for `new` last: the nearest day before it, in its year if there is one.
fn nearness(other: Puzzle, new: Puzzle) -> impl Ord {
    let day = i32::from(other.day.number());
    let is_later = other.year == new.year && other.day > new.day;
    // Only a day below 10 shows whether numbers are padded, and day 25 has one part.
    let is_telling = other.day != Day::LAST && (day < 10 || new.day.number() >= 10);
    (other.year == new.year, other.year, is_telling, !is_later, if is_later { -day } else { day })
}

impl Model {
    /// For a package without a day, whose `root` is copied to `new_root`.
    pub fn new(
        metadata: &Metadata,
        package: &Package,
        numbers: Renumbering,
        roots: [&Path; 2],
    ) -> Self {
        let mut model = Self {
            numbers,
            sources: Vec::new(),
            package: package.clone(),
            members: metadata.packages.clone(),
            workspace_root: metadata.workspace_root.clone().into(),
            root: roots[0].to_owned(),
            new_root: roots[1].to_owned(),
            is_only_day: false,
            is_joining: false,
        };
        // `aoc23` and `aoc_2023` may look like a day or a year.
        let stays = model.moved(model.package_root()) == model.package_root();
        let own = crate_targets(package)
            .filter(|target| stays && !target.is_bin())
            .map(|target| &target.name);
        let dependencies = package
            .dependencies
            .iter()
            .map(|dependency| dependency.rename.as_ref().unwrap_or(&dependency.name));
        own.chain(dependencies).for_each(|name| model.numbers.rename(name, name));
        model
    }

    /// In a project with a layout of its own, whose days lie as `pattern` says.
    pub fn in_layout(new: &NewDay, pattern: &Pattern) -> Result<Option<Self>> {
        let layout = &new.project.layout;
        let is_usual = |puzzle: &Puzzle| {
            *puzzle != new.puzzle
                && pattern.captures(&layout.name_of(&layout.sources(*puzzle)[0].path)).is_some()
        };
        // Where most days have a file for each part, a day that lacks part 2 is no model.
        let all = layout.puzzles();
        let in_parts = all.iter().filter(|&&puzzle| layout.sources(puzzle).len() > 1).count();
        let has_parts = 2 * in_parts >= all.len();
        let rank = |puzzle: &Puzzle| {
            (
                puzzle.year == new.puzzle.year,
                puzzle.year,
                (layout.sources(*puzzle).len() > 1) == has_parts,
                nearness(*puzzle, new.puzzle),
            )
        };
        let Some(nearest) = all.into_iter().filter(is_usual).max_by_key(rank) else {
            return Ok(None);
        };
        let sources = layout.sources(nearest).iter().take(if new.is_finale { 1 } else { 2 });
        let mut numbers = Renumbering::new(nearest, new.puzzle);
        for source in sources.clone() {
            // A title is the model's own, but a wildcard may also tell the part.
            let wildcard =
                source.part.map(|_| source.captures.wildcard.clone()).unwrap_or_default();
            let path = pattern.fill(new.puzzle, &Captures { wildcard, ..source.captures.clone() });
            numbers.learn(layout.name_of(&source.path).as_ref(), path.as_ref());
        }
        let has_place = pattern.has_year() || nearest.year == new.puzzle.year;
        let new_root = if has_place {
            layout.root.clone()
        } else {
            locate::year_folder(new.project.top(), new.puzzle.year)
        };
        let (metadata, package) = (new.package_of)(&layout.sources(nearest)[0].path)?;
        let others = layout.days_of(nearest.year).into_iter().filter(|&day| day != new.puzzle.day);
        Ok(Some(Self {
            sources: sources.map(|source| (source.path.clone(), source.part)).collect(),
            is_only_day: others.count() <= 1,
            ..Self::new(&metadata, &package, numbers, [&layout.root, &new_root])
        }))
    }

    /// In a project on the macros. The first day of a year follows the year before.
    pub fn on_macros(new: &NewDay, library: &Library) -> Option<Self> {
        let years = library::years(&library.metadata);
        let others = years
            .iter()
            .rev()
            .map(|&(_, package)| package)
            .filter(|package| package.id != library.package.id);
        std::iter::once(&library.package)
            .chain(others)
            .find_map(|package| Self::in_package(new.puzzle, library, package))
    }

    fn in_package(puzzle: Puzzle, library: &Library, package: &Package) -> Option<Self> {
        let outline = Outline::read(library::crate_root(package));
        let root = package.manifest_path.parent()?.as_std_path();
        let year_of =
            |module: &Module| module.facts.years().next().or(outline.year()).unwrap_or(puzzle.year);
        let days = outline
            .modules
            .iter()
            .filter(|module| module.facts.days.len() <= 1 && module.path.exists());
        let days = days.filter_map(|module| {
            Some((Puzzle { year: year_of(module), day: module.named_day()? }, module))
        });
        let days: Vec<_> = days.filter(|&(other, _)| other != puzzle).collect();
        let rank = |&&(other, module): &&(Puzzle, &Module)| {
            (
                other.year == puzzle.year,
                Reverse(module.facts.solvers.is_empty()),
                nearness(other, puzzle),
            )
        };
        let &(nearest, module) = days.iter().max_by_key(rank)?;
        let mut numbers = Renumbering::new(nearest, puzzle);
        let path = module.path.strip_prefix(root).ok()?;
        numbers.learn(path, &numbers.path(path));
        let model = Self {
            sources: vec![(module.path.clone(), None)],
            is_only_day: days.len() == 1,
            is_joining: true,
            ..Self::new(&library.metadata, package, numbers, [root, library.root()])
        };
        // Another package's day needs the module around it to be in this one too.
        let (parent, line) = module.declared.as_ref()?;
        let has_parent = line.inside.as_os_str().is_empty()
            && model.moved(&outline.modules[*parent].path).exists();
        let has_place = model.moved(&module.path) != module.path;
        (has_place && (root == library.root() || has_parent)).then_some(model)
    }

    /// The counterpart of a file or a folder. One that the days share is its own.
    pub fn moved(&self, path: &Path) -> PathBuf {
        let below = path.strip_prefix(&self.root);
        below.map_or(path.to_owned(), |below| {
            self.new_root.join(self.numbers.path(below)).components().collect()
        })
    }

    pub fn package_root(&self) -> &Path {
        self.package.manifest_path.parent().map_or(&self.root, AsRef::as_ref)
    }

    /// Whether `path` is one of the model's sources, or lies in a folder that is named for it.
    pub fn owns(&self, path: &Path) -> bool {
        let day = self.numbers.from.day;
        let is_day = |name: &&std::ffi::OsStr| {
            name.to_string_lossy()
                .split(|c: char| !c.is_ascii_digit())
                .any(|digits| digits.parse() == Ok(day))
                || name.to_str().and_then(|name| Day::named(name.trim_end_matches(".rs")))
                    == Some(day)
        };
        let homes = self
            .sources
            .iter()
            .filter_map(|(source, _)| self.below_root(source).iter().find(is_day));
        let stem = |name: &std::ffi::OsStr| Path::new(name).with_extension("");
        homes.map(stem).any(|home| self.below_root(path).iter().any(|name| stem(name) == home))
    }

    /// Whether `path` is named for any day.
    pub fn is_a_day(&self, path: &Path) -> bool {
        self.below_root(path).iter().filter_map(|name| name.to_str()).any(|name| {
            let name = name.trim_end_matches(".rs");
            name.parse::<Day>().is_ok()
                || Day::starting(&format!("day{name}")).is_some()
                    && name.starts_with(char::is_numeric)
                || !self.numbers.mentions([name].into_iter()).days.is_empty()
        })
    }

    /// Whether `path` is named for another year than the model's.
    pub fn is_of_other_year(&self, path: &Path) -> bool {
        let years = self
            .numbers
            .mentions(self.below_root(path).iter().filter_map(|name| name.to_str()))
            .years;
        years.iter().any(|&year| year != self.numbers.from.year)
    }

    pub fn below_root<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.root).unwrap_or("".as_ref())
    }

    /// The members that depend on the model's package, if that is its own.
    pub fn dependents(&self) -> impl Iterator<Item = &Package> {
        let depends = |member: &&Package| {
            member.dependencies.iter().any(|dependency| *self.package.name == dependency.name)
        };
        let is_shared = |member: &&Package| !self.is_a_day(member.manifest_path.as_ref());
        self.members
            .iter()
            .filter(depends)
            .filter(is_shared)
            .filter(|_| self.owns(self.package_root()) && !self.numbers.is_new_year())
    }

    /// The crates that may list the days.
    pub fn shared_crates(&self) -> Vec<Outline> {
        let targets =
            std::iter::once(&self.package).chain(self.dependents()).flat_map(crate_targets);
        let roots =
            targets.map(|target| target.src_path.as_std_path()).filter(|root| !self.is_a_day(root));
        roots.map(Outline::read).collect()
    }
}

/// Whether a new `year` becomes modules of this crate, as the last one is, and no package.
pub fn keeps_years_in_modules(library: &Library, year: Year) -> bool {
    let has_our_macros =
        library.package.dependencies.iter().any(|dependency| dependency.name == macros::DERIVE);
    let model = Model::in_package(Puzzle { year, day: Day::FIRST }, library, &library.package);
    has_our_macros
        && model.is_some_and(|model| {
            let path = model.below_root(&model.sources[0].0).to_string_lossy();
            path.contains(&model.numbers.from.year.to_string())
        })
}

/// The package's library and programs.
pub fn crate_targets(package: &Package) -> impl Iterator<Item = &Target> {
    let is_extra = |target: &Target| {
        target.is_test() || target.is_bench() || target.is_example() || target.is_custom_build()
    };
    package.targets.iter().filter(move |target| !is_extra(target))
}
