//! The example files that a player keeps in their own layout.

use super::{Captures, Layout, Pattern, candidates, detect, listing, template};
use crate::puzzle::Puzzle;
use std::path::{Path, PathBuf};

impl Layout {
    /// Empty ones are left out, as scaffolds make them.
    pub fn examples(&self, puzzle: Puzzle) -> Vec<PathBuf> {
        let of_template = || self.template_examples(&self.sources(puzzle).first()?.path);
        let stated = self.settings_for(puzzle).examples().cloned();
        let pattern = stated.or_else(of_template).or_else(|| self.examples.clone());
        let Some(pattern) = pattern.filter(|pattern| self.serves(pattern, puzzle.year)) else {
            return Vec::new();
        };
        // The folder is read now, as a file may have been added since the detection.
        let open = Captures { part: "*".into(), wildcard: "*".into(), ..Captures::default() };
        let filled = pattern.fill(puzzle, &open);
        let fixed = filled.split('*').next().unwrap_or_default();
        let folder = self.root.join(fixed.rsplit_once('/').map_or("", |(folder, _)| folder));
        let input = self.input(puzzle);
        let is_own = |path: &PathBuf| {
            let is_of_puzzle = pattern.captures(&self.name_of(path)).is_some_and(|captures| {
                captures.day.is_none_or(|day| day == puzzle.day)
                    && captures.year.is_none_or(|year| year == puzzle.year)
            });
            is_of_puzzle
                && Some(path) != input.as_ref()
                && path.metadata().is_ok_and(|metadata| metadata.len() > 0)
        };
        let paths = listing::list(&folder).into_iter().map(|name| folder.join(name));
        let mut paths: Vec<_> = paths.filter(is_own).collect();
        paths.sort_by_key(|path| path.with_extension(""));
        paths
    }

    pub(super) fn detect_examples(&self) -> Option<Pattern> {
        let latest = self.sources.values().flatten().next_back();
        let of_template = latest.and_then(|source| self.template_examples(&source.path));
        let of_fresh = || self.examples_in(&template::fresh_data_folder(&self.root)?);
        of_template.or_else(of_fresh).or_else(|| detect::examples(&self.data))
    }

    fn template_examples(&self, source: &Path) -> Option<Pattern> {
        self.examples_in(&template::data_folder(self.package_of(source)?, source)?)
    }

    fn examples_in(&self, data: &Path) -> Option<Pattern> {
        let data = candidates::with_year(&self.name_of(data));
        format!("{data}/examples/{{day:02}}*.txt").parse().ok()
    }
}
