//! What the name of a data file says about it.

use crate::puzzle::{Day, Puzzle, Year};

/// What players call an example. The two short ones count only as whole words.
pub const EXAMPLE_WORDS: [&str; 9] =
    ["ex", "eg", "example", "sample", "test", "demo", "small", "short", "toy"];
/// What says that a file is an input.
const INPUT_WORDS: [&str; 4] = ["input", "inputs", "in", "data"];
/// What may stand beside those. Any other word, as in `02_large.txt`, makes it another file.
const NEUTRAL_WORDS: &str = "txt dat d day days y year aoc puzzle part p real full my src res resource resources assets files";

/// How well a path suits a day's input, the worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// It is that of another day or year, or of no day.
    Foreign,
    /// `inputs/02_large.txt`
    Qualified,
    /// `res/day02.txt`
    Plain,
    /// `inputs/02.txt`
    SaysInput,
}

/// The runs of letters and the runs of digits in `text`.
fn words(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
        let is_number = text.chars().next()?.is_ascii_digit();
        let end = text.find(|c: char| !c.is_alphanumeric() || c.is_ascii_digit() != is_number);
        let word;
        (word, text) = text.split_at(end.unwrap_or(text.len()));
        Some(word)
    })
}

pub fn is_example(path: &str) -> bool {
    let path = path.to_lowercase();
    let (short, long) = EXAMPLE_WORDS.split_at(2);
    long.iter().any(|word| path.contains(word)) || words(&path).any(|word| short.contains(&word))
}

/// Whether it names what a solver's result is compared with.
pub fn is_answer(path: &str) -> bool {
    ["answer", "output", "expected", "result"].iter().any(|word| path.contains(word))
}

/// Whether a file's extension allows it to be an input or an example.
pub fn is_data(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or_default();
    name.rsplit_once('.').is_none_or(|(_, extension)| {
        let known = ["txt", "in", "input", "dat", "data", "csv"];
        known.iter().any(|known| extension.eq_ignore_ascii_case(known)) || is_example(extension)
    })
}

/// What is left of `path` without the folders that it shares with `source`, and those folders.
pub fn beside<'a>(path: &'a str, source: &str) -> (&'a str, &'a str) {
    let folders = path.match_indices('/').map(|(at, _)| at + 1);
    let shared = folders.take_while(|&end| source.starts_with(&path[..end])).last().unwrap_or(0);
    (&path[shared..], &path[..shared])
}

/// Whether `text` has the number of `day`, in digits or in words.
pub fn has_day(text: &str, day: Day) -> bool {
    words(text).any(|word| word.len() <= 2 && word.parse() == Ok(day.number()))
        || Day::within(text) == Some(day)
        || text.split(['/', '.']).any(|name| Day::in_words(name) == Some((day, "")))
}

/// How the file at `path` suits `puzzle`, whose code is in the file at `source`. What the two paths
/// have in common, such as a title, says nothing against it.
pub fn fit(path: &str, source: &str, Puzzle { year, day }: Puzzle) -> Fit {
    let (rest, shared) = beside(path, source);
    let mut is_own = has_day(shared, day);
    if !is_own && !has_day(rest, day) {
        return Fit::Foreign;
    }
    let (rest, source) = (rest.to_lowercase(), source.to_lowercase());
    is_own |= Day::within(&rest) == Some(day);
    let (mut says_input, mut is_qualified) = (false, false);
    for word in words(&rest) {
        match word.parse::<u32>() {
            Ok(number) if number == u32::from(day.number()) => is_own = true,
            Ok(number) if number == year.0 || (!is_own && number == year.0 % 100) => {}
            // Such as the copy for part 1.
            Ok(1) if is_own => {}
            Ok(number) if Year::is_likely(number) => return Fit::Foreign,
            Ok(1..=25) if !is_own => return Fit::Foreign,
            Err(_) if INPUT_WORDS.contains(&word) => says_input = true,
            Err(_) if words(NEUTRAL_WORDS).chain(words(&source)).any(|known| known == word) => {}
            _ => is_qualified = true,
        }
    }
    match (is_qualified, says_input) {
        (true, _) => Fit::Qualified,
        (false, false) => Fit::Plain,
        (false, true) => Fit::SaysInput,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::day;

    #[test]
    fn a_name_says_input_only_if_it_says_nothing_else() {
        for (fit_expected, source, paths) in [
            (Fit::SaysInput, "src/day2.rs", "inputs/02.txt input/year2022/day02.txt data/2 d2.in"),
            (Fit::SaysInput, "02-rps/src/main.rs", "02-rps/input 02-rps/input1.txt in/02-rps.txt"),
            (Fit::SaysInput, "src/day_two.rs", "inputs/day_two.txt inputs/two.txt input/22/2.txt"),
            (Fit::Plain, "src/day2.rs", "src/day2.txt res/2.txt"),
            (Fit::Qualified, "src/day2.rs", "inputs/02_large.txt frames/2.txt old/inputs/2.txt"),
            (Fit::Qualified, "src/day2.rs", "puzzles/day02.txt inputs/02_1000.txt"),
            (Fit::Foreign, "day-02/src/main.rs", "day-01/input2.txt input.txt input/2021/2.txt"),
            (Fit::Foreign, "src/day2.rs", "inputs/12.txt inputs/3-2.txt src/input.txt"),
        ] {
            let puzzle = Puzzle { year: Year(2022), day: day(2) };
            for path in paths.split(' ') {
                assert_eq!(fit(path, source, puzzle), fit_expected, "{path}");
            }
        }
    }
}
