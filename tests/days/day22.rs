use crate::support::{assert_robust, example, seeded};
use aoc_2022::day22::{parse, part1, part2};
use aoc_2022::error::Result;
use proptest::collection::vec;
use proptest::prelude::*;
use std::collections::BTreeMap;

const NETS: [&str; 11] = [
    "#   /####/#   ",
    "#   /####/ #  ",
    "#   /####/  # ",
    "#   /####/   #",
    " #  /####/ #  ",
    " #  /####/  # ",
    "##  / ###/ #  ",
    "##  / ###/  # ",
    "##  / ###/   #",
    "##  / ## /  ##",
    "###  /  ###",
];
const STEPS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// Whether there is a wall, for each column and row.
type Tiles = BTreeMap<(i32, i32), bool>;
/// A tile and a heading.
type Pose = ((i32, i32), usize);
type Vector = [i32; 3];

fn solve(input: &str) -> Result<(usize, usize)> {
    let notes = parse(input)?;
    Ok((part1(&notes), part2(&notes)?))
}

/// Draws `net` in one of its eight orientations. The top row has no walls.
fn draw(net: &str, orientation: u8, size: usize, walls: &[bool]) -> String {
    let mut faces: Vec<Vec<char>> = net.split('/').map(|row| row.chars().collect()).collect();
    if orientation & 1 != 0 {
        faces = (0..faces[0].len()).map(|x| faces.iter().map(|row| row[x]).collect()).collect();
    }
    if orientation & 2 != 0 {
        faces.reverse();
    }
    if orientation & 4 != 0 {
        faces.iter_mut().for_each(|row| row.reverse());
    }
    let mut walls = walls.iter().cycle();
    let line = |y: usize| {
        let tile = |x: usize| match faces[y / size][x / size] {
            ' ' => ' ',
            _ if y > 0 && walls.next() == Some(&true) => '#',
            _ => '.',
        };
        String::from_iter((0..faces[0].len() * size).map(tile)).trim_end().to_owned() + "\n"
    };
    (0..faces.len() * size).map(line).collect()
}

fn flat_step(tiles: &Tiles, ((x, y), heading): Pose) -> Pose {
    let (dx, dy) = STEPS[heading];
    let ahead = (1..).map(|n| ((x + n * dx).rem_euclid(64), (y + n * dy).rem_euclid(64)));
    ({ ahead }.find(|tile| tiles.contains_key(tile)).unwrap(), heading)
}

/// A step on the surface of a cube around the origin, whose tiles' centres are 2 apart.
fn step_in_space(place: Vector, way: Vector, size: i32) -> (Vector, Vector) {
    let outward = place.map(|n| n / size);
    let ahead = [0, 1, 2].map(|i| place[i] + 2 * way[i]);
    if ahead.iter().all(|n| n.abs() <= size) {
        (ahead, way)
    } else {
        ([0, 1, 2].map(|i| place[i] + way[i] - outward[i]), outward.map(|n| -n))
    }
}

/// Pastes the board onto a cube, tile by tile.
fn paste(tiles: &Tiles, start: Pose, size: i32) -> BTreeMap<Pose, (Vector, Vector)> {
    let mut pasted = BTreeMap::new();
    let mut pending = vec![(start, ([1 - size, 1 - size, size], [1, 0, 0]))];
    while let Some((((x, y), heading), (place, way))) = pending.pop() {
        if tiles.contains_key(&(x, y)) && pasted.insert(((x, y), heading), (place, way)).is_none() {
            let (dx, dy) = STEPS[heading];
            pending.push((((x + dx, y + dy), heading), step_in_space(place, way, size)));
            let up = place.map(|n| n / size);
            let turned = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| up[i] * way[j] - up[j] * way[i]);
            pending.push((((x, y), (heading + 1) % 4), (place, turned)));
        }
    }
    pasted
}

/// For a board whose top row starts with an open tile.
fn naive(input: &str, size: i32) -> (usize, usize) {
    let (board, path) = input.trim_end().split_once("\n\n").unwrap();
    let mut tiles = Tiles::new();
    for (y, row) in (0..).zip(board.lines()) {
        let row = (0..).zip(row.chars()).filter(|&(_, tile)| tile != ' ');
        tiles.extend(row.map(|(x, tile)| ((x, y), tile == '#')));
    }
    let start = ((board.find('.').unwrap() as i32, 0), 0);
    let walk = |step: &dyn Fn(Pose) -> Pose| {
        let mut pose = start;
        for leg in path.split_inclusive(['L', 'R']) {
            for _ in 0..leg.trim_end_matches(['L', 'R']).parse().unwrap() {
                pose = Some(step(pose)).filter(|next| !tiles[&next.0]).unwrap_or(pose);
            }
            pose.1 = (pose.1 + leg.matches('R').count() + 3 * leg.matches('L').count()) % 4;
        }
        let ((x, y), heading) = pose;
        (1000 * (y + 1) + 4 * (x + 1)) as usize + heading
    };
    let on_cube = paste(&tiles, start, size);
    let on_board = BTreeMap::from_iter(on_cube.iter().map(|(&pose, &place)| (place, pose)));
    let cube_step = |pose| on_board[&step_in_space(on_cube[&pose].0, on_cube[&pose].1, size)];
    (walk(&|pose| flat_step(&tiles, pose)), walk(&cube_step))
}

#[test]
fn solves_the_example() {
    assert_eq!(naive(&example(22), 3), (3017, 6013));
    assert_eq!(solve(&example(22)), Ok((3017, 6013)));
    assert_robust(&example(22), solve);
}

#[test]
fn skips_whole_laps() {
    let board = draw(NETS[0], 0, 3, &[false]);
    // Both numbers leave 5 when divided by a lap of 3 or of 12.
    assert_eq!(
        solve(&format!("{board}\n120000000000000005")),
        Ok(naive(&format!("{board}\n5"), 3))
    );
}

#[test]
fn only_part_2_needs_a_net() {
    for shape in ["######", "###/###", "##  /####", "#   /####", "#   /####/#  #", "## #/ ###"] {
        for orientation in 0..8 {
            let notes = parse(&(draw(shape, orientation, 2, &[false]) + "\n0R1")).unwrap();
            assert_eq!(part1(&notes) / 1000, 2);
            assert!(part2(&notes).is_err(), "{shape} {orientation}");
        }
    }
}

#[test]
fn names_the_row_whose_indentation_was_changed() {
    let notes = draw(NETS[8], 4, 4, &[false]) + "\n3R2";
    assert!(notes.starts_with(' ') && solve(&notes).is_ok());
    let each_row =
        |change: fn(&str) -> String| Vec::from_iter(notes.lines().map(change)).join("\n");
    let fifth_row = notes.match_indices('\n').nth(3).unwrap().0 + 1;
    for (text, line) in [
        (notes.trim().to_owned(), 1),
        (format!(" {notes}"), 1),
        (format!("\n{}", notes.trim()), 2),
        (each_row(|row| row.trim().into()), 1),
        (each_row(|row| format!("  {row}")), 1),
        (format!("{} {}", &notes[..fifth_row], &notes[fifth_row..]), 5),
    ] {
        assert_eq!(parse(&text).err().map(|error| error.line()), Some(line), "{text}");
    }
}

#[test]
fn rejects_a_missing_or_cut_off_path() {
    assert_eq!(solve("..\n..\n").unwrap_err().line(), 2);
    assert_eq!(solve("..\n..\n\n3R").unwrap_err().line(), 4);
}

#[test]
fn rejects_a_board_whose_rectangle_would_not_fit_in_memory() {
    let ragged = ".".repeat(40_000) + &"\n.".repeat(40_000) + "\n\n1";
    assert_eq!(solve(&ragged).unwrap_err().line(), 1);
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn folds_every_net_in_every_orientation(
        size in 1..5_usize,
        walls in vec(proptest::bool::weighted(0.1), 97),
        path in "([0-9]{1,2}[LR]){20}[0-9]",
    ) {
        for (net, orientation) in NETS.into_iter().flat_map(|net| (0..8).map(move |o| (net, o))) {
            let input = draw(net, orientation, size, &walls) + "\n" + &path;
            prop_assert_eq!(solve(&input), Ok(naive(&input, size as i32)), "{}", input);
        }
    }
}
