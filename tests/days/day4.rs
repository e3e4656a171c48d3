use crate::support::{assert_robust, error_line, example};
use aoc_2022::day4::{parse, part1, part2};
use aoc_2022::error::Result;

fn solve(input: &str) -> Result<(usize, usize)> {
    parse(input).map(|pairs| (part1(&pairs), part2(&pairs)))
}

#[test]
fn solves_the_example() {
    assert_eq!(solve(&example(4)), Ok((3, 6)));
    assert_robust(&example(4), solve);
}

#[test]
fn short_and_long_numbers_mix_in_any_order() {
    let ends = [3, 7, 12, 99, 100];
    let ranges = Vec::from_iter(
        ends.iter().flat_map(|&a| ends.map(|b| a..=b)).filter(|range| !range.is_empty()),
    );
    let (mut input, mut expected) = (String::new(), (0, 0));
    for (one, other) in ranges.iter().flat_map(|one| ranges.iter().map(move |other| (one, other))) {
        input += &format!("{}-{},{}-{}\n", one.start(), one.end(), other.start(), other.end());
        let shared = one.clone().filter(|section| other.contains(section)).count();
        expected.0 += usize::from(shared == one.clone().count().min(other.clone().count()));
        expected.1 += usize::from(shared > 0);
    }
    assert_eq!(solve(&input), Ok(expected));
}

#[test]
fn a_range_runs_upwards_and_fits_in_32_bits() {
    assert_eq!(solve("0-4294967295,7-7"), Ok((1, 1)));
    for pair in ["5-4,1-2", "1-2,3-4294967296", "1-2,3", "1-2"] {
        assert_eq!(error_line(solve(&format!("1-1,1-1\n{pair}"))), Some(2), "{pair}");
    }
}
