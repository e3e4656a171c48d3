//! The stars of all years as one Markdown table, with a column for each year.

use super::steps::YearStatus;
use crate::puzzle::{Day, Year};
use std::collections::{BTreeMap, BTreeSet};

const STAR: &str = "⭐";

type Stars = BTreeMap<Year, BTreeMap<Day, usize>>;

/// The `old` table, brought up to date for `years`. Only the site can take a star away.
pub fn table(old: &str, years: &[YearStatus]) -> String {
    let mut stars = read(old);
    for status in years {
        let known = stars.entry(status.year).or_default();
        for day in &status.days {
            let count = known.entry(day.day).or_default();
            *count = if status.is_from_site { day.stars } else { day.stars.max(*count) };
        }
    }
    write(&stars)
}

fn read(table: &str) -> Stars {
    let mut rows = table.lines().filter_map(|line| {
        Some(line.trim().strip_prefix('|')?.split('|').map(str::trim).collect::<Vec<_>>())
    });
    let (headings, mut stars) = (rows.next().unwrap_or_default(), Stars::new());
    for cells in rows {
        let Ok(day) = cells[0].parse() else { continue };
        for (heading, cell) in headings.iter().zip(&cells) {
            if let Ok(year) = heading.parse() {
                stars.entry(year).or_default().insert(day, cell.matches(STAR).count());
            }
        }
    }
    stars
}

fn write(stars: &Stars) -> String {
    let row = |first: &str, cell: &dyn Fn(Year, &BTreeMap<Day, usize>) -> String| {
        let cells = stars.iter().map(|(&year, days)| format!(" {} |", cell(year, days)));
        format!("| {first} |{}\n", String::from_iter(cells))
    };
    let starred = stars.values().flatten().filter(|(_, count)| **count > 0);
    let mut table = row("Day", &|year, _| year.to_string()) + &row("---:", &|_, _| ":---".into());
    for day in BTreeSet::from_iter(starred.map(|(day, _)| day)) {
        table += &row(&day.to_string(), &|_, days| STAR.repeat(*days.get(day).unwrap_or(&0)));
    }
    table + &row("Total", &|_, days| days.values().sum::<usize>().to_string())
}

#[cfg(test)]
mod tests {
    use super::super::steps::DayStatus;
    use super::*;

    fn status(year: u32, is_from_site: bool, stars: [usize; 3]) -> YearStatus {
        let day = |(number, stars)| DayStatus {
            year: Year(year),
            day: crate::testing::day(number),
            locked: false,
            stars,
            solvers: Vec::new(),
            input: false,
            puzzle: false,
            examples: 0,
            part1: None,
            part2: None,
        };
        let days = (1..).zip(stars).map(day).collect();
        YearStatus { year: Year(year), days, is_from_site, trouble: None }
    }

    #[test]
    fn other_years_stay_and_only_the_site_takes_a_star_away() {
        let old =
            "\r\n| Day | 2019 | 2021 | 2023 |\r\n|--|--|--|--|\r\n|   1 | ⭐ | ⭐⭐ | ⭐⭐ |\r\n";
        let years = [status(2021, false, [1, 0, 1]), status(2023, true, [1, 0, 2])];
        let new = "| Day | 2019 | 2021 | 2023 |\n| ---: | :--- | :--- | :--- |\n\
                   | 1 | ⭐ | ⭐⭐ | ⭐ |\n| 3 |  | ⭐ | ⭐⭐ |\n| Total | 1 | 3 | 3 |\n";
        assert_eq!(table(old, &years), new);
        assert_eq!(table(new, &[]), new);
    }
}
