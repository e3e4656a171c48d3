//! The data files that a day's source names. They tell where its input goes, and where it runs.

use super::detect::{is_data, is_example};
use super::pattern::{Captures, Pattern};
use crate::os::path::without_parents;
use crate::puzzle::Puzzle;
use crate::source::Tokens;
use std::path::{Path, PathBuf};

/// A path in a string of the source.
pub struct Mention {
    written: String,
    /// The folder that it starts from, if that is not where the program runs.
    base: Option<PathBuf>,
    /// The compiler reads it.
    pub is_embedded: bool,
}

impl Mention {
    /// Where it leads for a program that runs in `folder`.
    pub fn path(&self, folder: &Path) -> PathBuf {
        without_parents(&self.base.as_deref().unwrap_or(folder).join(&self.written))
    }

    pub fn could_be_input(&self) -> bool {
        !is_example(&self.written)
    }
}

/// Those in the file at `source`, of the package in `package`. A format string is filled in for
/// `puzzle`, and with `only_formats` nothing else counts, as in code that all days share.
pub fn mentions(source: &Path, package: &Path, puzzle: Puzzle, only_formats: bool) -> Vec<Mention> {
    let text = std::fs::read_to_string(source).unwrap_or_default();
    let tokens = Tokens::of(&text);
    let mention = |at: usize| {
        let written = tokens.string(at).filter(|it| looks_like_data(it))?;
        let written = match written.contains('{') {
            true => filled(written, puzzle)?,
            false => Some(written.to_owned()).filter(|_| !only_formats)?,
        };
        let call = (at.saturating_sub(12)..at).rev().map(|at| tokens.text(at));
        let call: Vec<_> = call.take_while(|text| ![";", "="].contains(text)).collect();
        let is_embedded = call.iter().any(|word| word.starts_with("include_"));
        let base = match call.contains(&"\"CARGO_MANIFEST_DIR\"") {
            true => Some(package.to_owned()),
            false if written.starts_with('/') => return None,
            false => source.parent().filter(|_| is_embedded).map(Path::to_owned),
        };
        Some(Mention { written: written.trim_start_matches('/').to_owned(), base, is_embedded })
    };
    (0..tokens.all.len()).filter_map(mention).collect()
}

/// Whether `source` has a path that leads through `module`, or ends in it.
pub fn uses_module(source: &Path, module: &str) -> bool {
    let text = std::fs::read_to_string(source).unwrap_or_default();
    let tokens = Tokens::of(&text);
    let is_in_path = |at| tokens.before(at, 1) == ":" || tokens.text(at + 1) == ":";
    (0..tokens.all.len()).any(|at| tokens.text(at) == module && is_in_path(at))
}

fn looks_like_data(text: &str) -> bool {
    let name = text.rsplit('/').next().unwrap_or_default();
    let is_named = name.contains('.') || text.contains("input") || is_example(name);
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "/._-{}:>".contains(c));
    is_named && is_plain && !name.is_empty() && !name.starts_with('.') && is_data(text)
}

/// A format string whose arguments are the day, or the year and the day.
fn filled(format: &str, puzzle: Puzzle) -> Option<String> {
    let mut pieces = format.split('{');
    let mut pattern = pieces.next()?.to_owned();
    let count = format.matches('{').count();
    for (index, piece) in pieces.enumerate() {
        let (argument, after) = piece.split_once('}')?;
        let (name, style) = argument.split_once(':').unwrap_or((argument, ""));
        pattern += match (name, style) {
            _ if name.contains("year") || (name.is_empty() && (count, index) == (2, 0)) => "{year}",
            _ if !(name.is_empty() || name.contains("day")) => return None,
            (_, "") => "{day}",
            (_, "02" | "0>2") => "{day:02}",
            _ => return None,
        };
        pattern += after;
    }
    let (up, below) = pattern.split_at(pattern.len() - pattern.trim_start_matches("../").len());
    let below: Pattern = below.parse().ok().filter(Pattern::has_day)?;
    Some(up.to_owned() + &below.fill(puzzle, &Captures::default()))
}
