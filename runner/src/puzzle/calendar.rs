//! When puzzles unlock. Every function is given the time, so all of them can be tested.

use crate::puzzle::{Day, Puzzle, Year};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;
use std::time::Duration;

/// The site's clock is UTC−5 all year.
const SITE_OFFSET: Offset = Offset::constant(-5);

/// The first year with 12 days instead of 25.
const FIRST_SHORT_YEAR: Year = Year(2025);

/// The lengths of the events.
#[derive(Clone, Copy, Default)]
pub struct Calendar {
    /// The last day of the years after 2025, should the site depart from 12.
    pub later_last_day: Option<Day>,
}

impl Calendar {
    /// Whether the length of `year` is our assumption.
    pub fn is_assumed(year: Year) -> bool {
        year > FIRST_SHORT_YEAR
    }

    pub fn last_day(self, year: Year) -> Day {
        let usual = if year < FIRST_SHORT_YEAR { 25 } else { 12 };
        let announced = self.later_last_day.filter(|_| Self::is_assumed(year));
        announced.or(Day::try_from(usual).ok()).unwrap_or(Day::FIRST)
    }

    pub fn has(self, puzzle: Puzzle) -> bool {
        puzzle.year >= Year::FIRST && puzzle.day <= self.last_day(puzzle.year)
    }

    /// The last day has one puzzle; its second star is for having all the others.
    pub fn is_finale(self, puzzle: Puzzle) -> bool {
        puzzle.day == self.last_day(puzzle.year)
    }

    /// The puzzle that unlocked less than a day ago, if `year` is under way.
    pub fn today(self, year: Year, now: Timestamp) -> Option<Day> {
        let date = SITE_OFFSET.to_datetime(now);
        let day = Day::try_from(date.day().unsigned_abs()).ok()?;
        let under_way = date.month() == 12 && u32::try_from(date.year()) == Ok(year.0);
        (under_way && day <= self.last_day(year)).then_some(day)
    }
}

/// When `puzzle` opens.
pub fn unlock(puzzle: Puzzle) -> Timestamp {
    let midnight = || {
        let (year, day) = (puzzle.year.0.try_into().ok()?, puzzle.day.number().try_into().ok()?);
        SITE_OFFSET.to_timestamp(DateTime::new(year, 12, day, 0, 0, 0, 0).ok()?).ok()
    };
    midnight().unwrap_or(Timestamp::MAX)
}

/// How long `puzzle` stays locked, or `None` once it is open.
pub fn locked_for(puzzle: Puzzle, now: Timestamp) -> Option<Duration> {
    time_until(unlock(puzzle), now)
}

/// How far ahead `moment` is, or `None` once it has come.
pub fn time_until(moment: Timestamp, now: Timestamp) -> Option<Duration> {
    (moment > now).then(|| (moment.as_duration() - now.as_duration()).unsigned_abs())
}

/// The year of the latest event that has begun.
pub fn latest_year(now: Timestamp) -> Year {
    let date = SITE_OFFSET.to_datetime(now);
    Year(u32::from(date.year().unsigned_abs()) - u32::from(date.month() < 12))
}

/// A wait as people say it, rounded up to the second: `4m 47s`.
pub fn spell_wait(wait: Duration) -> String {
    let seconds = wait.as_secs() + u64::from(wait.subsec_nanos() > 0);
    let amounts = [seconds / 86_400, seconds / 3600 % 24, seconds / 60 % 60, seconds % 60];
    let first = amounts.iter().position(|&amount| amount > 0).unwrap_or(3);
    let words = amounts.iter().zip(['d', 'h', 'm', 's']).skip(first);
    words.map(|(amount, unit)| format!("{amount}{unit}")).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn puzzle(year: u32, day: u8) -> Puzzle {
        Puzzle { year: Year(year), day: day.try_into().unwrap() }
    }

    fn at(time: &str) -> Timestamp {
        time.parse().unwrap()
    }

    #[test]
    fn a_day_unlocks_at_five_utc_in_every_zone() {
        let second = Some(Duration::from_secs(1));
        for time in ["2022-12-02T04:59:59Z", "2022-12-02T18:59:59+14:00", "2022-12-01T20:59:59-08"]
        {
            assert_eq!(locked_for(puzzle(2022, 2), at(time)), second, "{time}");
        }
        assert_eq!(locked_for(puzzle(2022, 2), at("2022-12-02T05:00:00Z")), None);
    }

    #[test]
    fn years_have_twelve_days_from_2025() {
        let usual = Calendar::default();
        assert!(usual.has(puzzle(2024, 25)) && usual.has(puzzle(2025, 12)));
        assert!(!usual.has(puzzle(2025, 13)) && !usual.has(puzzle(2026, 13)));
        assert!(!usual.has(puzzle(2014, 1)));
        let longer = Calendar { later_last_day: Some(puzzle(2026, 15).day) };
        assert!(longer.has(puzzle(2026, 15)) && !longer.has(puzzle(2025, 13)));
    }

    #[test]
    fn today_follows_the_site_clock() {
        let today = |time| Calendar::default().today(Year(2025), at(time)).map(Day::number);
        assert_eq!(today("2025-12-01T04:59:59Z"), None);
        assert_eq!(today("2025-12-03T04:59:59Z"), Some(2));
        assert_eq!(today("2025-12-13T05:00:00Z"), None);
        assert_eq!(latest_year(at("2025-12-01T04:59:59Z")), Year(2024));
        assert_eq!(latest_year(at("2025-12-01T05:00:00Z")), Year(2025));
    }

    #[test]
    fn waits_are_rounded_up() {
        assert_eq!(spell_wait(Duration::from_millis(286_100)), "4m 47s");
        assert_eq!(spell_wait(Duration::from_secs(86_401)), "1d 0h 0m 1s");
        assert_eq!(spell_wait(Duration::ZERO), "0s");
    }
}
