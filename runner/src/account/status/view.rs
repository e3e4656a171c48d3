//! The player's stars and files, day by day.

use super::steps::YearStatus;
use crate::term::table::Table;
use crate::term::{self, Audience, BOLD, DIM, NOTABLE, json, paint};

/// One line for the year.
pub fn show_total(YearStatus { year, days, .. }: &YearStatus) {
    let stars: usize = days.iter().map(|day| day.stars).sum();
    let heading = paint(BOLD, format_args!("AOC {year}"));
    term::line(format_args!("{heading}  {stars} of {} stars", 2 * days.len()));
}

/// A table of the days that are started. JSON has all days.
pub fn show_days(status: &YearStatus, audience: Audience) {
    if audience == Audience::Json {
        return status.days.iter().for_each(json::object);
    }
    show_total(status);
    let days: Vec<_> = status.days.iter().filter(|day| day.is_started()).collect();
    if days.is_empty() {
        return;
    }
    let mut table = Table::new(&[
        ">Day",
        "Stars",
        "Solvers",
        "Input",
        "Puzzle",
        ">Examples",
        "Part 1",
        "Part 2",
    ]);
    let tick = |is_there| if is_there { "yes".to_owned() } else { paint(DIM, "-") };
    for day in days {
        let parts = crate::failure::join(&day.solvers, ", ");
        table.row([
            day.day.to_string(),
            match day.stars {
                0 if day.locked => paint(DIM, "locked"),
                0 => tick(false),
                stars => paint(NOTABLE, "*".repeat(stars)),
            },
            if parts.is_empty() { tick(false) } else { parts },
            tick(day.input),
            tick(day.puzzle),
            if day.examples == 0 { tick(false) } else { day.examples.to_string() },
            day.part1.clone().unwrap_or_default(),
            day.part2.clone().unwrap_or_default(),
        ]);
    }
    table.print();
}
