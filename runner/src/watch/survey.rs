//! Tells the watch which of a project's files matter.

use super::current::Current;
use super::monitor::Survey;
use super::places::Places;
use super::saves::WatchedFiles;
use super::sources::Sources;
use crate::build;
use crate::os::{files, path};
use crate::project::{Library, Project};
use crate::puzzle::{Day, Puzzle};
use crate::session::context::Context;
use crate::session::day_sources::{self, DaySources};
use cargo_metadata::{Metadata, Package};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// What the watched command runs.
#[derive(Clone)]
pub struct Reach {
    pub day: Option<Day>,
    /// The file that `-i` names.
    pub input: Option<PathBuf>,
    pub is_year_wide: bool,
    pub is_for_every_year: bool,
}

impl Reach {
    /// Which of `all` days are run, once the watch has turned to the `followed` one.
    pub fn days(&self, project: &Project, all: &BTreeSet<Day>, followed: Option<Day>) -> Vec<Day> {
        match followed.or(self.day) {
            None if self.is_year_wide => all.iter().copied().collect(),
            named => named.or(project.standing).or(all.last().copied()).into_iter().collect(),
        }
    }
}

pub fn survey(current: Current, reach: Reach) -> Survey {
    let mut stamps = None;
    Box::new(move |followed| {
        let now = settings_of(&current.first.project).map(|path| files::stamp(&path));
        // A layout goes by the files that there are, so it may have changed with any of them.
        let has_layout = current.first.project.library.is_none();
        if stamps.replace(now.clone()).is_some_and(|old| has_layout || old != now) {
            // If it is broken, the pass has said so.
            let _ = current.reopen();
        }
        let context = current.get();
        let project = &context.project;
        let DaySources { files: modules, days } = day_sources::read(&context);
        let mut built = match &project.library {
            Some(library) => on_macros(library, reach.is_for_every_year),
            None => of_layout(&current.first, project, &reach.days(project, &days, followed)),
        };
        built.read.extend(settings_of(project).into_iter().chain(reach.input.clone()));
        let sources = Sources {
            root: real(project.root()),
            places: places(project, &days),
            modules,
            days,
            read: built.read.iter().map(|path| real(path)).collect(),
        };
        let files = WatchedFiles::new(
            built.folders.into_iter(),
            sources.modules.keys().chain(&sources.read).cloned(),
            sources.places.clone(),
            project.target_folder.clone(),
        );
        (sources, files)
    })
}

fn settings_of(project: &Project) -> [PathBuf; 5] {
    let shared = |name| project.workspace_root().join(name);
    [
        project.root().join("Cargo.toml"),
        project.layout.root.join("aoc.toml"),
        shared("Cargo.toml"),
        shared(".cargo/config.toml"),
        shared(".env"),
    ]
}

/// Of a file that may not be there yet.
fn real(path: &Path) -> PathBuf {
    let by_folder = || Some(real(path.parent()?).join(path.file_name()?));
    path::real(path).ok().or_else(by_folder).unwrap_or_else(|| path.to_owned())
}

fn places(project: &Project, days: &BTreeSet<Day>) -> Places {
    let (layout, year) = (&project.layout, project.year);
    let puzzles = year.iter().flat_map(|&year| days.iter().map(move |&day| Puzzle { year, day }));
    let files = puzzles.flat_map(|puzzle| {
        let paths = layout.input(puzzle).into_iter().chain(layout.examples(puzzle));
        paths.map(move |path| (real(&path), puzzle.day))
    });
    let patterns = layout.input_pattern().into_iter().chain(layout.examples.clone()).collect();
    Places { root: real(&layout.root), year, files: files.collect(), patterns }
}

/// What cargo knows of the packages that are built.
#[derive(Default)]
struct Built {
    folders: Vec<PathBuf>,
    /// By their builds so far.
    read: Vec<PathBuf>,
}

impl Built {
    fn add(&mut self, metadata: &Metadata, package: &Package) {
        let dependencies = metadata.packages.iter().flat_map(|member| &member.dependencies);
        let folders = dependencies.filter_map(|dependency| dependency.path.clone());
        let folders = folders.chain([package.manifest_path.with_file_name("")]);
        self.folders.extend(folders.map(PathBuf::from));
        self.read.extend(build::files_read(metadata, package));
    }
}

fn on_macros(Library { metadata, package, .. }: &Library, is_for_every_year: bool) -> Built {
    let mut built = Built::default();
    let run =
        metadata.packages.iter().filter(|member| is_for_every_year || member.id == package.id);
    run.for_each(|member| built.add(metadata, member));
    built
}

/// All of the repository is watched. Cargo is asked only about the `days` that are run.
fn of_layout(context: &Context, project: &Project, days: &[Day]) -> Built {
    let (layout, mut built) = (&project.layout, Built::default());
    built.folders.push(project.root().to_owned());
    for puzzle in layout.puzzles() {
        let is_run = Some(puzzle.year) == project.year && days.contains(&puzzle.day);
        for source in layout.sources(puzzle) {
            built.folders.extend(layout.package_of(&source.path).map(Path::to_owned));
            if is_run && let Ok((metadata, package)) = context.package_of(&source.path) {
                built.add(&metadata, &package);
            }
        }
    }
    built
}
