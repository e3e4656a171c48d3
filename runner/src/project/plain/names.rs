//! What players call the functions of a day.

use crate::puzzle::Part;

/// What may stand around a part's number, as in `solve_part_one` and `part1_solution`.
const WORDS: &str =
    "part solution solve puzzle problem process star task answer run calculate get p";

pub const PARSERS: [&str; 4] = ["parse", "parse_input", "parse_data", "generator"];

/// What the one function is called in a file for one part.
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
