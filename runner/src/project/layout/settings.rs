//! `aoc.toml`, version 1.

use super::pattern::Pattern;
use crate::failure::{Exit, Failure, Result};
use crate::puzzle::printed::AnswerPattern;
use crate::puzzle::{Day, Puzzle, Year};
use serde::Deserialize;
use std::collections::BTreeMap;
use toml::Spanned;

pub const FILE_NAME: &str = "aoc.toml";
pub const VERSION: i64 = 1;

/// How a day is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RunAs {
    Macros,
    Functions,
    Program,
}

/// The whole file, or one day's table in it. What is left out is detected.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    version: Option<Spanned<i64>>,
    year: Option<Spanned<u32>>,
    days: Option<Spanned<Pattern>>,
    input: Option<Spanned<Pattern>>,
    examples: Option<Spanned<Pattern>>,
    pub run: Option<RunAs>,
    pub parse: Option<String>,
    parts: Option<Spanned<Vec<String>>>,
    pub trim: Option<bool>,
    #[serde(default)]
    pub params: BTreeMap<String, Parameter>,
    dir: Option<Spanned<Pattern>>,
    pub args: Option<Vec<String>>,
    pub answer: Option<AnswerPattern>,
    #[serde(default)]
    day: BTreeMap<DayKey, Spanned<Settings>>,
}

/// The value of a function's further argument.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(untagged, expecting = "a parameter is a number, a text or a boolean")]
pub enum Parameter {
    Integer(i64),
    Float(f64),
    Boolean(bool),
    Text(String),
}

/// `14`, or `2023-14`. Those without a year sort first, and so are overridden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
struct DayKey(Option<Year>, Day);

impl TryFrom<String> for DayKey {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let (year, day) =
            text.split_once('-').map_or((None, &*text), |pair| (Some(pair.0), pair.1));
        Ok(Self(year.map(str::parse).transpose()?, day.parse()?))
    }
}

impl Settings {
    /// `name` is how users are shown the file.
    pub fn parse(text: &str, name: &str) -> Result<Self> {
        let refuse = |at: usize, cause: &str| {
            let line = 1 + text.as_bytes()[..at].iter().filter(|&&byte| byte == b'\n').count();
            let hint = "mend that line; `cargo aoc adopt --force` writes the file anew";
            Exit::Project.because(format!("line {line} of {name}: {}", cause.trim_end()), hint)
        };
        let malformed = |error: toml::de::Error| {
            refuse(error.span().map_or(0, |span| span.start), error.message())
        };
        // First, as a later version may have keys that we do not know.
        let table: toml::Table = text.parse().map_err(malformed)?;
        if let Some(newer) = table.get("version").and_then(toml::Value::as_integer)
            && newer > VERSION
        {
            return Err(newer_version(name, newer));
        }
        let settings: Self = toml::from_str(text).map_err(malformed)?;
        match &settings.version {
            Some(version) if *version.get_ref() == VERSION => {}
            other => {
                let at = other.as_ref().map_or(0, |version| version.span().start);
                return Err(refuse(at, &format!("the file must start with `version = {VERSION}`")));
            }
        }
        let in_days = settings.day.values().map(|day| day.get_ref().fault(Some(day.span().start)));
        let fault = settings.fault(None).or_else(|| in_days.flatten().next());
        fault.map_or(Ok(()), |(at, cause)| Err(refuse(at, cause))).map(|()| settings)
    }

    /// Where a value makes no sense, and why. `table` is where it starts, if it is one day's.
    fn fault(&self, table: Option<usize>) -> Option<(usize, &'static str)> {
        fn unless<T>(value: &Option<Spanned<T>>, holds: impl Fn(&T) -> bool) -> Option<usize> {
            value.as_ref().filter(|value| !holds(value.get_ref())).map(|value| value.span().start)
        }
        let names_day = |pattern: &Pattern| table.is_some() || pattern.has_day();
        let days_have_year = self.days.as_ref().is_some_and(|pattern| pattern.get_ref().has_year());
        let is_whole_file_only =
            self.version.is_some() || self.year.is_some() || !self.day.is_empty();
        [
            (table.filter(|_| is_whole_file_only), "`version`, `year` and `day` belong at the top"),
            (
                unless(&self.year, |year| year.to_string().parse::<Year>().is_ok()),
                "no event has this year",
            ),
            (unless(&self.days, names_day), "`days` needs {day} or {day:02}"),
            (unless(&self.input, names_day), "`input` needs {day} or {day:02}"),
            (unless(&self.examples, names_day), "`examples` needs {day} or {day:02}"),
            (
                unless(&self.input, Pattern::is_exact),
                "`input` is one file, so it has no * or {part}",
            ),
            (
                unless(&self.input, |pattern| {
                    pattern.has_year() || !days_have_year || self.year.is_some()
                }),
                "`input` needs {year}, as `days` has it",
            ),
            (unless(&self.dir, |pattern| !pattern.to_string().contains('*')), "`dir` has no *"),
            (
                unless(&self.parts, |parts| matches!(parts.len(), 1 | 2)),
                "`parts` has one or two entries",
            ),
            (
                unless(&self.parts, |parts| parts.iter().all(|entry| is_expression(entry))),
                "an entry of `parts` is a function's name or a Rust expression",
            ),
        ]
        .into_iter()
        .find_map(|(at, cause)| Some((at?, cause)))
    }

    /// These settings, with the tables of `puzzle` laid over them.
    pub fn for_puzzle(&self, puzzle: Puzzle) -> Self {
        let is_own =
            |key: &DayKey| key.1 == puzzle.day && key.0.is_none_or(|year| year == puzzle.year);
        let tables = self.day.iter().filter(|(key, _)| is_own(key));
        tables.fold(self.clone(), |base, (_, top)| {
            let top = top.get_ref().clone();
            Self {
                days: top.days.or(base.days),
                input: top.input.or(base.input),
                examples: top.examples.or(base.examples),
                run: top.run.or(base.run),
                parse: top.parse.or(base.parse),
                parts: top.parts.or(base.parts),
                trim: top.trim.or(base.trim),
                params: base.params.into_iter().chain(top.params).collect(),
                dir: top.dir.or(base.dir),
                args: top.args.or(base.args),
                answer: top.answer.or(base.answer),
                ..base
            }
        })
    }

    /// The days whose table says where their source is.
    pub fn own_sources(&self) -> impl Iterator<Item = (Option<Year>, Day, &Pattern)> {
        self.day.iter().filter_map(|(key, table)| Some((key.0, key.1, table.get_ref().days()?)))
    }

    pub fn year(&self) -> Option<Year> {
        self.year.as_ref().map(|year| Year(*year.get_ref()))
    }

    pub fn days(&self) -> Option<&Pattern> {
        self.days.as_ref().map(Spanned::get_ref)
    }

    pub fn input(&self) -> Option<&Pattern> {
        self.input.as_ref().map(Spanned::get_ref)
    }

    pub fn examples(&self) -> Option<&Pattern> {
        self.examples.as_ref().map(Spanned::get_ref)
    }

    pub fn dir(&self) -> Option<&Pattern> {
        self.dir.as_ref().map(Spanned::get_ref)
    }

    /// The entries of `parts`, with the day and the year filled in.
    pub fn parts(&self, puzzle: Puzzle) -> Option<Vec<String>> {
        Some(self.parts.as_ref()?.get_ref().iter().map(|entry| filled(entry, puzzle)).collect())
    }
}

/// `text` with `{day}`, `{day:02}` and `{year}` filled in.
pub fn filled(text: &str, Puzzle { year, day }: Puzzle) -> String {
    text.replace("{day}", &day.to_string())
        .replace("{day:02}", &format!("{:02}", day.number()))
        .replace("{year}", &year.to_string())
}

fn is_expression(entry: &str) -> bool {
    let any_day = Puzzle { year: Year::FIRST, day: Day::FIRST };
    syn::parse_str::<syn::Expr>(&filled(entry, any_day)).is_ok()
}

impl std::fmt::Display for Parameter {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Integer(number) => number.fmt(formatter),
            Self::Float(number) => number.fmt(formatter),
            Self::Boolean(flag) => flag.fmt(formatter),
            Self::Text(text) => text.fmt(formatter),
        }
    }
}

fn newer_version(name: &str, version: i64) -> Failure {
    let message = format!("{name} is from a newer version of this tool (format {version})");
    Exit::Project.because(message, "update cargo-aoc")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::day;
    use proptest::prelude::*;

    /// Every key of version 1. This text must open in every later release.
    const FORMAT_1: &str = r#"version = 1
year = 2024
days = "src/bin/{day:02}.rs"
input = "data/inputs/{day:02}.txt"
examples = "data/examples/{day:02}*.txt"
run = "functions"
parse = "parse"
parts = ["part_one", "part_two"]
trim = false
dir = "day{day}"
args = ["{input}"]
answer = "Part {part}: {answer}"

[day.14]
params = { width = 101, name = "a" }

[day.2024-14]
run = "program"
params = { width = 11 }
"#;

    #[test]
    fn version_1_opens_and_the_nearest_table_wins() {
        let settings = Settings::parse(FORMAT_1, FILE_NAME).unwrap();
        let of = |year, number| settings.for_puzzle(Puzzle { year: Year(year), day: day(number) });
        assert_eq!(settings.year(), Some(Year(2024)));
        assert_eq!(of(2024, 14).input().unwrap().to_string(), "data/inputs/{day:02}.txt");
        assert_eq!((of(2024, 13).run, of(2024, 13).params.len()), (Some(RunAs::Functions), 0));
        assert_eq!(of(2023, 14).params["width"], Parameter::Integer(101));
        assert_eq!(of(2024, 14).params["width"], Parameter::Integer(11));
        assert_eq!(of(2024, 14).params["name"], Parameter::Text("a".into()));
        assert_eq!(of(2024, 14).run, Some(RunAs::Program));
    }

    #[test]
    fn an_entry_of_parts_may_name_the_day_and_the_year() {
        let text = "version = 1\nparts = ['Day{day:02}::new(input).solve({year}, {day})']";
        let puzzle = Puzzle { year: Year(2020), day: day(3) };
        let parts = Settings::parse(text, FILE_NAME).unwrap().parts(puzzle).unwrap();
        assert_eq!(parts, ["Day03::new(input).solve(2020, 3)"]);
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        for (rest, line, words) in [
            ("inptu = \"a\"", 2, "`inptu`"),
            ("\ninput = \"../{day}.txt\"", 3, "outside the repository"),
            ("input = \"input.txt\"", 2, "needs {day}"),
            ("days = \"{year}/{day}.rs\"\ninput = \"{day}\"", 3, "needs {year}"),
            ("run = \"fast\"", 2, "`functions`"),
            ("year = 24", 2, "year"),
            ("answer = \"Part 1\"", 2, "{answer}"),
            ("parts = []", 2, "one or two"),
            ("parts = ['part1(input) }']", 2, "Rust expression"),
            ("[day.26]", 2, "1 to 25"),
            ("[day.2]\nwidth = 1", 3, "`width`"),
            ("[day.2]\nyear = 2020", 2, "at the top"),
            ("trim = ", 2, ""),
        ] {
            let message =
                Settings::parse(&format!("version = 1\n{rest}"), "f").unwrap_err().message;
            assert!(message.starts_with(&format!("line {line} of f")), "{message}");
            assert!(message.contains(words), "{message}");
        }
        assert!(Settings::parse("year = 2020", "f").unwrap_err().message.contains("version = 1"));
        assert!(Settings::parse("version = 2\nx = 1", "f").unwrap_err().message.contains("newer"));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn a_damaged_file_opens_or_names_a_line(at in 0..FORMAT_1.len(), junk in "[^0-9]{1,3}") {
            let text = [&FORMAT_1[..at], &junk, &FORMAT_1[at..]].concat();
            let message = Settings::parse(&text, "f").err().map(|failure| failure.message);
            prop_assert!(message.is_none_or(|message| message.starts_with("line ")));
        }
    }
}
