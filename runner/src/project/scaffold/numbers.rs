//! Turns one day's names, strings and numbers into another day's.

use super::syntax::{self, Entry, Source};
use crate::project::plain::names;
use crate::puzzle::{Day, Puzzle, Year};
use crate::text::digit_runs;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// What else a day's number follows in names, as in `d7` and `advent7_1`.
const OTHER_DAY_WORDS: [&str; 4] = ["d", "dec", "aoc", "advent"];

#[derive(Clone)]
pub struct Renumbering {
    pub from: Puzzle,
    pub to: Puzzle,
    /// Whole names whose new form is known, such as those of modules and crates.
    names: BTreeMap<String, String>,
    /// What the day's number follows in this project's paths, and `day`.
    day_words: BTreeSet<String>,
    /// A number from 10 on does not show this.
    is_padded: bool,
}

/// The days and years that some code names.
#[derive(Default, PartialEq)]
pub struct Mentions {
    pub days: BTreeSet<Day>,
    pub years: BTreeSet<Year>,
}

impl Renumbering {
    pub fn new(from: Puzzle, to: Puzzle) -> Self {
        Self {
            from,
            to,
            names: BTreeMap::new(),
            day_words: ["day".into()].into(),
            is_padded: false,
        }
    }

    /// Takes from the paths of one file in both days how the project spells a day.
    pub fn learn(&mut self, old: &Path, new: &Path) {
        let stem =
            |name: &std::ffi::OsStr| name.to_string_lossy().trim_end_matches(".rs").to_owned();
        for (old, new) in old.iter().map(stem).zip(new.iter().map(stem)) {
            if old == new {
                continue;
            }
            let day = digit_runs(&new).find(|run| new[run.clone()].parse() == Ok(self.to.day));
            if let Some(run) = day {
                self.is_padded |= new[run.clone()].starts_with('0');
                self.day_words.insert(word_before(&new, run.start));
            }
            self.rename(&old, &new);
        }
    }

    /// Has `old` become `new`, also as Rust spells a crate of that name.
    pub fn rename(&mut self, old: &str, new: &str) {
        if !old.bytes().all(|byte| byte.is_ascii_digit()) {
            self.names.insert(old.into(), new.into());
            self.names.insert(old.replace('-', "_"), new.replace('-', "_"));
        }
    }

    pub fn is_new_year(&self) -> bool {
        self.from.year != self.to.year
    }

    /// The days and years in a name, or in a string.
    pub fn mentions<'a>(&self, texts: impl Iterator<Item = &'a str>) -> Mentions {
        let mut found = Mentions::default();
        for text in texts.filter(|&text| self.names.get(text).is_none_or(|new| new != text)) {
            found.days.extend(Day::named(text));
            for run in digit_runs(text) {
                let digits = &text[run.clone()];
                if digits.len() == 4 {
                    found.years.extend(
                        digits.parse().ok().filter(|&year: &u32| Year::is_likely(year)).map(Year),
                    );
                } else if self.is_day_word(text, run.start) {
                    found.days.extend(digits.parse::<Day>().ok());
                }
            }
        }
        found
    }

    /// A name, a file's name or a string literal.
    pub fn name(&self, text: &str) -> String {
        if let Some(known) = self.names.get(text) {
            return known.clone();
        }
        let is_string = text.ends_with(['"', '#']);
        let edits = digit_runs(text).filter_map(|run| {
            let (digits, word) = (&text[run.clone()], word_before(text, run.start));
            if digits == self.from.year.to_string() {
                return Some((run, self.to.year.to_string()));
            }
            let before = text[..run.start].chars().next_back().unwrap_or(' ');
            // 1 and 2 are as often parts, and `{:3}` is a width.
            let is_loose_in_string =
                before == '/' || (self.from.day.number() > 2 && !":.<>^".contains(before));
            let is_day = digits.starts_with('0')
                || self.is_day_word(text, run.start)
                || OTHER_DAY_WORDS.contains(&word.as_str())
                || is_string && is_loose_in_string;
            (is_day && self.is_old_day(digits)).then(|| (run, self.spell(digits, self.is_padded)))
        });
        self.day_in_words(syntax::apply(text, edits.collect()))
    }

    /// `solve_day_two` becomes `solve_day_three`, and `DayTwo` becomes `DayThree`.
    fn day_in_words(&self, name: String) -> String {
        let starts = name.match_indices(['d', 'D']).map(|(at, _)| at);
        let mut found = starts.filter_map(|at| {
            let (day, rest) = Day::starting(&name[at..])?;
            let end = name.len() - rest.len();
            let old = name[at + "day".len()..end].trim_start_matches(['_', '-', ' ']);
            let is_word = day == self.from.day && old.starts_with(char::is_alphabetic);
            is_word.then_some((end - old.len()..end, old))
        });
        let Some((place, old)) = found.next() else { return name };
        let new = self.to.day.words("_");
        let capital = |word: &str| word[..1].to_uppercase() + &word[1..];
        let new = match old.chars().filter(char::is_ascii_uppercase).count() {
            0 => new,
            1 | 2 => new.split('_').map(capital).collect(),
            _ => new.to_uppercase(),
        };
        syntax::apply(&name, vec![(place, new)])
    }

    pub fn path(&self, path: &Path) -> PathBuf {
        let name = |name: &std::ffi::OsStr| {
            let name = name.to_string_lossy();
            let (stem, extension) = name.split_at(name.trim_end_matches(".rs").len());
            let is_day = self.day_words.contains("") && self.is_old_day(stem);
            (if is_day { self.spell(stem, self.is_padded) } else { self.name(stem) }) + extension
        };
        path.iter().map(name).collect()
    }

    /// Any text, with the new year and the known names, but with its other numbers as they are.
    pub fn year_in(&self, text: &str) -> String {
        let (old, new) = (self.from.year.to_string(), self.to.year.to_string());
        let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
        let change = |piece: &str| {
            let (word, rest) = piece.split_at(piece.trim_end_matches(|c| !is_in_word(c)).len());
            let years = digit_runs(word).filter(|run| word[run.clone()] == old);
            let dated = || syntax::apply(word, years.map(|run| (run, new.clone())).collect());
            self.names.get(word).cloned().unwrap_or_else(dated) + rest
        };
        text.split_inclusive(|c| !is_in_word(c)).map(change).collect()
    }

    /// One entry of a list of days.
    pub fn entry(&self, text: &str) -> String {
        let source = Source::new(text);
        syntax::apply(text, self.edits(&source, &source.all(), true))
    }

    /// A whole file.
    pub fn file(&self, text: &str) -> String {
        let source = Source::new(text);
        let ends_line = |&at: &usize| {
            let between = source.bytes(&(at - 1..at)).end..source.bytes(&(at..at + 1)).start;
            at == source.all().end || text[between].contains('\n')
        };
        let ends: Vec<_> =
            std::iter::once(0).chain((1..=source.all().end).filter(ends_line)).collect();
        let edits =
            ends.windows(2).flat_map(|line| self.edits(&source, &(line[0]..line[1]), false));
        syntax::apply(text, edits.collect())
    }

    fn edits(&self, source: &Source, tokens: &Entry, is_listed: bool) -> Vec<syntax::Edit> {
        // Beside a part's name, a bare 1 or 2 may be the part. Only the first in a list is the day.
        let has_part = source.texts(tokens).any(|text| names::part_of(text).is_some());
        let mut bare_days = match self.from.day.number() {
            1 | 2 if has_part => usize::from(is_listed),
            _ => usize::MAX,
        };
        let mut edits = Vec::new();
        for at in tokens.clone() {
            let (text, before) = (source.token(at), |steps| source.tokens.before(at, steps));
            let digits = text.trim_matches('"');
            let is_position = before(1) == "."
                || before(1) == "[" && source.token(at + 1) == "]"
                || ["nth", "skip", "get", "exit"].contains(&before(2));
            let new = if !self.is_old_day(digits) {
                self.name(text)
            } else if digits.starts_with('0') || !is_position && bare_days > 0 {
                bare_days = bare_days.saturating_sub(1);
                text.replace(digits, &self.spell(digits, false))
            } else {
                continue;
            };
            edits.push((source.bytes(&(at..at + 1)), new));
        }
        edits
    }

    /// Whether the number at `at` follows a word for a day. A module for `07.rs` is `_07`.
    fn is_day_word(&self, text: &str, at: usize) -> bool {
        let word = word_before(text, at);
        self.day_words.contains(&word) && (!word.is_empty() || &text[..at] == "_")
    }

    fn is_old_day(&self, digits: &str) -> bool {
        digits.len() <= 2 && digits.parse() == Ok(self.from.day.number())
    }

    /// The new day's number, padded if the `old` one shows that.
    fn spell(&self, old: &str, is_padded_in_doubt: bool) -> String {
        let is_padded = old.len() == 2 && (old.starts_with('0') || is_padded_in_doubt);
        format!("{:01$}", self.to.day.number(), 1 + usize::from(is_padded))
    }
}

/// The last word before `at`, in lower case: `day` in `SolveDay_07`. After a number it is that number.
fn word_before(text: &str, at: usize) -> String {
    let before = text[..at].trim_end_matches(['_', '-', ' ']);
    let start = match before.trim_end_matches(char::is_lowercase) {
        rest if rest.len() < before.len() => rest.strip_suffix(char::is_uppercase).unwrap_or(rest),
        rest => rest.trim_end_matches(|c: char| c.is_uppercase() || c.is_ascii_digit()),
    };
    before[start.len()..].to_lowercase()
}

#[cfg(test)]
pub(super) fn between(from: (u32, u8), to: (u32, u8)) -> Renumbering {
    let puzzle = |(year, day)| Puzzle { year: Year(year), day: crate::testing::day(day) };
    Renumbering::new(puzzle(from), puzzle(to))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_the_day_changes() {
        for (from, to, old, new) in [
            (8, 9, "Day08(u8, 8, \"in/8.txt {:8}\", t.8)", "Day09(u8, 9, \"in/9.txt {:8}\", t.8)"),
            (
                2,
                21,
                "solve_day_two(DayTwo, DAY_TWO, two)",
                "solve_day_twenty_one(DayTwentyOne, DAY_TWENTY_ONE, two)",
            ),
            (9, 10, "day09::DAY_9(\"d9p1\", \"09\")", "day10::DAY_10(\"d10p1\", \"10\")"),
            (1, 2, "aoc1_1(\"Day 1, Part 1\", \"in/1\")", "aoc2_1(\"Day 2, Part 1\", \"in/2\")"),
            (
                1,
                2,
                "read(1, nth(1));\nsolve!(1, part_one)",
                "read(2, nth(1));\nsolve!(1, part_one)",
            ),
        ] {
            assert_eq!(between((2021, from), (2021, to)).file(old), new);
        }
        let arm = between((2021, 2), (2021, 3)).entry("(2, 2) => day2::part2(),");
        assert_eq!(arm, "(3, 2) => day3::part2(),");
    }

    #[test]
    fn paths_show_padding_titles_and_the_word_for_a_day() {
        let mut numbers = between((2021, 12), (2022, 1));
        numbers.learn("y2021/solve12_caves.rs".as_ref(), "y2022/solve01.rs".as_ref());
        numbers.rename("aoc-2021", "aoc-2021");
        let new = numbers.entry("(2021, 12) => aoc_2021::y2021::solve12_caves::Solve12");
        assert_eq!(new, "(2022, 1) => aoc_2021::y2022::solve01::Solve01");
    }
}
