//! What a file's name says: the example's day, and its label.

use crate::puzzle::Day;
use std::path::Path;

/// What `dayN.txt` is called where a label is needed.
pub(super) const PLAIN_LABEL: &str = "default";

pub(super) fn file_name(day: Day, label: &str) -> String {
    let suffix = if label == PLAIN_LABEL { String::new() } else { format!("-{label}") };
    format!("day{day}{suffix}.txt")
}

/// Reads `day1`, `day01`, `day1-label`, `day1_label` and `day1b`.
pub(super) fn day_and_label(path: &Path) -> Option<(Day, String)> {
    let stem = path.file_stem()?.to_string_lossy();
    let (day, label) = Day::starting(&stem)?;
    Some((day, label.strip_prefix(['-', '_']).unwrap_or(label).to_owned()))
}

/// The label of the example whose text is at `path`.
pub fn label_of(path: &Path) -> String {
    let label = day_and_label(path).map(|(_, label)| label).filter(|label| !label.is_empty());
    label.unwrap_or_else(|| PLAIN_LABEL.to_owned())
}

/// The file's own name also serves, to tell `day1.txt` from `day01.txt`.
pub fn answers_to(path: &Path, label: &str) -> bool {
    label_of(path) == label || path.file_stem().is_some_and(|stem| stem == label)
}
