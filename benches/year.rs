//! Each day's default variant beside the published crate `advent-of-code`, parsing included.
//!
//! `cargo bench --bench year --features peer -- [DAY]...` reads `dayN.txt` from `AOC_INPUTS`, or
//! else from `input/2022`.

mod support;

use aoc_2022::*;
use aoc_runner::{ArcStr, Runner};
use std::error::Error;
use std::hint::black_box;
use std::process::ExitCode;

/// Runs a part's generator.
type Part = fn(ArcStr) -> Result<Box<dyn Runner>, Box<dyn Error>>;

macro_rules! days {
    ($($day:literal: $($part:ident)+,)+) => {
        const DAYS: &[(u8, &[Part])] = &[$(($day, &[$(Factory::$part),+])),+];
    };
}

days! {
    1: day1_part1 day1_part2,
    2: day2_part1 day2_part2,
    3: day3_part1 day3_part2,
    4: day4_part1 day4_part2,
    5: day5_part1 day5_part2,
    6: day6_part1 day6_part2,
    7: day7_part1 day7_part2,
    8: day8_part1 day8_part2,
    9: day9_part1 day9_part2,
    10: day10_part1 day10_part2,
    11: day11_part1 day11_part2,
    12: day12_part1 day12_part2,
    13: day13_part1 day13_part2,
    14: day14_part1 day14_part2,
    15: day15_part1 day15_part2,
    16: day16_part1 day16_part2,
    17: day17_part1 day17_part2,
    18: day18_part1 day18_part2,
    19: day19_part1 day19_part2,
    20: day20_part1 day20_part2,
    21: day21_part1 day21_part2,
    22: day22_part1 day22_part2,
    23: day23_part1 day23_part2,
    24: day24_part1 day24_part2,
    25: day25_part1,
}

/// The day and part whose answer we draw and the peer spells.
const DRAWING: (u8, u8) = (10, 2);
const ROUNDS: usize = 51;

fn main() -> ExitCode {
    support::exit_code(run())
}

fn run() -> Result<(), String> {
    let days = chosen_days()?;
    let inputs = days.iter().map(|&(day, _)| support::input(day)).collect::<Result<Vec<_>, _>>()?;
    println!("| Day | Ours, µs | `advent-of-code`, µs | Speed ratio |\n|--:|--:|--:|--:|");
    let mut total = [0.0; 2];
    for ((day, parts), input) in days.into_iter().zip(inputs) {
        let times = race_day(day, parts, &input)?;
        print_row(&day.to_string(), times);
        total = [total[0] + times[0], total[1] + times[1]];
    }
    print_row("Total", total);
    Ok(())
}

/// The days that the arguments name, or else all. Cargo adds flags of its own.
fn chosen_days() -> Result<Vec<(u8, &'static [Part])>, String> {
    let find = |argument: String| {
        let day = DAYS.iter().find(|(day, _)| argument.parse() == Ok(*day));
        day.copied().ok_or_else(|| format!("{argument:?} is not the number of a solved day"))
    };
    let arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let days: Vec<_> = arguments.map(find).collect::<Result<_, _>>()?;
    Ok(if days.is_empty() { DAYS.to_vec() } else { days })
}

/// The seconds that we and the peer take for all parts of a day, once both are seen to agree.
fn race_day(day: u8, parts: &[Part], input: &str) -> Result<[f64; 2], String> {
    // Both sides get the text as the runner would hand it over.
    let input = input.replace("\r\n", "\n");
    let input = input.trim_end_matches('\n');
    let shared = ArcStr::from(input);
    let ours = |part: &Part| -> Result<String, Box<dyn Error>> {
        Ok(part(black_box(shared.clone()))?.try_run()?.to_string())
    };
    let peer = |number| advent_of_code::solve(2022, day, number, black_box(input));

    for (number, part) in (1..).zip(parts) {
        let place = format!("day {day}, part {number}");
        let ours = ours(part).map_err(|error| format!("{place}: {error}"))?;
        let peer = peer(number).map_err(|error| format!("{place}: the peer fails: {error}"))?;
        if ours != peer && (day, number) != DRAWING {
            return Err(format!("{place}: we answer {ours} and the peer {peer}"));
        }
    }
    let all_ours = || parts.iter().for_each(|part| drop(black_box(ours(part))));
    let all_peer = || (1..).take(parts.len()).for_each(|number| drop(black_box(peer(number))));
    Ok(support::race(ROUNDS, [&all_ours, &all_peer]))
}

fn print_row(label: &str, [ours, peer]: [f64; 2]) {
    println!("| {label} | {:.1} | {:.1} | {:.2} |", ours * 1e6, peer * 1e6, peer / ours);
}
