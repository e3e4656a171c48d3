//! Reads a day from a name, such as `day7`, `Day_07` or `solve_day_twenty_one`.

use super::Day;

/// Those of 21 to 25 are made of two of these.
const WORDS: [&str; 20] = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];
const SEPARATORS: [char; 3] = ['_', '-', ' '];

impl Day {
    /// The day that is all of `name`, as in `day7`, `Day07` or `day_seven`.
    pub fn named(name: &str) -> Option<Self> {
        Self::starting(name).filter(|(_, rest)| rest.is_empty()).map(|(day, _)| day)
    }

    /// The day that `name` starts with, and what follows it.
    pub fn starting(name: &str) -> Option<(Self, &str)> {
        let rest = after(name, "day")?.trim_start_matches(SEPARATORS);
        let after_digits = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        match &rest[..rest.len() - after_digits.len()] {
            "" => Self::in_words(rest),
            digits => Some((digits.parse().ok()?, after_digits)),
        }
    }

    /// The first day anywhere in `name`, as in `test_day_07_part2`.
    pub fn within(name: &str) -> Option<Self> {
        let starts = name.char_indices().map(|(at, _)| at);
        let mut starts = starts.filter(|&at| !name[..at].ends_with(char::is_alphabetic));
        starts.find_map(|at| Some(Self::starting(&name[at..])?.0))
    }

    /// The number in words that `text` starts with, and what follows it.
    pub fn in_words(text: &str) -> Option<(Self, &str)> {
        fn whole_word(text: &str) -> Option<(u8, &str)> {
            let mut found =
                (1..).zip(WORDS).filter_map(|(number, word)| Some((number, after(text, word)?)));
            found.find(|(_, rest)| !rest.starts_with(char::is_lowercase))
        }
        let ones = after(text, "twenty").map(|rest| rest.trim_start_matches(SEPARATORS));
        let compound = ones.and_then(whole_word).map(|(ones, rest)| (20 + ones, rest));
        let (number, rest) = compound.or_else(|| whole_word(text))?;
        Some((number.try_into().ok()?, rest))
    }

    /// Such as `seven`, or `twenty_one` if `_` is the `joiner`.
    pub fn words(self, joiner: &str) -> String {
        match usize::from(self.number()) {
            number @ ..=20 => WORDS[number - 1].to_owned(),
            number => format!("twenty{joiner}{}", WORDS[number - 21]),
        }
    }
}

/// What follows `word` at the start of `text`, in any case.
fn after<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::day;

    #[test]
    fn every_day_is_read_in_digits_and_in_words() {
        for day in day(25).and_earlier() {
            for number in [day.to_string(), format!("{:02}", day.number())]
                .into_iter()
                .chain(["", "_", "-"].map(|joiner| day.words(joiner)))
            {
                assert_eq!(Day::named(&format!("day{number}")), Some(day), "{number}");
                assert_eq!(Day::starting(&format!("Day-{number}.rs")), Some((day, ".rs")));
                assert_eq!(Day::within(&format!("é_day_{number}_part_two")), Some(day));
            }
        }
    }

    #[test]
    fn other_names_are_no_days() {
        for name in ["today1", "day100", "day0", "days", "day_tent", "day_twenty_six", "dé", "7"] {
            assert_eq!(Day::within(name), None, "{name}");
        }
        assert_eq!(Day::named("day1_old"), None);
        assert_eq!(Day::within("DayFourteenSolver"), Some(day(14)));
    }
}
