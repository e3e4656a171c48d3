//! The names that files have in `sealed/`, such as `2022/day1.txt`.

use super::answers;
use crate::puzzle::{Day, Year};
use std::path::Path;

pub const FOLDER: &str = "sealed";

/// Whether the package at `root` has a sealed copy of this input.
pub fn has_input(root: &Path, year: Year, day: Day) -> bool {
    root.join(FOLDER).join(input_name(year, day) + ".age").exists()
}

/// The year that `name` lies in, and the rest of the name.
pub fn year_of(name: &str) -> Option<(Year, &str)> {
    let (year, rest) = name.split_once('/')?;
    Some((year.parse().ok()?, rest))
}

/// An input has this name wherever it lies.
pub fn input_name(year: Year, day: Day) -> String {
    format!("{year}/day{day}.txt")
}

pub fn is_input(name: &str) -> bool {
    year_of(name).and_then(|(_, rest)| Day::named(rest.strip_suffix(".txt")?)).is_some()
}

/// `answers.toml` is sealed day by day, so that two machines that solve different days do not
/// change the same file.
pub fn answers_name(year: Year, day: Day) -> String {
    format!("{year}/answers.day{day}.toml")
}

/// The year and the day of a name from [`answers_name`], or only the year for a whole file.
pub fn answers_of(name: &str) -> Option<(Year, Option<Day>)> {
    let (year, rest) = year_of(name)?;
    let day = || Day::named(rest.strip_prefix("answers.")?.strip_suffix(".toml")?);
    Some((year, if rest == answers::FILE_NAME { None } else { Some(day()?) }))
}
