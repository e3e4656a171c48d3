//! Day 2's default variant against its two speed targets, each a ratio of times in one run.
//!
//! `cargo bench --bench day2` reads `day2.txt` from `AOC_INPUTS`, or else from `input/2022`.

mod support;

use aoc_2022::day2::rules::{Outcome, Shape};
use aoc_2022::day2::table::{score_round, score_strategy};
use aoc_2022::day2::{part1, part2};
use std::hint::black_box;
use std::process::ExitCode;

/// Far more than any cache holds.
const LARGE: usize = 256 << 20;

fn main() -> ExitCode {
    support::exit_code(run())
}

fn run() -> Result<(), String> {
    // The baseline understands nothing but the layout that the site serves.
    let input: String = support::input(2)?.lines().flat_map(|line| [line, "\n"]).collect();
    let baseline = Baseline::new();
    let answers = part1(&input).and_then(|first| Ok([first, part2(&input)?]));
    if answers.map_err(|error| format!("day2.txt: {error}"))? != baseline.solve(&input) {
        return Err("the baseline disagrees: is day2.txt as the site served it?".into());
    }

    println!("| Measure | Default | Reference | Speed ratio | Target |\n|---|--:|--:|--:|---|");
    against_the_baseline(&input, &baseline);
    against_reading(&input.repeat(LARGE.div_ceil(input.len())));
    Ok(())
}

fn against_the_baseline(input: &str, baseline: &Baseline) {
    // A runner strips the last line end, which leaves the default an incomplete record.
    let stripped = input.trim_end();
    let default = || drop(black_box([part1(black_box(stripped)), part2(black_box(stripped))]));
    let reference = || _ = black_box(baseline.solve(black_box(input)));
    let times = support::race(301, [&default, &reference]);
    let measure = format!("Both parts of {} rounds, against index and sum", input.len() / 4);
    print_row(&measure, times, 10.0, |seconds| format!("{:.0} ns", seconds * 1e9));
}

fn against_reading(input: &str) {
    let default = || drop(black_box(part1(black_box(input))));
    let reference = || _ = black_box(read(black_box(input.as_bytes())));
    let times = support::race(41, [&default, &reference]);
    let measure = format!("One part of {} MiB, against reading it", input.len() >> 20);
    print_row(&measure, times, 0.8, |seconds| {
        format!("{:.1} GB/s", input.len() as f64 / seconds / 1e9)
    });
}

fn print_row(measure: &str, times: [f64; 2], target: f64, show: impl Fn(f64) -> String) {
    let ratio = times[1] / times[0];
    let [default, reference] = times.map(show);
    let verdict = if ratio >= target { "met" } else { "missed" };
    println!("| {measure} | {default} | {reference} | {ratio:.2} | {target}: {verdict} |");
}

/// The usual fast method, which checks nothing: map each record to an index in a `Vec`, then sum
/// a table of nine scores once per part.
struct Baseline([[u32; 9]; 2]);

impl Baseline {
    fn new() -> Self {
        let shapes = [Shape::Rock, Shape::Paper, Shape::Scissors];
        let outcomes = [Outcome::Loss, Outcome::Draw, Outcome::Win];
        Self([
            std::array::from_fn(|at| score_round(shapes[at / 3], shapes[at % 3]) as u32),
            std::array::from_fn(|at| score_strategy(shapes[at / 3], outcomes[at % 3]) as u32),
        ])
    }

    fn solve(&self, input: &str) -> [u64; 2] {
        let index = |record: &[u8]| 3 * (record[0] - b'A') + record[2] - b'X';
        let indices: Vec<u8> = input.as_bytes().chunks_exact(4).map(index).collect();
        self.0.map(|table| indices.iter().map(|&at| table[usize::from(at)]).sum::<u32>().into())
    }
}

/// Touches every byte, with vectors as wide as the default's, so that only memory holds it back.
fn read(text: &[u8]) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn or_words_with_avx2(text: &[u8]) -> u64 {
            or_words(text)
        }
        // SAFETY: AVX2 was just detected.
        return unsafe { or_words_with_avx2(text) };
    }
    or_words(text)
}

/// Inlined, so that the compiler vectorises it with the caller's instruction set.
#[inline(always)]
fn or_words(text: &[u8]) -> u64 {
    text.as_chunks().0.iter().fold(0, |all, &word| all | u64::from_ne_bytes(word))
}
