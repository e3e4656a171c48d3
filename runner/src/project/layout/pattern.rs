//! A path with placeholders, such as `src/bin/{day:02}.rs`.

use crate::puzzle::{Day, Part, Puzzle, Year};
use std::fmt;
use std::str::FromStr;

/// Bounds the time that matching takes.
const MOST_WILDCARDS: usize = 3;

const PLACEHOLDERS: [(&str, Piece); 6] = [
    ("{year}", Piece::Year),
    ("{day}", Piece::Day { is_padded: false }),
    ("{day:02}", Piece::Day { is_padded: true }),
    ("{day:word}", Piece::DayInWords),
    ("{part}", Piece::Part),
    ("*", Piece::Wildcard),
];

#[derive(Clone, Debug, PartialEq, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern {
    text: String,
    pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq)]
enum Piece {
    Text(String),
    Year,
    Day {
        is_padded: bool,
    },
    DayInWords,
    Part,
    /// Any text within one name.
    Wildcard,
}

/// What stood in the places of a pattern's placeholders.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Captures {
    pub year: Option<Year>,
    pub day: Option<Day>,
    /// As it was spelled.
    pub part: String,
    pub wildcard: String,
}

impl FromStr for Pattern {
    type Err = String;

    fn from_str(given: &str) -> Result<Self, String> {
        let text = given.replace('\\', "/");
        if text.starts_with(['/', '~'])
            || text.get(1..2) == Some(":")
            || text.split('/').any(|name| name == "..")
        {
            return Err(format!("{given:?} leads outside the repository; start from aoc.toml"));
        }
        let names = text.split('/').filter(|name| !["", "."].contains(name));
        let text = names.collect::<Vec<_>>().join("/");
        let (mut pieces, mut rest) = (Vec::new(), text.as_str());
        while !rest.is_empty() {
            let plain = rest.find(['{', '}', '*']).unwrap_or(rest.len());
            let (length, piece) = match PLACEHOLDERS.iter().find(|(name, _)| rest.starts_with(name))
            {
                Some((name, piece)) => (name.len(), piece.clone()),
                None if plain > 0 => (plain, Piece::Text(rest[..plain].to_owned())),
                None => {
                    return Err(format!(
                        "{given:?} has braces, but not {{year}}, {{day}}, {{day:02}}, \
                         {{day:word}} or {{part}}"
                    ));
                }
            };
            pieces.push(piece);
            rest = &rest[length..];
        }
        if pieces.iter().filter(|&piece| *piece == Piece::Wildcard).count() > MOST_WILDCARDS {
            return Err(format!("{given:?} has more than {MOST_WILDCARDS} `*`"));
        }
        Ok(Self { text, pieces })
    }
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

impl Pattern {
    /// Its text up to the day.
    pub fn before_day(&self) -> &str {
        self.text.split("{day").next().unwrap_or_default()
    }

    pub fn has_day_in_words(&self) -> bool {
        self.pieces.contains(&Piece::DayInWords)
    }

    pub fn has_year(&self) -> bool {
        self.pieces.contains(&Piece::Year)
    }

    pub fn has_day(&self) -> bool {
        self.pieces.iter().any(|piece| matches!(piece, Piece::Day { .. } | Piece::DayInWords))
    }

    pub fn has_part(&self) -> bool {
        self.pieces.contains(&Piece::Part)
    }

    /// Whether a year and a day make one path of it.
    pub fn is_exact(&self) -> bool {
        !self.has_part() && !self.pieces.contains(&Piece::Wildcard)
    }

    /// The path for `puzzle`, with the part and the wildcard as they are in `like`.
    pub fn fill(&self, puzzle: Puzzle, like: &Captures) -> String {
        let text = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Year => puzzle.year.to_string(),
            Piece::Day { is_padded } => {
                format!("{:01$}", puzzle.day.number(), 1 + usize::from(*is_padded))
            }
            Piece::DayInWords => puzzle.day.words(match self.before_day().chars().last() {
                Some('-') => "-",
                Some(letter) if letter.is_alphabetic() => "",
                _ => "_",
            }),
            Piece::Part => like.part.clone(),
            Piece::Wildcard => like.wildcard.clone(),
        };
        self.pieces.iter().map(text).collect()
    }

    pub fn captures(&self, path: &str) -> Option<Captures> {
        let mut captures = Captures::default();
        matches(&self.pieces, path, 0, &mut captures).then_some(captures)
    }
}

/// A regular expression would not do: a placeholder may stand twice, and takes a number whole.
fn matches(pieces: &[Piece], path: &str, at: usize, found: &mut Captures) -> bool {
    let rest = &path[at..];
    let Some((piece, later)) = pieces.split_first() else { return rest.is_empty() };
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    match piece {
        Piece::Text(text) => rest.starts_with(text) && matches(later, path, at + text.len(), found),
        Piece::Year => {
            let year = rest.get(..4).filter(|_| digits >= 4).and_then(|year| year.parse().ok());
            agrees(&mut found.year, year) && matches(later, path, at + 4, found)
        }
        Piece::Day { is_padded } => {
            // Day 1 is no part of `12`, unless the part follows.
            let length = digits
                .saturating_sub(usize::from(later.first() == Some(&Piece::Part) && digits > 2));
            let is_spelled = if *is_padded { length == 2 } else { !rest.starts_with('0') };
            let day = rest[..length].parse().ok().filter(|_| is_spelled);
            agrees(&mut found.day, day) && matches(later, path, at + length, found)
        }
        Piece::DayInWords => Day::in_words(rest).is_some_and(|(day, after)| {
            agrees(&mut found.day, Some(day))
                && matches(later, path, path.len() - after.len(), found)
        }),
        Piece::Part => Part::BOTH.iter().flat_map(|part| part.spellings()).any(|spelling| {
            found.part = spelling.to_owned();
            rest.starts_with(spelling) && matches(later, path, at + spelling.len(), found)
        }),
        Piece::Wildcard => {
            let name = rest.split('/').next().unwrap_or_default();
            let splits_a_number = |end: usize| {
                let is_digit = |at: usize| path.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
                end > 0 && is_digit(at + end - 1) && is_digit(at + end)
            };
            (0..=name.len()).filter(|&end| name.is_char_boundary(end)).any(|end| {
                let mut tried = Captures { wildcard: name[..end].to_owned(), ..found.clone() };
                let is_match = !splits_a_number(end) && matches(later, path, at + end, &mut tried);
                if is_match {
                    *found = tried;
                }
                is_match
            })
        }
    }
}

/// A placeholder that stands twice means the same both times.
fn agrees<T: PartialEq + Copy>(known: &mut Option<T>, new: Option<T>) -> bool {
    new.is_some_and(|new| *known.get_or_insert(new) == new)
}

impl Captures {
    /// The part that the file is for, which a wildcard can hold too, as in `day1b` or
    /// `01/count_part_two`.
    pub fn part(&self) -> Option<Part> {
        let word = self.wildcard.trim_start_matches(['_', '-', '.']).to_lowercase();
        let after_title = ["part", "_p", "-p"].iter().find_map(|mark| word.rsplit_once(mark));
        let word = after_title.map(|(_, end)| end).or(word.strip_prefix('p')).unwrap_or(&word);
        Part::spelled(&self.part).or(Part::spelled(word.trim_start_matches(['_', '-'])))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::day;
    use proptest::prelude::*;

    #[test]
    fn a_number_is_matched_whole_and_as_it_is_padded() {
        for (pattern, path, expected) in [
            ("src/bin/{day:02}.rs", "src/bin/07.rs", Some((7, None))),
            ("src/bin/{day:02}.rs", "src/bin/7.rs", None),
            ("day{day}.rs", "day07.rs", None),
            ("day{day}.rs", "day26.rs", None),
            ("./day{day}\\day{day}.rs", "day3/day3.rs", Some((3, None))),
            ("day{day}/day{day}.rs", "day3/day4.rs", None),
            ("{day}*.txt", "12-b.txt", Some((12, Some(Part::Two)))),
            ("*{day}.txt", "a12.txt", Some((12, Some(Part::One)))),
            ("day{day}*/main.rs", "day4_camp/main.rs", Some((4, None))),
            ("day{day}*.rs", "day4/main.rs", None),
            ("day_{day:word}.rs", "day_twenty_one.rs", Some((21, None))),
            ("{day:02}/*/main.rs", "03/count_part_two/main.rs", Some((3, Some(Part::Two)))),
            ("{day}/part_{part}.rs", "1/part_two.rs", Some((1, Some(Part::Two)))),
        ] {
            let found = pattern.parse::<Pattern>().unwrap().captures(path);
            let found = found.map(|captures| (captures.day.unwrap().number(), captures.part()));
            assert_eq!(found, expected, "{pattern} {path}");
        }
    }

    #[test]
    fn a_pattern_stays_inside_the_repository() {
        for text in ["../{day}", "/in/{day}", "a/../../{day}", "C:\\{day}", "~/{day}", "{dya}"] {
            assert!(text.parse::<Pattern>().is_err(), "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn what_is_filled_in_is_found_again(
            text in "[a-zé/]{0,4}\\{year\\}[a-z_/]{1,4}\\{day(:02)?\\}[a-z.]{0,4}",
            number in 1..=25_u8,
            other in "\\PC{0,20}",
        ) {
            let pattern: Pattern = format!("x{text}").parse().unwrap();
            let puzzle = Puzzle { year: Year(2023), day: day(number) };
            let found = pattern.captures(&pattern.fill(puzzle, &Captures::default())).unwrap();
            prop_assert_eq!((found.year, found.day), (Some(puzzle.year), Some(puzzle.day)));
            let _ = (pattern.captures(&other), other.parse::<Pattern>().map(|pattern| pattern.captures(&text)));
        }
    }
}
