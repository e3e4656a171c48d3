//! Beacon Exclusion Zone. In the coordinates `u = x + y` and `v = x - y`, a sensor's diamond is an
//! upright square. Between two neighbouring sides of those squares nothing changes with `u`, so
//! the gaps in `v` of a few dozen strips are all the free space there is. That finds the beacon
//! wherever it is, on the edge or in a corner of the area too, and shows that there is only one.
//!
//! The puzzle's example asks about row 10 and an area that reaches 20, where real inputs have
//! 2,000,000 and 4,000,000, and the input does not say which applies. One whose coordinates all
//! have at most three digits is taken to be an example.

use crate::error::{Error, Result};
use crate::scan::Scanner;
use aoc_runner_derive::{aoc, aoc_generator};
use std::ops::Range;

const EXAMPLE_BOUND: i64 = 20;
const REAL_BOUND: i64 = 4_000_000;
const EXAMPLE_COORDINATES: Range<i64> = -999..1000;
/// What the frequency multiplies `x` by, at either scale.
const TUNING: i64 = 4_000_000;

/// The sensors, and the scale of the questions.
pub struct Report {
    sensors: Vec<Sensor>,
    /// The highest `x` and `y` that the distress beacon can have. Part 1's row is half of it.
    bound: i64,
}

struct Sensor {
    x: i64,
    y: i64,
    beacon: (i64, i64),
    radius: i64,
}

/// Reads the sensors, and tells the scale from their coordinates.
#[aoc_generator(day15)]
pub fn parse(input: &str) -> Result<Report> {
    let mut is_example = true;
    let mut coordinate = |scanner: &mut Scanner| {
        let value = i64::from(scanner.signed::<i32>()?);
        is_example &= EXAMPLE_COORDINATES.contains(&value);
        Ok(value)
    };
    let mut point = |scanner: &mut Scanner| {
        let x = coordinate(scanner)?;
        scanner.literal(", y=")?;
        Ok((x, coordinate(scanner)?))
    };
    let sensors = Scanner::new(input).lines(|scanner| {
        scanner.literal("Sensor at x=")?;
        let (x, y) = point(scanner)?;
        scanner.literal(": closest beacon is at x=")?;
        let beacon = point(scanner)?;
        Ok(Sensor { x, y, beacon, radius: (x - beacon.0).abs() + (y - beacon.1).abs() })
    })?;
    Ok(Report { sensors, bound: if is_example { EXAMPLE_BOUND } else { REAL_BOUND } })
}

/// The places in the middle row where no beacon can be.
#[aoc(day15, part1)]
pub fn part1(Report { sensors, bound }: &Report) -> i64 {
    let row = bound / 2;
    let in_row = |sensor: &Sensor| around(sensor.x, sensor.radius - (sensor.y - row).abs());
    let mut spans: Vec<_> = sensors.iter().map(in_row).filter(|span| !span.is_empty()).collect();
    spans.sort_unstable_by_key(|span| span.start);
    let (mut covered, mut reached) = (0, i64::MIN);
    for span in spans {
        covered += (span.end - span.start.max(reached)).max(0);
        reached = reached.max(span.end);
    }

    // Each known beacon is covered by its own sensor, and sensors may share one.
    let mut beacons: Vec<_> =
        sensors.iter().map(|sensor| sensor.beacon).filter(|&(_, y)| y == row).collect();
    beacons.sort_unstable();
    beacons.dedup();
    covered - beacons.len() as i64
}

/// The tuning frequency of the only place in the area that no sensor covers.
#[aoc(day15, part2)]
pub fn part2(report: &Report) -> Result<i64> {
    let fault = |message| Err(Error::on_line(report.sensors.len(), message));
    match free_places(report)[..] {
        [(x, y)] => Ok(x * TUNING + y),
        [] => fault("the sensors leave no place for the distress beacon"),
        _ => fault("the sensors leave more than one place for the distress beacon"),
    }
}

/// The places in the area that no sensor covers, or at least two of them.
fn free_places(&Report { ref sensors, bound }: &Report) -> Vec<(i64, i64)> {
    let square = |&Sensor { x, y, radius, .. }| (around(x + y, radius), around(x - y, radius));
    let mut squares: Vec<_> = sensors.iter().map(square).collect();
    squares.sort_unstable_by_key(|(_, v)| v.start);
    // The area has `u` from 0 to `2 * bound`, and `v` from `-bound` to `bound`.
    let (all_u, all_v) = (around(bound, bound), around(0, bound));
    let sides = squares.iter().flat_map(|(u, _)| [u.start, u.end]).filter(|u| all_u.contains(u));
    let mut sides: Vec<_> = sides.chain([all_u.start, all_u.end]).collect();
    sides.sort_unstable();
    sides.dedup();

    let mut places = Vec::new();
    let past_area = all_v.end..all_v.end;
    for strip in sides.windows(2).map(|pair| pair[0]..pair[1]) {
        let crossing = squares.iter().filter(|(u, _)| u.contains(&strip.start)).map(|(_, v)| v);
        let mut reached = all_v.start;
        for span in crossing.chain([&past_area]) {
            if reached < span.start {
                places.extend(places_in(&strip, &(reached..span.start), bound).take(2));
            }
            reached = reached.max(span.end);
        }
        if places.len() > 1 {
            break;
        }
    }
    places
}

/// The places in the area whose `x + y` is in `u` and whose `x - y` is in `v`.
fn places_in(u: &Range<i64>, v: &Range<i64>, bound: i64) -> impl Iterator<Item = (i64, i64)> {
    let (u_low, u_high, v_low, v_high) = (u.start, u.end - 1, v.start, v.end - 1);
    let column =
        move |x: i64| (u_low - x).max(x - v_high).max(0)..=(u_high - x).min(x - v_low).min(bound);
    // Each lower limit of a column, set against each upper limit, gives a limit for `x`. So every
    // `x` between these has a place, and no time goes to empty columns.
    let first = (u_low + v_low + 1).div_euclid(2).max(v_low).max(u_low - bound).max(0);
    let last = (u_high + v_high).div_euclid(2).min(u_high).min(v_high + bound).min(bound);
    (first..=last).flat_map(move |x| column(x).map(move |y| (x, y)))
}

/// The numbers within `radius` of `centre`. A negative radius gives none.
fn around(centre: i64, radius: i64) -> Range<i64> {
    centre - radius..centre + radius + 1
}
