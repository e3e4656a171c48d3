//! Which source file is which day's.

use super::context::Context;
use crate::os::path;
use crate::puzzle::Day;
use crate::source::Outline;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

pub struct DaySources {
    /// By their real paths, each with its day if it has one.
    pub files: BTreeMap<PathBuf, Option<Day>>,
    pub days: BTreeSet<Day>,
}

/// The source as it is now, which may be later than `context`.
pub fn read(context: &Context) -> DaySources {
    let outline = Outline::read(&context.project.outline.root().path);
    let files = outline.modules.iter().map(|module| {
        let real = path::real(&module.path).unwrap_or_else(|_| module.path.clone());
        (real, outline.day_of(&module.path))
    });
    DaySources { files: files.collect(), days: outline.days() }
}

/// The day whose source was written last. Among equals it is the latest day.
pub fn saved_last(context: &Context) -> Option<Day> {
    let with_time = |(path, day): (PathBuf, Option<Day>)| {
        Some((path.metadata().and_then(|it| it.modified()).ok()?, day?))
    };
    read(context).files.into_iter().filter_map(with_time).max().map(|(_, day)| day)
}
