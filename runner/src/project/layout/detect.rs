//! Detects the patterns of days and examples from the list of a repository's files.
//!
//! It puts placeholders for the numbers in each path. Of the patterns that are nearest to where the
//! player stands, it takes the one that covers the most days.

use super::candidates::{with_any_package, with_label, with_part, with_placeholders, with_title};
use super::names::{EXAMPLE_WORDS, is_answer, is_example};
use super::pattern::{Captures, Pattern};
use crate::puzzle::{Day, Year};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// What stands before a day's number where there are too few days to show a pattern.
const DAY_WORDS: [&str; 7] = ["", "d", "day", "dec", "aoc", "puzzle", "problem"];

/// A year, where the pattern has one, and a day.
pub type DayKey = (Option<Year>, Day);

/// A pattern, and the files that fit it.
pub struct Coverage<'a> {
    pub pattern: Pattern,
    pub files: BTreeMap<DayKey, Vec<(&'a str, Captures)>>,
}

/// What detection asks about the repository, beyond the names of its files.
pub trait Surroundings {
    /// The year that the player asked for.
    fn year(&self) -> Option<Year>;
    /// How near the file's package is to where the player stands. More is nearer.
    fn nearness(&self, path: &str) -> u8;
    /// Whether a crate of its package has the file in it.
    fn is_compiled(&self, path: &str) -> bool;
    fn uses_module(&self, path: &str, module: &str) -> bool;
}

impl<'a> Coverage<'a> {
    pub fn of(pattern: Pattern, files: impl IntoIterator<Item = &'a String>) -> Self {
        let mut found = BTreeMap::<_, Vec<_>>::new();
        for file in files {
            if let Some(captures @ Captures { day: Some(day), .. }) = pattern.captures(file) {
                found.entry((captures.year, day)).or_default().push((file.as_str(), captures));
            }
        }
        Self { pattern, files: found }
    }

    fn paths(&self) -> impl Iterator<Item = &'a str> {
        self.files.values().flatten().map(|(path, _)| *path)
    }

    fn first_path(&self) -> &'a str {
        self.paths().next().unwrap_or_default()
    }

    /// How many parts have a file, with a file for a whole day counted once.
    fn programs(&self) -> usize {
        let parts = |files: &Vec<(_, Captures)>| {
            files.iter().map(|(_, captures)| captures.part()).collect::<BTreeSet<_>>().len()
        };
        self.files.values().map(parts).sum()
    }

    /// Within a day's folder, a program comes first, and then the root of the rest.
    fn standing(&self) -> (bool, bool) {
        let path = self.first_path();
        let is_program = path.ends_with("/main.rs") || path.contains("/bin/");
        (is_program, path.ends_with("/lib.rs") || path.ends_with("/mod.rs"))
    }

    /// The first file's path up to its day, which a day's other files share.
    fn home(&self) -> &str {
        &self.first_path()[..self.pattern.before_day().replace("{year}", "2015").len()]
    }

    /// Whether its day follows a word such as `day`.
    fn is_conventional(&self) -> bool {
        let before = self.pattern.before_day().to_lowercase();
        let word =
            before.trim_end_matches(['_', '-']).rsplit(|c: char| !c.is_alphanumeric()).next();
        let word = word.unwrap_or_default();
        // `one.rs` and `two.rs` may as well be parts.
        DAY_WORDS.contains(&word) && !(word.is_empty() && self.pattern.has_day_in_words())
    }

    fn is_credible(&self) -> bool {
        self.files.len() > 2 || self.is_conventional()
    }
}

/// The patterns that `widen` makes of the `files`' own, each with the files that led to it.
fn coverages<'a>(
    files: impl Iterator<Item = &'a String>,
    widen: impl Fn(String) -> Vec<String>,
) -> Vec<Coverage<'a>> {
    let mut exact = BTreeMap::<String, Vec<&String>>::new();
    for file in files {
        for pattern in with_placeholders(file) {
            exact.entry(pattern).or_default().push(file);
        }
    }
    let mut widened = BTreeMap::<String, Vec<&String>>::new();
    for (pattern, files) in exact {
        for wider in widen(pattern) {
            widened.entry(wider).or_default().extend(&files);
        }
    }
    let cover = |(pattern, files): (String, _)| Some(Coverage::of(pattern.parse().ok()?, files));
    widened.into_iter().filter_map(cover).filter(|coverage| !coverage.files.is_empty()).collect()
}

/// Every pattern that some days' sources could have.
fn source_coverages<'a>(files: impl Iterator<Item = &'a String>) -> Vec<Coverage<'a>> {
    coverages(files, |exact| {
        let wider = [with_part(&exact), with_title(&exact), with_any_package(&exact)];
        wider.into_iter().flatten().chain([exact]).collect()
    })
}

/// Styles drift, so a day that lacks the `usual` file may have another that starts alike, as
/// `src/day7/mod.rs` does among `src/day{day}.rs`. The likeliest come first.
pub fn strays<'a>(code: &'a [String], usual: &Coverage) -> Vec<Coverage<'a>> {
    let start =
        |pattern: &Pattern| pattern.before_day().trim_end_matches(['_', '-']).to_lowercase();
    let taken: BTreeSet<_> = usual.paths().collect();
    let mut all = source_coverages(code.iter().filter(|path| !taken.contains(path.as_str())));
    let is_own_file = |coverage: &Coverage| {
        let pattern = coverage.pattern.to_string();
        let name = pattern.rsplit('/').next().unwrap_or_default();
        // What else follows the day could as well be `_old`.
        name.ends_with("}.rs")
            || (["main.rs", "lib.rs", "mod.rs"].contains(&name) && pattern.contains("}/"))
    };
    all.retain(|stray| start(&stray.pattern) == start(&usual.pattern) && is_own_file(stray));
    all.sort_by_cached_key(|stray| {
        Reverse((stray.standing(), stray.programs(), stray.pattern.has_part()))
    });
    all
}

/// The pattern of the days' sources. Two that fit equally are an error, unless one is of programs
/// that use the other's modules.
pub fn days(code: &[String], around: &dyn Surroundings) -> Result<Option<Pattern>, [Pattern; 2]> {
    let credible = source_coverages(code.iter()).into_iter().filter(Coverage::is_credible);
    let nearness = |coverage: &Coverage| {
        let has_year = coverage.files.keys().any(|key| key.0.is_some() && key.0 == around.year());
        let is_example = coverage.first_path().split('/').any(|name| name == "examples");
        (has_year, !is_example, coverage.paths().map(|path| around.nearness(path)).max())
    };
    let mut all: Vec<_> = credible.map(|coverage| (nearness(&coverage), coverage)).collect();
    let nearest = all.iter().map(|(nearness, _)| *nearness).max();
    all.retain(|(nearness, _)| Some(*nearness) == nearest);
    let mut all: Vec<_> = all.into_iter().map(|(_, coverage)| coverage).collect();
    all.sort_by_cached_key(|coverage| {
        let (pattern, text) = (&coverage.pattern, coverage.pattern.to_string());
        let plainness = (!text.contains('*'), pattern.is_exact(), !text.contains(":02"));
        let (days, programs) = (coverage.files.len(), coverage.programs());
        Reverse((days, coverage.is_conventional(), coverage.standing(), programs, plainness))
    });

    let Some(best) = all.first() else { return Ok(None) };
    let taken: BTreeSet<_> = best.paths().collect();
    let is_rival = |other: &&Coverage| {
        let module = other.first_path().trim_end_matches(".rs").trim_end_matches("/mod");
        let module = module.rsplit('/').next().unwrap_or_default();
        let is_its_library = best.standing().0 && !other.standing().0;
        other.is_conventional() >= best.is_conventional()
            && other.home() != best.home()
            && other.paths().all(|path| !taken.contains(path))
            && !(is_its_library && around.uses_module(best.first_path(), module))
    };
    let rivals: Vec<_> = all.iter().filter(is_rival).collect();
    // An archive has the shape of the days in a folder of its own, or is not compiled.
    let is_compiled = |days: &Coverage| {
        let ends = [days.paths().next(), days.paths().last()];
        ends.into_iter().flatten().any(|path| around.is_compiled(path))
    };
    let is_archive_of = |archive: &Coverage, other: &Coverage| {
        archive.pattern.to_string().ends_with(&format!("/{}", other.pattern))
            || (!is_compiled(archive) && is_compiled(other))
    };
    if let Some(current) = rivals.iter().find(|rival| is_archive_of(best, rival)) {
        return Ok(Some(current.pattern.clone()));
    }
    let is_equal =
        |rival: &&Coverage| rival.files.len() == best.files.len() && !is_archive_of(rival, best);
    match rivals.into_iter().find(is_equal) {
        Some(rival) => Err([best.pattern.clone(), rival.pattern.clone()]),
        None => Ok(Some(best.pattern.clone())),
    }
}

pub fn examples(data: &[String]) -> Option<Pattern> {
    // Sleigh's own examples are no part of the player's layout.
    let is_ours = |path: &str| path.starts_with("input/20") && path.contains("/examples/day");
    let files = data.iter().filter(|path| is_example(path) && !is_ours(path) && !is_answer(path));
    let all = coverages(files, |exact| Vec::from_iter(with_label(&exact, &EXAMPLE_WORDS)));
    let credible = all.into_iter().filter(Coverage::is_credible);
    let best = credible.max_by_key(|coverage| (coverage.files.len(), coverage.pattern.to_string()));
    best.map(|coverage| coverage.pattern)
}
