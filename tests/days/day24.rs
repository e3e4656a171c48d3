use crate::support::{assert_robust, example, seeded};
use aoc_2022::day24::{parse, part1, part2};
use aoc_2022::error::Result;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

fn solve(input: &str) -> Result<(usize, usize)> {
    let valley = parse(input)?;
    Ok((part1(&valley)?, part2(&valley)?))
}

fn describe(width: usize, tiles: &[char], entrance: usize, exit: usize) -> String {
    let wall = |gap: usize| format!("#{}.{}#\n", "#".repeat(gap), "#".repeat(width - 1 - gap));
    let rows = tiles.chunks(width).map(|row| format!("#{}#\n", String::from_iter(row)));
    wall(entrance) + &rows.collect::<String>() + &wall(exit)
}

/// The minute at the end of each of the three trips, as far as they are possible.
fn naive(input: &str) -> Vec<usize> {
    let map = Vec::from_iter(input.lines().map(str::as_bytes));
    let (width, height) = (map[0].len() - 2, map.len() - 2);
    let is_clear = |x: usize, y: usize, minute: usize| {
        if map[y][x] == b'#' || y == 0 || y > height {
            return map[y][x] == b'.';
        }
        let (across, down) = (minute % width, minute % height);
        map[y][(x - 1 + across) % width + 1] != b'<'
            && map[y][(x - 1 + width - across) % width + 1] != b'>'
            && map[(y - 1 + down) % height + 1][x] != b'^'
            && map[(y - 1 + height - down) % height + 1][x] != b'v'
    };
    let gap = |y: usize| (map[y].iter().position(|&tile| tile == b'.').unwrap(), y);
    let (top, bottom) = (gap(0), gap(height + 1));

    let (mut arrivals, mut minute) = (Vec::new(), 0);
    for (from, to) in [(top, bottom), (bottom, top), (top, bottom)] {
        let period = width * height;
        let mut seen = vec![false; period * input.len()];
        let mut places = vec![from];
        while !places.contains(&to) {
            minute += 1;
            let moves = places.iter().flat_map(|&(x, y)| {
                [(x, y), (x - 1, y), (x + 1, y), (x, y.max(1) - 1), (x, y.min(height) + 1)]
            });
            let is_new = |&(x, y): &(usize, usize)| {
                let state = minute % period * input.len() + y * (width + 2) + x;
                is_clear(x, y, minute) && !std::mem::replace(&mut seen[state], true)
            };
            places = moves.filter(is_new).collect();
            if places.is_empty() {
                return arrivals;
            }
        }
        arrivals.push(minute);
    }
    arrivals
}

#[test]
fn solves_the_example() {
    assert_eq!(solve(&example(24)), Ok((14, 42)));
    assert_robust(&example(24), solve);
}

#[test]
fn a_blocked_valley_is_an_error() {
    assert_eq!(solve("#.###\n#...#\n#>>>#\n#...#\n###.#").unwrap_err().line(), 5);
}

#[test]
fn rejects_faults_in_the_walls() {
    let line = |input: &str| solve(input).unwrap_err().line();
    assert_eq!(line("#..#\n#..#\n##.#"), 1);
    assert_eq!(line("#.##\n#.##\n##.#"), 2);
    assert_eq!(line("#.##\n#...\n##.#"), 2);
    assert_eq!(line("#.##\n#..#\n#.>#"), 3);
    assert_eq!(line("#.##\n##.#"), 2);
}

/// Nothing slows the spread here, so each strip of columns is needed at the earliest minute.
#[test]
fn crosses_an_empty_valley_from_any_column() {
    for (entrance, exit) in (0..100).flat_map(|gap| [(gap, 0), (gap, 99)]) {
        let trip = usize::abs_diff(entrance, exit) + 10;
        assert_eq!(solve(&describe(100, &['.'; 900], entrance, exit)), Ok((trip, 3 * trip)));
    }
}

fn valleys() -> impl Strategy<Value = String> {
    let widths = prop_oneof![3 => 1..9_usize, 1 => select(vec![31, 32, 33, 64, 65, 150])];
    let heights = prop_oneof![3 => 1..7_usize, 1 => select(vec![7, 8, 9, 16, 17, 20])];
    (widths, heights).prop_flat_map(|(width, height)| {
        let tiles = vec(select(Vec::from_iter("<>^v......".chars())), width * height);
        (tiles, 0..width, 0..width)
            .prop_map(move |(tiles, entrance, exit)| describe(width, &tiles, entrance, exit))
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn agrees_with_a_breadth_first_search(input in valleys()) {
        let (valley, arrivals) = (parse(&input).unwrap(), naive(&input));
        prop_assert_eq!(part1(&valley).ok(), arrivals.first().copied());
        prop_assert_eq!(part2(&valley).ok(), arrivals.get(2).copied());
    }
}
