//! One year of a project, whichever way its days are run.

use super::layout::{Layout, years_in};
use super::library::Library;
use super::locate::{self, only};
use crate::failure::{Exit, Result, join};
use crate::puzzle::{Day, Part, Puzzle, Year};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Project {
    pub name: String,
    /// `None` if nothing says which.
    pub year: Option<Year>,
    pub layout: Arc<Layout>,
    /// The package that calls `aoc_lib!`. Without one, the layout has the days.
    pub library: Option<Library>,
    pub target_folder: PathBuf,
    /// The day whose own folder the player stands in.
    pub standing: Option<Day>,
    root: PathBuf,
    workspace_root: PathBuf,
}

impl Project {
    pub fn on_macros(library: Library, mut layout: Layout) -> Self {
        let Library { metadata, package, year, .. } = &library;
        // Several years must not share the files of a pattern that names none.
        if layout.input_pattern().is_some() || layout.examples.is_some() {
            layout.year = layout.year.or(year.filter(|_| library.all_years().len() <= 1));
        }
        Self {
            name: package.name.to_string(),
            year: *year,
            layout: Arc::new(layout),
            target_folder: metadata.target_directory.clone().into(),
            standing: None,
            root: library.root().to_owned(),
            workspace_root: metadata.workspace_root.clone().into(),
            library: Some(library),
        }
    }

    /// `hinted` is the year that the surroundings suggest, and `here` where the player stands.
    pub fn plain(
        mut layout: Layout,
        asked: Option<Year>,
        hinted: Option<Year>,
        here: &Path,
        target_folder: PathBuf,
    ) -> Self {
        let around = layout.days_around(here);
        let year = match layout.years().pop_last() {
            Some(latest) => {
                let standing = only(years_in(&layout.name_of(here)))
                    .or(only(around.iter().filter_map(|key| key.0)));
                layout.year = layout.year.or(only(layout.years()));
                asked.or(standing).or(Some(latest))
            }
            None => {
                // `-y` comes last, or another year's input would land in this one's place.
                let of_inputs = || only(layout.years_of_inputs());
                layout.year = layout.year.or(hinted).or_else(of_inputs).or(asked);
                layout.year
            }
        };
        let is_standing = |key: &&(Option<Year>, Day)| around.len() == 1 && key.0.or(year) == year;
        let standing = around.first().filter(is_standing).map(|key| key.1);
        let root = layout.root.clone();
        Self {
            name: root.file_name().unwrap_or("project".as_ref()).to_string_lossy().into(),
            year,
            layout: Arc::new(layout),
            library: None,
            target_folder,
            standing,
            workspace_root: root.clone(),
            root,
        }
    }

    /// The workspace's packages, in a project on the macros.
    pub fn members(&self) -> &[cargo_metadata::Package] {
        self.library.as_ref().map_or(&[], |library| &library.metadata.packages)
    }

    /// For what only a project on the macros can do.
    pub fn require_macros(&self) -> Result<&Library> {
        self.library.as_ref().ok_or_else(|| {
            let message = format!("{} does not use the macros, and needs none", self.name);
            Exit::Project.because(message, "`cargo aoc init DIR` starts a project that does")
        })
    }

    /// Sleigh's own files are in its `input` folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn workspace_root(&self) -> &Path {
        &self.workspace_root
    }

    /// Where a `.env` or a template may be, the nearest first.
    pub fn folders(&self) -> [&Path; 2] {
        [self.root(), self.top()]
    }

    /// Every year of the repository or the workspace, the latest last. On the macros each has the
    /// name of its package.
    pub fn years(&self) -> Vec<(Year, String)> {
        if let Some(library) = &self.library {
            return library.all_years();
        }
        let own = self.layout.puzzles().into_iter().map(|puzzle| puzzle.year);
        let years: BTreeSet<_> = own.chain(locate::years_in_folders(self.top())).collect();
        years.into_iter().map(|year| (year, String::new())).collect()
    }

    pub fn has_several_years(&self) -> bool {
        self.years().len() > 1
    }

    /// The workspace's root, or for a year that `new` gave a folder, the repository around that.
    pub fn top(&self) -> &Path {
        locate::around_year_folder(&self.workspace_root).unwrap_or(&self.workspace_root)
    }

    /// The README that all years share.
    pub fn readme(&self) -> PathBuf {
        readme_in(if self.has_several_years() { self.top() } else { &self.root })
    }

    /// The README beside this year's own manifest.
    pub fn own_readme(&self) -> PathBuf {
        readme_in(&self.root)
    }

    /// The days that have a solver, going by the source.
    pub fn days(&self) -> BTreeSet<Day> {
        match (&self.library, self.year) {
            (Some(library), _) => library.outline.days(),
            (None, year) => year.map(|year| self.layout.days_of(year)).unwrap_or_default(),
        }
    }

    /// Also those that have only a file so far.
    pub fn existing_days(&self) -> BTreeSet<Day> {
        self.library.as_ref().map_or_else(|| self.days(), |library| library.outline.existing_days())
    }

    /// The parts of `puzzle` that the source has code for.
    pub fn parts(&self, puzzle: Puzzle) -> Vec<Part> {
        let has = |&part: &Part| match &self.library {
            Some(library) => {
                let is_it = |solver: &crate::puzzle::SolverId| {
                    (solver.day, solver.part) == (puzzle.day, part)
                };
                self.year == Some(puzzle.year) && library.outline.solvers().iter().any(is_it)
            }
            None => self
                .layout
                .sources(puzzle)
                .iter()
                .any(|source| source.part.is_none_or(|own| own == part)),
        };
        Part::BOTH.into_iter().filter(has).collect()
    }

    /// Fails if the user asked for another year than the project's `own`.
    pub fn require_year(&self, asked: Option<Year>, own: Year) -> Result<()> {
        let Some(asked) = asked.filter(|&asked| asked != own) else { return Ok(()) };
        let hint = match &self.library {
            Some(library) => {
                let years = library.all_years().into_iter();
                let known = join(years.map(|(year, name)| format!("{year} ({name})")), ", ");
                format!("choose from {known}, or add the year with `cargo aoc init -y {asked}`")
            }
            None => format!("leave out -y, or start that year with `cargo aoc new -y {asked}`"),
        };
        Err(Exit::Usage.because(format!("{} is for {own}, not {asked}", self.name), hint))
    }
}

/// However its name is capitalised.
fn readme_in(folder: &Path) -> PathBuf {
    let names = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
    let name = names.filter(|name| name.eq_ignore_ascii_case("README.md")).min();
    folder.join(name.unwrap_or_else(|| "README.md".into()))
}
