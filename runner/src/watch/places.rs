//! Where a project with a layout of its own keeps its inputs and examples.

use crate::os::path::shown;
use crate::project::layout::Pattern;
use crate::puzzle::{Day, Year};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[derive(Clone, Default, PartialEq)]
pub struct Places {
    /// What the patterns start from.
    pub root: PathBuf,
    pub year: Option<Year>,
    /// Also those that are yet to be downloaded, and those that no pattern fits.
    pub files: BTreeMap<PathBuf, Day>,
    /// These fit the files that the player has yet to make.
    pub patterns: Vec<Pattern>,
}

impl Places {
    /// The day whose input or example `path` is.
    pub fn day_of(&self, path: &Path) -> Option<Day> {
        let by_pattern = || {
            let name = shown(path.strip_prefix(&self.root).ok()?);
            let mut fits = self.patterns.iter().filter_map(|pattern| pattern.captures(&name));
            fits.find(|fit| fit.year.is_none() || fit.year == self.year)?.day
        };
        self.files.get(path).copied().or_else(by_pattern)
    }
}
