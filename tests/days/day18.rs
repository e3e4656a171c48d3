use crate::support::{assert_robust, example, seeded};
use aoc_2022::day18::{parse, part1, part2};
use aoc_2022::error::Result;
use proptest::collection::vec;
use proptest::prelude::*;
use std::collections::BTreeSet;

fn solve(input: &str) -> Result<(usize, usize)> {
    parse(input).map(|droplet| (part1(&droplet), part2(&droplet)))
}

fn describe(cubes: &[[i32; 3]]) -> String {
    cubes.iter().map(|[x, y, z]| format!("{x},{y},{z}\n")).collect()
}

/// For coordinates from -3 to 3.
fn naive(cubes: &[[i32; 3]]) -> (usize, usize) {
    let around = |[x, y, z]: [i32; 3]| {
        [-1, 1].into_iter().flat_map(move |d| [[x + d, y, z], [x, y + d, z], [x, y, z + d]])
    };
    let lava = BTreeSet::from_iter(cubes.iter().copied());
    let (mut steam, mut pending) = (BTreeSet::new(), vec![[4_i32; 3]]);
    while let Some(cell) = pending.pop() {
        if cell.iter().all(|n| n.abs() <= 4) && !lava.contains(&cell) && steam.insert(cell) {
            pending.extend(around(cell));
        }
    }
    let faces = || lava.iter().copied().flat_map(around);
    (faces().filter(|c| !lava.contains(c)).count(), faces().filter(|c| steam.contains(c)).count())
}

#[test]
fn solves_the_example() {
    assert_eq!(solve(&example(18)), Ok((66, 56)));
    assert_robust(&example(18), solve);
}

#[test]
fn takes_any_extent() {
    for far in (58..68).chain([i32::MAX]) {
        for cube in [[far, 0, 0], [0, -far, 0], [0, 0, far]] {
            assert_eq!(solve(&describe(&[[0; 3], cube])), Ok((12, 12)), "{cube:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn agrees_with_a_flood_fill(mut cubes in vec([-3..=3, -3..=3, -3..=3], 1..500)) {
        let (all, outer) = naive(&cubes);
        prop_assert_eq!(solve(&describe(&cubes)), Ok((all, outer)));
        // A distant cube forces the sparse layout.
        cubes.push([0, 1, i32::MIN]);
        prop_assert_eq!(solve(&describe(&cubes)), Ok((all + 6, outer + 6)));
    }
}
