//! The example files that a player keeps in their own layout. They have no answers beside them.

use super::{Example, Facts, text_at};
use std::path::{Path, PathBuf};

/// Each file with what is known of it: all that one of `ours` has, if the text is the same.
pub fn paired(paths: Vec<PathBuf>, ours: &[Example]) -> Vec<(PathBuf, Example)> {
    let pair = |path: PathBuf| {
        let text = text_at(&path).ok().filter(|text| !text.trim().is_empty())?;
        let same = ours
            .iter()
            .find(|example| text_at(&example.path).is_ok_and(|saved| saved == text))
            .cloned();
        let example =
            same.unwrap_or_else(|| Example { path: path.clone(), facts: Facts::default() });
        Some((path, example))
    };
    paths.into_iter().filter_map(pair).collect()
}

/// Its label is its file's name.
pub fn answers_to(path: &Path, label: &str) -> bool {
    [path.file_stem(), path.file_name()].contains(&Some(label.as_ref()))
}
