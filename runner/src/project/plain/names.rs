//! Tells part 1 from part 2 by a name. A name never decides whether a function is an entry point.

use crate::puzzle::{Day, Part};

/// The words and the numbers of a name or a label: `Day01_part2` has `day`, `01`, `part` and `2`.
fn pieces(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    let goes_on = |before: &char, next: &char| {
        (before.is_ascii_digit() && next.is_ascii_digit())
            || (before.is_alphabetic() && next.is_lowercase())
            || (before.is_uppercase() && next.is_uppercase())
    };
    let pieces = letters.chunk_by(goes_on).filter(|piece| piece[0].is_alphanumeric());
    pieces.map(|piece| String::from_iter(piece).to_lowercase()).collect()
}

fn numbered(piece: &str) -> Option<Part> {
    match piece.trim_start_matches('0') {
        "first" => Some(Part::One),
        "second" => Some(Part::Two),
        other => Part::spelled(other),
    }
}

/// The one part that a name or a piece of code spells out, as `part1`, `solve_pt_b`, `p2` and
/// `second_part` do.
pub fn part_of(text: &str) -> Option<Part> {
    let pieces = pieces(text);
    let apart = pieces.windows(2).filter_map(|pair| match [pair[0].as_str(), pair[1].as_str()] {
        ["part" | "pt" | "p", number] | [number @ ("first" | "second"), "part"] => numbered(number),
        _ => None,
    });
    let joined = pieces.iter().filter_map(|piece| numbered(piece.strip_prefix("part")?));
    let mut parts = apart.chain(joined);
    parts.next().filter(|&first| parts.all(|other| other == first))
}

/// The part that a name may mean by its number, as `task2` and `advent7_1` do, and the rest of the
/// name. The number may as well be a helper's, as in `dist2`.
pub fn number_in(name: &str, day: Day) -> Option<(Part, String)> {
    let mut pieces = pieces(name);
    let at = pieces.iter().rposition(|piece| numbered(piece).is_some())?;
    let part = numbered(&pieces.remove(at))?;
    let is_the_day = at > 0 && pieces[at - 1] == "day" && part as u8 == day.number();
    let is_within_name = at < pieces.len() && at > 0 && pieces[at].parse::<u8>().is_ok();
    (!is_the_day && !is_within_name).then(|| (part, pieces.concat()))
}

/// Whether an argument of this name is a folder, and so neither the text nor its path.
pub fn is_folder(argument: &str) -> bool {
    argument.ends_with("dir")
}

/// A name without its underscores, to be held against what [`number_in`] leaves.
pub fn stem(name: &str) -> String {
    pieces(name).concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::day;

    #[test]
    fn a_name_tells_the_part_apart_from_the_day() {
        let names = "part2 part_2 part_two p2 solve_pt_b day01_part2 _aoc_01_part2 second_part \
                     part_2_solution PartTwo d1p2 parttwo part02";
        for name in names.split_whitespace() {
            assert_eq!(part_of(name), Some(Part::Two), "{name}");
        }
        for name in ["part", "solve", "part12", "step2", "partition", "day2", "(p1, p2)"] {
            assert_eq!(part_of(name), None, "{name}");
        }
        let number = |name| number_in(name, day(2)).map(|(part, stem)| format!("{stem} {part}"));
        assert_eq!(number("advent2_1").unwrap(), "advent2 1");
        assert_eq!(number("day2_2").unwrap(), "day2 2");
        assert_eq!(number("solution_a").unwrap(), "solution 1");
        assert_eq!(number("first").unwrap(), " 1");
        assert_eq!(["solve_day_two", "day02", "run"].map(number), [None, None, None]);
    }
}
