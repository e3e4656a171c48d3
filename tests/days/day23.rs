use crate::support::{assert_robust, example};
use aoc_2022::day23::{parse, part1, part2};
use aoc_2022::error::Result;
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};
use std::collections::{BTreeMap, BTreeSet};

fn solve(input: &str) -> Result<(usize, usize)> {
    let scan = parse(input)?;
    Ok((part1(&scan), part2(&scan)?))
}

#[test]
fn solves_the_example() {
    assert_eq!(solve(&example(23)), Ok((64, 15)));
    assert_robust(&example(23), solve);
}

#[test]
fn elves_that_stand_apart_never_move() {
    assert_eq!(solve("#"), Ok((0, 1)));
    assert_eq!(solve(&format!("#{}#", ".".repeat(1000))), Ok((1000, 1)));
}

#[test]
fn empty_ground_changes_nothing() {
    let rows = example(23).lines().map(|row| format!("{row:.<300}\n")).collect::<String>();
    assert_eq!(solve(&(format!("{:.<300}\n", "").repeat(40) + &rows)), solve(&example(23)));
}

#[test]
fn needs_an_elf() {
    assert_eq!(solve("..\n..\n").unwrap_err().line(), 2);
}

/// Rows and columns.
type Elves = BTreeSet<(isize, isize)>;

fn naive_round(elves: &Elves, round: usize) -> Elves {
    let mut wishes = BTreeMap::<_, Vec<_>>::new();
    for &(y, x) in elves {
        let sides = [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().cycle().skip(round % 4);
        let is_clear = |&(dy, dx): &(isize, isize)| {
            (-1..=1).all(|off| !elves.contains(&(y + dy + off * dx, x + dx + off * dy)))
        };
        let clear: Vec<_> = sides.take(4).filter(is_clear).collect();
        let (dy, dx) = if matches!(clear.len(), 0 | 4) { (0, 0) } else { clear[0] };
        wishes.entry((y + dy, x + dx)).or_default().push((y, x));
    }
    wishes
        .into_iter()
        .flat_map(|(to, from)| if from.len() == 1 { vec![to] } else { from })
        .collect()
}

fn empty_tiles(elves: &Elves) -> usize {
    let extent = |axis: fn(&(isize, isize)) -> isize| {
        elves.iter().map(axis).max().unwrap().abs_diff(elves.iter().map(axis).min().unwrap()) + 1
    };
    extent(|elf| elf.0) * extent(|elf| elf.1) - elves.len()
}

/// One wrong move changes the rest of the game, and with it the round in which it ends.
#[test]
fn agrees_with_a_set_of_elves() {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    // Most of these start with the least margin, and so outgrow their field.
    for (height, width) in
        [(1, 1), (2, 2), (1, 58), (58, 1), (10, 10), (26, 10), (10, 42), (20, 20), (2, 100)]
    {
        let mut elves: Elves = (0..height * width)
            .filter(|&tile| tile == 0 || random.next_u32() % 4 < 3)
            .map(|tile| (tile / width, tile % width))
            .collect();
        let tile = |y, x| if elves.contains(&(y, x)) { '#' } else { '.' };
        let row = |y| (0..width).map(move |x| tile(y, x)).chain(['\n']);
        let input: String = (0..height).flat_map(row).collect();
        let (mut rounds, mut after_ten) = (0, 0);
        loop {
            let next = naive_round(&elves, rounds);
            rounds += 1;
            if rounds <= 10 {
                after_ten = empty_tiles(&next);
            }
            if std::mem::replace(&mut elves, next) == elves {
                break;
            }
        }
        assert_eq!(solve(&input), Ok((after_ten, rounds)), "{width} by {height}");
    }
}
