//! Tells a repository's patterns from the list of its files. It knows no repository by name.
//!
//! One rule finds them: put placeholders for the numbers in each path, and take the pattern that
//! covers the most days, or for inputs the most bytes.

use super::candidates::{with_label, with_part, with_placeholders, with_title};
use super::listing::ListedFile;
use super::pattern::{Captures, Pattern};
use crate::puzzle::{Day, Year};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// What players call an example.
const EXAMPLE_WORDS: [&str; 7] = ["example", "sample", "test", "demo", "small", "short", "toy"];
/// What lies beside inputs, and is none.
const OTHER_WORDS: [&str; 8] =
    ["answer", "output", "expected", "result", "readme", "note", "description", "bench"];
/// What stands before a day's number where there are too few days to show a pattern.
const DAY_WORDS: [&str; 7] = ["", "d", "day", "dec", "aoc", "puzzle", "problem"];
/// In bytes. The largest known input has 180 kB, so this is build output or a stress test.
const LARGEST_INPUT: u64 = 400_000;

/// A year, where the pattern has one, and a day.
pub type DayKey = (Option<Year>, Day);

/// A pattern, and the files that fit it.
pub struct Coverage<'a> {
    pub pattern: Pattern,
    pub files: BTreeMap<DayKey, Vec<(&'a ListedFile, Captures)>>,
}

impl<'a> Coverage<'a> {
    pub fn of(pattern: Pattern, files: impl IntoIterator<Item = &'a ListedFile>) -> Self {
        let mut found = BTreeMap::<_, Vec<_>>::new();
        for file in files {
            if let Some(captures @ Captures { day: Some(day), .. }) = pattern.captures(&file.path) {
                found.entry((captures.year, day)).or_default().push((file, captures));
            }
        }
        Self { pattern, files: found }
    }

    fn first_path(&self) -> &str {
        self.files.values().next().map_or("", |files| &files[0].0.path)
    }

    /// How many parts have a file, with a file for a whole day counted once.
    fn programs(&self) -> usize {
        let parts = |files: &Vec<(_, Captures)>| {
            files.iter().map(|(_, it)| it.part()).collect::<BTreeSet<_>>().len()
        };
        self.files.values().map(parts).sum()
    }

    fn bytes(&self) -> u64 {
        self.files.values().map(|files| files[0].0.size).sum()
    }
}

/// The patterns that `widen` makes of the `files`' own, each with the files that led to it.
fn coverages<'a>(
    files: impl Iterator<Item = &'a ListedFile>,
    widen: impl Fn(String) -> Vec<String>,
) -> Vec<Coverage<'a>> {
    let mut exact = BTreeMap::<String, Vec<&ListedFile>>::new();
    for file in files {
        with_placeholders(&file.path)
            .into_iter()
            .for_each(|it| exact.entry(it).or_default().push(file));
    }
    let mut widened = BTreeMap::<String, Vec<&ListedFile>>::new();
    for (pattern, files) in exact {
        widen(pattern).into_iter().for_each(|it| widened.entry(it).or_default().extend(&files));
    }
    let covered =
        widened.into_iter().filter_map(|(it, files)| Some(Coverage::of(it.parse().ok()?, files)));
    covered.filter(|it| !it.files.is_empty()).collect()
}

/// Every pattern that some days' sources could have.
fn source_coverages<'a>(files: impl Iterator<Item = &'a ListedFile>) -> Vec<Coverage<'a>> {
    let is_source = |file: &&ListedFile| {
        let mut folders = file.path.split('/').rev().skip(1);
        file.path.ends_with(".rs")
            && !folders.any(|name| ["tests", "benches", "examples"].contains(&name))
            && !file.path.ends_with("build.rs")
    };
    coverages(files.filter(is_source), |exact| {
        [with_part(&exact), with_title(&exact), Some(exact)].into_iter().flatten().collect()
    })
}

/// Within a day's folder, a program comes first, and then the root of the rest.
fn standing(coverage: &Coverage) -> (bool, bool) {
    let path = coverage.first_path();
    let is_program = path.ends_with("/main.rs") || path.contains("/bin/");
    (is_program, path.ends_with("/lib.rs") || path.ends_with("/mod.rs"))
}

/// Styles drift, so a day that lacks the `usual` file may have another that starts alike, as
/// `src/day7/mod.rs` does among `src/day{day}.rs`. The likeliest come first.
pub fn strays<'a>(files: &'a [ListedFile], usual: &Coverage) -> Vec<Coverage<'a>> {
    let start = |it: &Pattern| it.to_string().split("{day").next().map(str::to_owned);
    let taken: BTreeSet<_> = usual.files.values().flatten().map(|it| &it.0.path).collect();
    let mut all = source_coverages(files.iter().filter(|it| !taken.contains(&it.path)));
    let is_own_file = |it: &Coverage| {
        let pattern = it.pattern.to_string();
        let name = pattern.rsplit('/').next().unwrap_or_default();
        // What else follows the day could as well be `_old`.
        name.ends_with("}.rs")
            || (["main.rs", "lib.rs", "mod.rs"].contains(&name) && pattern.contains("}/"))
    };
    all.retain(|it| start(&it.pattern) == start(&usual.pattern) && is_own_file(it));
    all.sort_by_cached_key(|it| Reverse((standing(it), it.pattern.to_string().contains("{part}"))));
    all
}

/// The pattern of the days' sources. Two that fit equally are an error, unless one is of programs
/// that use the other's modules. `uses` says whether the file at a path uses a module of that name.
pub fn days(
    files: &[ListedFile],
    uses: impl Fn(&str, &str) -> bool,
) -> Result<Option<Pattern>, [Pattern; 2]> {
    let mut all = source_coverages(files.iter());
    all.retain(|it| it.files.len() > 2 || is_conventional(&it.pattern));
    all.sort_by_cached_key(|it| {
        let text = it.pattern.to_string();
        let plainness = (!text.contains('*'), it.pattern.is_exact(), !text.contains(":02"));
        Reverse((
            it.files.len(),
            is_conventional(&it.pattern),
            standing(it),
            it.programs(),
            plainness,
        ))
    });
    let Some(best) = all.first() else { return Ok(None) };
    let is_rival = |other: &&Coverage| {
        let module = other.first_path().trim_end_matches(".rs").trim_end_matches("/mod");
        let module = module.rsplit('/').next().unwrap_or_default();
        other.files.len() == best.files.len()
            && is_conventional(&other.pattern) == is_conventional(&best.pattern)
            && home_of(other) != home_of(best)
            && !(standing(best).0 && !standing(other).0 && uses(best.first_path(), module))
    };
    match all.iter().find(is_rival) {
        Some(rival) => Err([best.pattern.clone(), rival.pattern.clone()]),
        None => Ok(Some(best.pattern.clone())),
    }
}

/// The first file's path up to its day, which a day's other files share.
fn home_of<'a>(coverage: &'a Coverage) -> &'a str {
    let (pattern, path) = (coverage.pattern.to_string(), coverage.first_path());
    let before = pattern.split("{day").next().unwrap_or_default();
    &path[..before.replace("{year}", "2015").len()]
}

fn is_conventional(pattern: &Pattern) -> bool {
    let text = pattern.to_string().to_lowercase();
    let before = text.split("{day").next().unwrap_or_default().trim_end_matches(['_', '-']);
    DAY_WORDS.contains(&before.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default())
}

/// Whether a file's path says that it holds an example.
pub fn is_example(path: &str) -> bool {
    let path = path.to_lowercase();
    let mut words = path.split(|c: char| !c.is_alphabetic());
    words.any(|word| word == "ex" || EXAMPLE_WORDS.iter().any(|known| word.contains(known)))
}

/// Whether a file's name allows it to be an input or an example.
pub fn is_data(path: &str) -> bool {
    let path = path.to_lowercase();
    let name = path.rsplit('/').next().unwrap_or_default();
    let extension = name.rsplit_once('.').map_or("txt", |it| it.1);
    (["txt", "in", "input", "dat", "data", "csv"].contains(&extension) || is_example(extension))
        && !OTHER_WORDS.iter().any(|word| path.contains(word))
}

/// Sleigh's own examples are no part of the player's layout.
fn data_files(files: &[ListedFile]) -> impl Iterator<Item = &ListedFile> {
    let is_ours = |path: &str| path.starts_with("input/20") && path.contains("/examples/day");
    files
        .iter()
        .filter(move |it| it.size <= LARGEST_INPUT && is_data(&it.path) && !is_ours(&it.path))
}

/// The patterns of inputs, the likeliest first. Later ones serve the days that it has no file for.
pub fn inputs(files: &[ListedFile], has_several_years: bool) -> Vec<Coverage<'_>> {
    let mut all = coverages(data_files(files).filter(|it| !is_example(&it.path)), |exact| {
        let is_in_day_folder = exact.rsplit_once('/').is_some_and(|it| it.0.contains("{day"));
        let titled = with_title(&exact).filter(|_| is_in_day_folder);
        titled.into_iter().chain([exact]).collect()
    });
    let says_input = |it: &Coverage| it.pattern.to_string().to_lowercase().contains("input");
    all.retain(|it| it.pattern.has_year() || !has_several_years);
    all.retain(|it| it.files.len() > 2 || says_input(it) || is_conventional(&it.pattern));
    all.sort_by_cached_key(|it| {
        let is_padded = it.pattern.to_string().contains(":02");
        Reverse((it.bytes(), it.files.len(), it.pattern.is_exact(), says_input(it), !is_padded))
    });
    let mut rank = 0..;
    all.retain(|it| rank.next() == Some(0) || (says_input(it) && is_conventional(&it.pattern)));
    all
}

pub fn examples(files: &[ListedFile]) -> Option<Pattern> {
    let all = coverages(data_files(files).filter(|it| is_example(&it.path)), |exact| {
        Vec::from_iter(with_label(&exact, &EXAMPLE_WORDS))
    });
    let credible = all.into_iter().filter(|it| it.files.len() > 2 || is_conventional(&it.pattern));
    credible.max_by_key(|it| (it.files.len(), it.pattern.to_string())).map(|it| it.pattern)
}

#[cfg(test)]
mod tests;
