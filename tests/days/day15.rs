use crate::support::{assert_robust, error_line, example, seeded};
use aoc_2022::day15::{parse, part1, part2};
use aoc_2022::error::Result;
use proptest::collection::vec;
use proptest::prelude::*;

fn solve(input: &str) -> Result<(i64, i64)> {
    parse(input).and_then(|report| Ok((part1(&report), part2(&report)?)))
}

#[test]
fn solves_the_example() {
    assert_eq!(solve(&example(15)), Ok((43, 24_000_013)));
    assert_robust(&example(15), solve);
}

type Point = (i64, i64);

fn write(sensors: &[(Point, Point)]) -> String {
    let line = |((x, y), (beacon_x, beacon_y)): &(Point, Point)| {
        format!("Sensor at x={x}, y={y}: closest beacon is at x={beacon_x}, y={beacon_y}\n")
    };
    sensors.iter().map(line).collect()
}

fn distance(one: Point, other: Point) -> i64 {
    (one.0 - other.0).abs() + (one.1 - other.1).abs()
}

/// A sensor whose range ends just short of `free`.
fn short_of(free: Point, sensor: Point) -> (Point, Point) {
    (sensor, (sensor.0, sensor.1 + distance(sensor, free) - 1))
}

#[test]
fn the_beacon_may_be_inside_on_an_edge_or_in_a_corner_at_either_scale() {
    for bound in [20, 4_000_000] {
        let corners = [(0, 0), (0, bound), (bound, 0), (bound, bound)];
        let places = [0, 1, bound / 3, bound - 1, bound];
        for free in places.into_iter().flat_map(|x| places.map(|y| (x, y))) {
            let others = corners.into_iter().filter(|&corner| corner != free);
            let sensors: Vec<_> = others.map(|corner| short_of(free, corner)).collect();
            let report = parse(&write(&sensors)).unwrap();
            assert_eq!(part2(&report), Ok(free.0 * 4_000_000 + free.1), "{free:?}");
        }
    }
}

#[test]
fn exactly_one_place_must_be_free() {
    let (far, near) = (2_000_000_000, 1000);
    assert_eq!(error_line(solve(&write(&[((-far, -far), (far, far))]))), Some(1));
    assert_eq!(error_line(solve(&write(&[((0, 0), (near, near))]))), Some(1));
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn agrees_with_checking_every_place(
        free in (0..=20_i64, 0..=20_i64), places in vec((-9..30_i64, -9..30_i64), 1..24)
    ) {
        let sensors: Vec<_> = places.into_iter().map(|place| short_of(free, place)).collect();
        let covered =
            |place| sensors.iter().any(|&(at, beacon)| distance(at, place) <= distance(at, beacon));
        let is_beacon = |place| sensors.iter().any(|&(_, beacon)| beacon == place);
        let in_row = (-99..120).filter(|&x| covered((x, 10)) && !is_beacon((x, 10))).count();
        let area = (0..=20).flat_map(|x| (0..=20).map(move |y| (x, y)));
        let frequencies: Vec<_> =
            area.filter(|&p| !covered(p)).map(|(x, y)| x * 4_000_000 + y).collect();

        let report = parse(&write(&sensors)).unwrap();
        prop_assert_eq!(part1(&report), in_row as i64);
        prop_assert_eq!(part2(&report).ok(), (frequencies.len() == 1).then(|| frequencies[0]));
    }
}
