//! Beacon Exclusion Zone. In the coordinates `u = x + y` and `v = x - y`, a sensor's diamond is an
//! upright square. Cutting a square out of a rectangle leaves at most four rectangles. So part 2
//! starts with one around the whole area and cuts each sensor out in turn. That finds the beacon
//! wherever it is, on the edge or in a corner of the area too, and shows that there is only one.
//!
//! The input does not say which row and how large an area the puzzle asks about. The environment
//! may, in `AOC_PARAM_ROW` and `AOC_PARAM_BOUND`. Otherwise they are 2,000,000 and 4,000,000, or 10
//! and 20 for an input that looks like an example, with no coordinate of more than three digits.

use crate::error::{Error, Result};
use crate::scan::Scanner;
use aoc_runner_derive::{aoc, aoc_generator};
use std::ffi::OsString;

const EXAMPLE_BOUND: i64 = 20;
const REAL_BOUND: i64 = 4_000_000;
/// What the frequency multiplies `x` by, at either scale.
const TUNING: i64 = 4_000_000;

/// The sensors, and the scale of the questions.
pub struct Report {
    sensors: Vec<Sensor>,
    row: i64,
    /// The highest `x` and `y` that the distress beacon can have.
    bound: i64,
    last_line: usize,
}

/// The lowest and the highest of a run of numbers.
type Span = (i64, i64);

struct Sensor {
    x: i64,
    y: i64,
    beacon: (i64, i64),
    radius: i64,
}

/// Reads the sensors, and the scale of the questions.
#[aoc_generator(day15)]
pub fn parse(input: &str) -> Result<Report> {
    parse_with(input, |name| std::env::var_os(name))
}

fn parse_with(input: &str, variable: impl Fn(&str) -> Option<OsString>) -> Result<Report> {
    let (mut largest, mut last_line) = (0, 0);
    let sensors = Scanner::new(input).lines(|scanner| {
        let (x, y) = point(scanner, "Sensor at x=")?;
        let beacon = point(scanner, ": closest beacon is at x=")?;
        largest = [x, y, beacon.0, beacon.1].map(i64::abs).into_iter().fold(largest, i64::max);
        last_line = scanner.line();
        Ok(Sensor { x, y, beacon, radius: (x - beacon.0).abs() + (y - beacon.1).abs() })
    })?;

    let parameter = |name: &str, lowest: i32, default: i64| {
        let Some(text) = variable(name) else { return Ok(default) };
        let number = text.to_str().and_then(|text| text.trim().parse::<i32>().ok());
        number.filter(|&number| number >= lowest).map(i64::from).ok_or_else(|| {
            let wanted = format!("a whole number from {lowest} to {}", i32::MAX);
            Error::on_line(0, &format!("{name} is {text:?}: set it to {wanted}, or unset it"))
        })
    };
    let usual = if largest < 1000 { EXAMPLE_BOUND } else { REAL_BOUND };
    let row = parameter("AOC_PARAM_ROW", i32::MIN, usual / 2)?;
    Ok(Report { sensors, row, bound: parameter("AOC_PARAM_BOUND", 0, usual)?, last_line })
}

#[inline(always)]
fn point(scanner: &mut Scanner, before: &str) -> Result<(i64, i64)> {
    scanner.literal(before)?;
    let x: i32 = scanner.signed()?;
    scanner.literal(", y=")?;
    Ok((x.into(), scanner.signed::<i32>()?.into()))
}

/// The places in the row where no beacon can be.
#[aoc(day15, part1)]
pub fn part1(&Report { ref sensors, row, .. }: &Report) -> i64 {
    let in_row = |sensor: &Sensor| around(sensor.x, sensor.radius - (sensor.y - row).abs());
    let mut spans: Vec<_> = sensors.iter().map(in_row).filter(|(low, high)| low <= high).collect();
    spans.sort_unstable_by_key(|span| span.0);
    let (mut covered, mut reached) = (0, i64::MIN);
    for (low, high) in spans {
        covered += (high + 1 - low.max(reached)).max(0);
        reached = reached.max(high + 1);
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
    let fault = |message| Err(Error::on_line(report.last_line, message));
    match free_places(report)[..] {
        [(x, y)] => Ok(x * TUNING + y),
        [] => fault("the sensors leave no place for the distress beacon"),
        _ => fault("the sensors leave more than one place for the distress beacon"),
    }
}

/// The places in the area that no sensor covers, or at least two of them.
fn free_places(&Report { ref sensors, bound, .. }: &Report) -> Vec<(i64, i64)> {
    let square = |&Sensor { x, y, radius, .. }| (around(x + y, radius), around(x - y, radius));
    let mut squares: Vec<_> = sensors.iter().map(square).collect();
    // Large squares first leave fewer pieces.
    squares.sort_unstable_by_key(|(u, _)| u.0 - u.1);

    let mut places = Vec::new();
    // Rectangles, each with the squares that have yet to be cut out of it.
    let mut pieces = Vec::with_capacity(32);
    pieces.push((around(bound, bound), around(0, bound), &squares[..]));
    while let Some((u, v, squares)) = pieces.pop().filter(|_| places.len() < 2) {
        let meets = |one: Span, other: Span| (one.0 <= other.1) & (other.0 <= one.1);
        let Some(first) = squares.iter().position(|cut| meets(u, cut.0) && meets(v, cut.1)) else {
            places.extend(places_in(u, v, bound).take(2));
            continue;
        };
        let (cut_u, cut_v) = squares[first];
        let shared_u = (u.0.max(cut_u.0), u.1.min(cut_u.1));
        let mut keep = |u: Span, v: Span| {
            if u.0 <= u.1 && v.0 <= v.1 && !columns(u, v, bound).is_empty() {
                pieces.push((u, v, &squares[first + 1..]));
            }
        };
        keep((u.0, cut_u.0 - 1), v);
        keep((cut_u.1 + 1, u.1), v);
        keep(shared_u, (v.0, cut_v.0 - 1));
        keep(shared_u, (cut_v.1 + 1, v.1));
    }
    places
}

/// The places in the area whose `x + y` is in `u` and whose `x - y` is in `v`.
fn places_in(u: Span, v: Span, bound: i64) -> impl Iterator<Item = (i64, i64)> {
    let column = move |x: i64| (u.0 - x).max(x - v.1).max(0)..=(u.1 - x).min(x - v.0).min(bound);
    columns(u, v, bound).flat_map(move |x| column(x).map(move |y| (x, y)))
}

/// The `x` of those places. Each lower limit of a column, set against each upper limit, gives a
/// limit for `x`. So every `x` between these has a place, and no time goes to empty columns.
#[inline]
fn columns(u: Span, v: Span, bound: i64) -> std::ops::RangeInclusive<i64> {
    let first = ((u.0 + v.0 + 1) >> 1).max(v.0).max(u.0 - bound).max(0);
    first..=((u.1 + v.1) >> 1).min(u.1).min(v.1 + bound).min(bound)
}

/// The numbers within `radius` of `centre`. A negative radius gives none.
fn around(centre: i64, radius: i64) -> Span {
    (centre - radius, centre + radius)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parameters_set_the_row_and_the_bound() {
        let solve = |row: &str, bound: &str| {
            let given = |name: &str| Some(if name.ends_with("ROW") { row } else { bound }.into());
            let report = parse_with("Sensor at x=0, y=0: closest beacon is at x=5, y=0", given);
            report.and_then(|report| Ok((part1(&report), part2(&report)?)))
        };
        assert_eq!(solve("-4", "3"), Ok((3, 12_000_003)));
        let error = |row, bound| solve(row, bound).unwrap_err().to_string();
        assert!(error("ten", "3").starts_with("AOC_PARAM_ROW is \"ten\": set it to a whole"));
        assert!(error("1", "-3").starts_with("AOC_PARAM_BOUND is \"-3\": set it to a whole"));
    }
}
