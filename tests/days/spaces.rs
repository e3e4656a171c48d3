//! Empty lines in the middle of an input, and the line numbers of the faults after them.

use crate::support::{error_line, example};
use aoc_2022::*;

/// Makes line `n` of `text` line `2n`.
fn spaced(text: &str) -> String {
    text.lines().flat_map(|line| ["  \n", line, "\n"]).collect()
}

#[test]
fn empty_lines_are_skipped_where_they_separate_nothing() {
    macro_rules! check {
        ($($number:literal $day:ident)+) => {$(
            let solve = |text: &str| $day::part1(&$day::parse(text).unwrap());
            let text = example($number);
            assert_eq!(solve(&spaced(&text)), solve(&text), "day {}", $number);
        )+};
    }
    check!(3 day3 4 day4 6 day6 7 day7 8 day8 9 day9 10 day10 12 day12 14 day14 15 day15 16 day16);
    check!(17 day17 18 day18 19 day19 20 day20 21 day21 23 day23 24 day24 25 day25);
}

#[test]
fn faults_that_show_after_reading_name_the_true_line() {
    let badges = day3::parse(&spaced("aa\nbb\ncc")).map(|sums| error_line(day3::part2(&sums)));
    assert_eq!(badges, Ok(Some(6)));
    assert_eq!(error_line(day6::part1(&day6::parse(&spaced("aaaa")).unwrap())), Some(2));
    let notes = "\n\n".to_owned()
        + &example(11).replace("true: throw to monkey 4", "true: throw to monkey 5");
    assert_eq!(error_line(day11::parse(&notes)), Some(14));
    assert_eq!(error_line(day12::parse(&spaced("SE\naS\naa"))), Some(4));
    assert_eq!(error_line(day12::part1(&day12::parse(&spaced("Sa\naE\naa")).unwrap())), Some(4));
    let sensor = spaced("Sensor at x=0, y=0: closest beacon is at x=1, y=0");
    assert_eq!(error_line(day15::part2(&day15::parse(&sensor).unwrap())), Some(2));
    assert_eq!(
        error_line(day16::parse(&spaced("Valve AA has flow rate=0; tunnel leads to valve BB"))),
        Some(2)
    );
    assert_eq!(
        error_line(day21::part1(&day21::parse(&spaced("a: 0\nroot: a / a")).unwrap())),
        Some(4)
    );
    assert_eq!(error_line(day23::parse(&spaced("..\n.."))), Some(4));
    assert_eq!(error_line(day24::parse(&spaced("#.##\n#.##\n##.#"))), Some(4));
}
