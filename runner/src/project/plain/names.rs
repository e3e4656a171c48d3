//! What players call the functions of a day.

use crate::puzzle::Part;
use crate::source::Function;

/// What may stand around a part's number, as in `solve_part_one` and `part1_solution`.
const WORDS: &str =
    "part solution solve puzzle problem process star task answer run calculate get p";

pub const PARSERS: [&str; 4] = ["parse", "parse_input", "parse_data", "generator"];

/// What the one function is called in a file for one part, or where it answers both.
pub const WHOLE_FILE: [&str; 4] = ["process", "solve", "solution", "run"];

/// The part that a function of this name solves.
pub fn part_of(name: &str) -> Option<Part> {
    let is_day = |word: &str| word.strip_prefix("day").is_some_and(|it| it.parse::<u8>().is_ok());
    let name: String = name.to_lowercase().split('_').filter(|word| !is_day(word)).collect();
    let mut rest = name.as_str();
    while let Some(shorter) =
        WORDS.split(' ').find_map(|it| rest.strip_prefix(it).or(rest.strip_suffix(it)))
    {
        rest = shorter;
    }
    match rest {
        "first" => Some(Part::One),
        "second" => Some(Part::Two),
        _ => Part::spelled(rest).filter(|_| rest != name),
    }
}

/// Whether they take the input, and are named as `count` or `count1` is to `count2`.
pub fn are_twins(one: &Function, two: &Function) -> bool {
    let stem =
        two.name.strip_suffix('2').filter(|it| !it.contains("parse") && !it.contains("read"));
    let takes_input =
        |it: &Function| it.name.contains("input") || it.arguments[0].0.contains("input");
    stem.is_some_and(|it| one.name == format!("{it}1") || one.name == it.trim_end_matches('_'))
        && takes_input(one)
        && takes_input(two)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_names_are_known_and_helpers_are_not_taken_for_them() {
        let known = "part1 part_1 part_one p1 puzzle_1 solution1 solution_a solve_part_one first \
                     part_1_solution day03_part1 solve1";
        known.split_whitespace().for_each(|it| assert_eq!(part_of(it), Some(Part::One), "{it}"));
        assert_eq!(["part_b", "second"].map(part_of), [Some(Part::Two); 2]);
        for name in "a one part solve parse_part1 part1_slow part12 test_part1 step2".split(' ') {
            assert_eq!(part_of(name), None, "{name}");
        }
    }
}
