use crate::support::{assert_robust, example, seeded};
use aoc_2022::day17::{parse, part1, part2};
use aoc_2022::error::Result;
use proptest::prelude::*;

fn solve(input: &str) -> Result<(usize, u64)> {
    let jets = parse(input)?;
    Ok((part1(&jets), part2(&jets)?))
}

/// The height after each number of rocks, cell by cell.
fn naive_heights(jets: &str, rocks: usize) -> Vec<usize> {
    let shapes: [&[(usize, usize)]; 5] = [
        &[(0, 0), (1, 0), (2, 0), (3, 0)],
        &[(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)],
        &[(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)],
        &[(0, 0), (0, 1), (0, 2), (0, 3)],
        &[(0, 0), (1, 0), (0, 1), (1, 1)],
    ];
    let mut filled = vec![[false; 7]; 4 * rocks + 8];
    let mut heights = vec![0];
    let mut jets = jets.chars().cycle();
    for (rock, shape) in shapes.into_iter().cycle().take(rocks).enumerate() {
        let fits =
            |x: usize, y: usize| shape.iter().all(|(dx, dy)| x + dx < 7 && !filled[y + dy][x + dx]);
        let (mut x, mut y) = (2_usize, heights[rock] + 3);
        loop {
            let pushed = if jets.next() == Some('<') { x.saturating_sub(1) } else { x + 1 };
            x = if fits(pushed, y) { pushed } else { x };
            if y == 0 || !fits(x, y - 1) {
                break;
            }
            y -= 1;
        }
        shape.iter().for_each(|(dx, dy)| filled[y + dy][x + dx] = true);
        heights.push(shape.iter().map(|(_, dy)| y + dy + 1).fold(heights[rock], usize::max));
    }
    heights
}

/// Part 2 trusts a pattern of growth that has held for thousands of rocks.
fn naive(jets: &str) -> (usize, u64) {
    let (start, heights) = (2000, naive_heights(jets, 5000));
    let growth = Vec::from_iter(heights[start..].windows(2).map(|pair| pair[1] - pair[0]));
    let period = (1..1000).find(|&period| growth.starts_with(&growth[period..])).unwrap();
    let rocks = 1_000_000_000_000 - start as u64;
    let laps = rocks / period as u64 * (heights[start + period] - heights[start]) as u64;
    (heights[2022], laps + heights[start + (rocks % period as u64) as usize] as u64)
}

#[test]
fn solves_the_example() {
    assert_eq!(solve(&example(17)), Ok((3234, 1_600_000_000_001)));
    assert_robust(&example(17), solve);
}

#[test]
fn a_column_may_stay_open() {
    for jets in ["<", ">", "<<<<>", "><>>"] {
        assert_eq!(solve(jets), Ok(naive(jets)), "{jets}");
    }
}

#[test]
fn rocks_may_fall_ever_deeper() {
    for jets in ["<<>><><><>>>", "<>><>><<>>><<", ">><><<<>>><>>>", "<<><>>><><><<>>"] {
        assert_eq!(solve(jets), Ok(naive(jets)), "{jets}");
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn agrees_with_dropping_cells(jets in "[<>]{1,120}") {
        prop_assert_eq!(solve(&jets), Ok(naive(&jets)));
    }
}
