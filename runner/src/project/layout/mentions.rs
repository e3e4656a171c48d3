//! The data files that source code names. They tell where a day's input goes, and where it runs.

use super::formats::{self, filled};
use super::names::{is_data, is_example};
use crate::os::path::without_parents;
use crate::puzzle::Puzzle;
use crate::source::Tokens;
use std::path::{Path, PathBuf};

/// The calls of the standard library that take a whole path to read.
const READERS: [&str; 5] = ["open", "read", "read_to_string", "include_str", "include_bytes"];

/// A path in a string of the source.
#[derive(Clone)]
pub struct Mention {
    pub(super) written: String,
    /// The folder that it starts from, if that is not where the program runs.
    base: Option<PathBuf>,
    /// The compiler reads it.
    pub is_embedded: bool,
    pub(super) kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// The path as it is opened.
    Whole,
    /// A file's name that the player's own function is given, which may put a folder before it.
    Argument,
    /// A format string, whose arguments we take for the day and the year.
    Format,
    /// It may be only the end of a path, or no path at all.
    Fragment,
}

impl Mention {
    /// Where it leads for a program that runs in `folder`.
    pub fn path(&self, folder: &Path) -> PathBuf {
        without_parents(&self.base.as_deref().unwrap_or(folder).join(&self.written))
    }

    /// With a format string filled in for `puzzle`.
    pub(super) fn for_puzzle(&self, puzzle: Puzzle) -> Option<Self> {
        let is_format = self.written.contains('{');
        let written = if is_format { filled(&self.written, puzzle)? } else { self.written.clone() };
        Some(Self { written, ..self.clone() })
    }

    /// This with `name` in it, if it is a format such as `inputs/{}`.
    pub(super) fn around(&self, name: &str) -> Option<Self> {
        let (folder, _) = self.written.split_once('{').filter(|_| is_folder(&self.written))?;
        Some(Self { written: format!("{folder}{name}"), kind: Kind::Whole, ..self.clone() })
    }
}

/// Those that the file at `source` reads, outside its tests. `package` is its package's folder.
pub fn mentions(source: &Path, package: &Path) -> Vec<Mention> {
    let text = std::fs::read_to_string(source).unwrap_or_default();
    let tokens = Tokens::of(&text);
    let mention = |at: usize| {
        let (mut written, is_joined) = joined(&tokens, at)?;
        if tokens.reads(at + 1, &[")", ".", "join"]) {
            written = format!("{}/{{}}", written.trim_end_matches('/'));
        }
        let statement = (at.saturating_sub(24)..at).rev().map(|at| tokens.text(at));
        let statement: Vec<_> =
            statement.take_while(|text| ![";", "=", "{", "}"].contains(text)).collect();
        let has = |word: &str| statement.contains(&word);
        let is_written = has("create") || statement.windows(2).any(|pair| pair == ["(", "write"]);
        if is_written || !looks_like_data(&written) {
            return None;
        }
        let is_embedded = has("include_str") || has("include_bytes");
        let base = match has("\"CARGO_MANIFEST_DIR\"") {
            true => Some(package.to_owned()),
            false if written.starts_with('/') => return None,
            false => source.parent().filter(|_| is_embedded).map(Path::to_owned),
        };
        let callee = tokens.before(at, if tokens.before(at, 2) == "!" { 3 } else { 2 });
        let is_call = ["(", ","].contains(&tokens.before(at, 1));
        let kind = if (is_joined && base.is_none()) || is_folder(&written) {
            Kind::Fragment
        } else if written.contains('{') {
            Kind::Format
        } else if written.contains('/') || READERS.contains(&callee) {
            Kind::Whole
        } else if !written.contains('.') {
            Kind::Fragment
        } else if is_call && !["new", "from"].contains(&callee) {
            Kind::Argument
        } else {
            Kind::Whole
        };
        let written = written.trim_start_matches('/').to_owned();
        Some(Mention { written, base, is_embedded, kind })
    };
    (0..tokens.all.len()).filter_map(mention).collect()
}

/// The string at `at`, after those that it is joined to as in `Path::new("inputs").join("1.txt")`.
/// Also whether the whole is joined to something that is no string.
fn joined(tokens: &Tokens, at: usize) -> Option<(String, bool)> {
    let own = formats::expanded(tokens, at)?;
    if let Some(rest) = formats::after_unknown_folder(&own) {
        return Some((rest.to_owned(), true));
    }
    let mut start = at;
    if tokens.before(at, 3) == "format" {
        start -= 3 + usize::from(tokens.before(at, 4) == "&");
    }
    let is_joined = ["join", "push"].contains(&tokens.before(start, 2));
    let head = start.checked_sub(5).filter(|_| is_joined && tokens.before(start, 4) == ")");
    Some(match head.and_then(|head| joined(tokens, head)) {
        Some((head, is_joined)) => (format!("{}/{own}", head.trim_end_matches('/')), is_joined),
        None => (own, is_joined || tokens.before(at, 1) == "+"),
    })
}

/// Whether `source` has a path that leads through `module`, or ends in it.
pub fn uses_module(source: &Path, module: &str) -> bool {
    let text = std::fs::read_to_string(source).unwrap_or_default();
    let tokens = Tokens::of(&text);
    let is_in_path = |at| tokens.before(at, 1) == ":" || tokens.text(at + 1) == ":";
    (0..tokens.all.len()).any(|at| tokens.text(at) == module && is_in_path(at))
}

/// Whether it is a folder and one argument, as `inputs/{}` is.
fn is_folder(text: &str) -> bool {
    text.split_once('{').is_some_and(|(folder, argument)| {
        folder.ends_with('/') && argument.find('}').is_some_and(|end| end + 1 == argument.len())
    })
}

fn looks_like_data(text: &str) -> bool {
    let name = text.rsplit('/').next().unwrap_or_default();
    let is_named =
        name.contains('.') || text.contains("input") || is_example(name) || is_folder(text);
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "/._-{}:>".contains(c));
    let is_url = text.contains("://");
    is_named && is_plain && !is_url && !name.is_empty() && !name.starts_with('.') && is_data(text)
}
