//! A choice of days, as `-d` takes it.

use super::Day;
use std::collections::BTreeSet;
use std::str::FromStr;

/// One day or more, written as `7` or `1-4,7`.
#[derive(Clone, Debug, PartialEq)]
pub struct Days(BTreeSet<Day>);

impl Days {
    /// The day, if there is only one.
    pub fn single(&self) -> Option<Day> {
        self.0.first().copied().filter(|_| self.0.len() == 1)
    }

    pub fn contains(&self, day: Day) -> bool {
        self.0.contains(&day)
    }
}

impl FromStr for Days {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut days = BTreeSet::new();
        for range in text.split(',') {
            let (first, last) = range.split_once('-').unwrap_or((range, range));
            let (first, last): (Day, Day) = (first.trim().parse()?, last.trim().parse()?);
            if first > last {
                return Err("a range starts with its earlier day, as in 1-4");
            }
            days.extend(last.and_earlier().filter(|&day| day >= first));
        }
        Ok(Self(days))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{day, seeded};
    use proptest::prelude::*;

    #[test]
    fn what_is_no_list_of_days_is_refused() {
        for text in ["", "1,", "-3", "3-", "4-1", "0-3", "1-26", "1-2-3", "1;2"] {
            assert!(text.parse::<Days>().is_err(), "{text}");
        }
        assert_eq!("day3-03, 3".parse::<Days>().unwrap().single(), Some(day(3)));
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_list_has_the_days_of_its_ranges(ranges in prop::collection::vec((1..=20_u8, 0..=5_u8), 1..4)) {
            let spell = |&(first, more): &(u8, u8)| match more {
                0 => first.to_string(),
                _ => format!("{first}-{}", first + more),
            };
            let days: Days = Vec::from_iter(ranges.iter().map(spell)).join(",").parse().unwrap();
            for number in 1..=25 {
                let is_listed = ranges.iter().any(|&(first, more)| (first..=first + more).contains(&number));
                prop_assert_eq!(days.contains(day(number)), is_listed);
            }
        }
    }
}
