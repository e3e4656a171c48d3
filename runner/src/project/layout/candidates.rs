//! The patterns that one path could be an instance of.

use super::pattern::Pattern;
use crate::puzzle::{Day, Part, Year};
use crate::text::digit_runs;
use std::ops::Range;

/// The years of events that `text` names.
pub fn years_in(text: &str) -> impl Iterator<Item = Year> {
    digit_runs(text).filter_map(|run| year_at(&text[run]))
}

fn year_at(digits: &str) -> Option<Year> {
    digits.parse().ok().filter(|_| digits.starts_with("20"))
}

/// `path` with a placeholder for its year and for each number that could be its day.
pub fn with_placeholders(path: &str) -> Vec<String> {
    if path.contains(['{', '}', '*', '\\']) {
        return Vec::new();
    }
    let runs = Vec::from_iter(digit_runs(path));
    let day_at = |run: &Range<usize>| {
        let is_part = path[..run.start].trim_end_matches(['_', '-']).ends_with("part");
        path[run.clone()].parse::<Day>().ok().filter(|_| run.len() <= 2 && !is_part)
    };
    let mut patterns = Vec::new();
    for (first, day) in runs.iter().enumerate().filter_map(|(at, run)| Some((at, day_at(run)?))) {
        // From day 10 on, a number does not show whether it is padded.
        let paddings: &[bool] = if day.number() < 10 { &[false] } else { &[false, true] };
        // In `day1/1.txt`, the second number may be the day again, or something else.
        let is_repeated = runs[first + 1..].iter().any(|run| day_at(run) == Some(day));
        let repeats: &[bool] = if is_repeated { &[true, false] } else { &[false] };
        for (&pads, &repeats) in paddings.iter().flat_map(|p| repeats.iter().map(move |r| (p, r))) {
            let (mut pattern, mut done) = (String::new(), 0);
            for (at, run) in runs.iter().enumerate() {
                let digits = &path[run.clone()];
                let is_day = at == first || (repeats && at > first && day_at(run) == Some(day));
                pattern += &path[done..run.start];
                pattern += match is_day {
                    true if pads || digits.starts_with('0') => "{day:02}",
                    true => "{day}",
                    false if year_at(digits).is_some() => "{year}",
                    false => digits,
                };
                done = run.end;
            }
            patterns.push(pattern + &path[done..]);
        }
    }
    if patterns.is_empty() { Vec::from_iter(with_day_in_words(path)) } else { patterns }
}

/// `path` with `{day:word}` for the first number in words that is a name or follows `day`.
fn with_day_in_words(path: &str) -> Option<String> {
    let (mut pattern, mut rest) = (String::new(), path);
    let mut own_day = None;
    while let Some(next) = rest.chars().next() {
        let before = pattern.trim_end_matches(['_', '-']);
        let is_place = before.is_empty() || ["/", "day", "Day"].iter().any(|e| before.ends_with(e));
        let found = is_place.then(|| Day::in_words(rest)).flatten();
        match found.filter(|&(day, _)| *own_day.get_or_insert(day) == day) {
            Some((_, after)) => (pattern, rest) = (pattern + "{day:word}", after),
            None => {
                pattern.push(next);
                rest = &rest[next.len_utf8()..];
            }
        }
    }
    own_day.map(|_| with_year(&pattern))
}

/// `path` with a placeholder for its year.
pub fn with_year(path: &str) -> String {
    years_in(path).fold(path.to_owned(), |path, year| path.replace(&year.to_string(), "{year}"))
}

/// The patterns that `text` is an instance of for `day`.
pub fn around(text: &str, day: Day) -> impl Iterator<Item = Pattern> {
    let all = with_placeholders(text).into_iter().filter_map(|pattern| pattern.parse().ok());
    all.filter(move |pattern: &Pattern| {
        pattern.captures(text).is_some_and(|captures| captures.day == Some(day))
    })
}

impl Pattern {
    /// The pattern that `text` is for `day`, if it has that number. From day 10 on, the text does
    /// not show whether it `is_padded`.
    pub fn around(text: &str, day: Day, is_padded: bool) -> Option<Self> {
        let fitting = around(text, day);
        fitting.min_by_key(|pattern| pattern.to_string().contains(":02") != is_padded)
    }
}

/// Where each name of `pattern` lies without its extension, from the one with the day on.
fn stems_from_day(pattern: &str) -> impl Iterator<Item = Range<usize>> {
    let day = pattern.find("{day").unwrap_or(0);
    let mut start = 0;
    let stems = pattern.split('/').map(move |name| {
        let stem = start..start + name.rfind('.').unwrap_or(name.len());
        start += name.len() + 1;
        stem
    });
    stems.filter(move |stem| stem.end > day)
}

/// With `{part}` where a name ends in one, as `day{day}b` and `part_one` do.
pub fn with_part(pattern: &str) -> Option<String> {
    stems_from_day(pattern).find_map(|stem| {
        let mut spellings = Part::BOTH.iter().flat_map(|part| part.spellings());
        let before = spellings.find_map(|spelling| pattern[..stem.end].strip_suffix(spelling))?;
        let is_apart = !before.ends_with(char::is_alphanumeric) || before.ends_with(['p', 't']);
        is_apart.then(|| format!("{before}{{part}}{}", &pattern[stem.end..]))
    })
}

/// With `*` for what follows the day in its name, such as the puzzle's title.
pub fn with_title(pattern: &str) -> Option<String> {
    let stem = stems_from_day(pattern).next()?;
    let after = stem.start + pattern[stem.clone()].rfind('}')? + 1;
    Some(format!("{}*{}", &pattern[..after], &pattern[stem.end..]))
}

/// With `*` for the name of a package in the day's folder, as in `01/count/src/main.rs`.
pub fn with_any_package(pattern: &str) -> Option<String> {
    let (package, source) = pattern.split_once("/src/")?;
    let (folder, name) = package.rsplit_once('/')?;
    (folder.contains("{day") && !name.contains("{day")).then(|| format!("{folder}/*/src/{source}"))
}

/// With `*` for what follows the day, or one of the `words`, in the file's own name.
pub fn with_label(pattern: &str, words: &[&str]) -> Option<String> {
    let stem = stems_from_day(pattern).last()?;
    let name = pattern[stem.clone()].to_ascii_lowercase();
    let ends = words.iter().chain(&["}"]).filter_map(|word| Some(name.rfind(word)? + word.len()));
    Some(format!("{}*{}", &pattern[..stem.start + ends.max().unwrap_or(0)], &pattern[stem.end..]))
}
