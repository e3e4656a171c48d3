//! Which source file is which day's.

use super::context::Context;
use crate::os::path;
use crate::puzzle::Day;
use crate::source::{Module, Outline};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub struct DaySources {
    /// By their real paths, each with its day if it has one.
    pub files: BTreeMap<PathBuf, Option<Day>>,
    pub days: BTreeSet<Day>,
}

/// A library is read as it is now, and a layout's days are those that `context` has found.
pub fn read(context: &Context) -> DaySources {
    let real = |path: &Path| path::real(path).unwrap_or_else(|_| path.to_owned());
    if let Some(library) = &context.project.library {
        let mut outline = Outline::read(&library.outline.root().path);
        library.year.into_iter().for_each(|year| outline.keep_year(year));
        let day_of =
            |module: &Module| outline.day_of(&module.path).filter(|_| !module.is_of_other_year);
        let files = outline.modules.iter().map(|module| (real(&module.path), day_of(module)));
        return DaySources { files: files.collect(), days: outline.days() };
    }
    let project = &context.project;
    let mut files = BTreeMap::new();
    for puzzle in
        project.layout.puzzles().into_iter().filter(|puzzle| Some(puzzle.year) == project.year)
    {
        let sources = project.layout.sources(puzzle).iter().map(|source| &source.path);
        let modules = sources.flat_map(|path| Outline::of_day(path).modules);
        for module in modules {
            // A file that several days share is none's.
            let day = files.entry(real(&module.path)).or_insert(Some(puzzle.day));
            *day = day.filter(|&day| day == puzzle.day);
        }
    }
    DaySources { files, days: project.days() }
}

/// The day whose source was written last, and when. Among equals it is the latest day.
pub fn saved_last(context: &Context) -> Option<(SystemTime, Day)> {
    let with_time = |(path, day): (PathBuf, Option<Day>)| {
        Some((path.metadata().and_then(|metadata| metadata.modified()).ok()?, day?))
    };
    read(context).files.into_iter().filter_map(with_time).max()
}
