//! Which puzzle, and which of its solvers.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// The year of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Year(pub u32);

impl Year {
    /// The first event.
    pub const FIRST: Self = Self(2015);

    /// Whether a number in a name, in code or in output is likely to mean an event's year.
    pub fn is_likely(number: impl Into<u64>) -> bool {
        (2015..2100).contains(&number.into())
    }
}

impl FromStr for Year {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(year) if (Self::FIRST.0..=9998).contains(&year) => Ok(Self(year)),
            _ => Err("a year has four digits, and the first is 2015"),
        }
    }
}

/// A day from 1 to 25.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Day(u8);

impl Day {
    pub const FIRST: Self = Self(1);
    pub const LAST: Self = Self(25);
    const RANGE: &str = "a day is a number from 1 to 25, such as 2, 02 or day2";

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn next(self) -> Option<Self> {
        Self::try_from(self.0 + 1).ok()
    }

    /// The days from the first to this one.
    pub fn and_earlier(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (1..=self.0).map(Self)
    }
}

impl TryFrom<u8> for Day {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        if (1..=25).contains(&number) { Ok(Self(number)) } else { Err(Self::RANGE) }
    }
}

impl FromStr for Day {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::named(text).map_or_else(|| text.parse::<u8>().or(Err(Self::RANGE))?.try_into(), Ok)
    }
}

/// One of a day's two parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub enum Part {
    One = 1,
    Two = 2,
}

impl Part {
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];
    const RANGE: &str = "a part is 1 or 2, also written part1 or part2";

    pub fn other(self) -> Self {
        if self == Self::One { Self::Two } else { Self::One }
    }

    /// How players number it.
    pub fn spellings(self) -> [&'static str; 3] {
        if self == Self::One { ["1", "one", "a"] } else { ["2", "two", "b"] }
    }

    pub fn spelled(word: &str) -> Option<Self> {
        Self::BOTH.into_iter().find(|part| part.spellings().contains(&word))
    }

    /// How files and the macros spell it.
    pub fn key(self) -> &'static str {
        match self {
            Self::One => "part1",
            Self::Two => "part2",
        }
    }
}

impl From<Part> for u8 {
    fn from(part: Part) -> Self {
        part as Self
    }
}

impl TryFrom<u8> for Part {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Self::BOTH.into_iter().find(|&part| part as u8 == number).ok_or(Self::RANGE)
    }
}

impl FromStr for Part {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.to_ascii_lowercase();
        text.strip_prefix("part").unwrap_or(&text).parse::<u8>().or(Err(Self::RANGE))?.try_into()
    }
}

/// One day of one year.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub year: Year,
    pub day: Day,
}

/// A solver as the macros register it. They sort by day and part, the unnamed one first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SolverId {
    pub day: Day,
    pub part: Part,
    pub name: Option<String>,
    /// One call gives both parts. Such a solver is listed under each of them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub both: bool,
}

impl SolverId {
    /// The function on `Factory` that the macros generate for it.
    pub fn symbol(&self) -> String {
        let suffix = self.name.as_ref().map(|name| format!("_{}", name.to_lowercase()));
        let part = if self.both { "both" } else { self.part.key() };
        format!("day{}_{part}{}", self.day, suffix.unwrap_or_default())
    }

    /// What `--name` calls it.
    pub fn variant(&self) -> &str {
        self.name.as_deref().unwrap_or("default")
    }

    pub fn is_same_part(&self, other: &Self) -> bool {
        (self.day, self.part) == (other.day, other.part)
    }
}

impl fmt::Display for Year {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        u8::from(*self).fmt(f)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "day {} of {}", self.day, self.year)
    }
}

/// cargo-aoc's spelling, which scripts match.
impl fmt::Display for SolverId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Day {} - Part {}", self.day, self.part)?;
        self.name.iter().try_for_each(|name| write!(f, " - {name}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_and_parts_have_several_spellings() {
        for text in ["2", "02", "day2", "day02", "Day2"] {
            assert_eq!(text.parse(), Ok(Day(2)), "{text}");
        }
        for text in ["0", "26", "-1", "day", "", "2x", "dày2", "258"] {
            assert!(text.parse::<Day>().is_err(), "{text}");
        }
        assert_eq!(["1", "part2"].map(str::parse), [Ok(Part::One), Ok(Part::Two)]);
        assert!("3".parse::<Part>().is_err());
        assert!("22".parse::<Year>().is_err());
    }

    #[test]
    fn a_solver_is_spelled_as_the_macros_do() {
        let solver =
            SolverId { day: Day(2), part: Part::One, name: Some("FastPath".into()), both: false };
        assert_eq!(solver.symbol(), "day2_part1_fastpath");
        assert_eq!(solver.to_string(), "Day 2 - Part 1 - FastPath");
    }
}
