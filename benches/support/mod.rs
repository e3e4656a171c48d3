//! What the benchmarks share: their inputs, and timing side by side.

use std::path::PathBuf;
use std::time::{Duration, Instant};

/// Long enough to dwarf the clock's step, and short enough that most batches run undisturbed.
const BATCH_TIME: Duration = Duration::from_micros(500);

/// The input of `day`, from the folder that `AOC_INPUTS` names.
pub fn input(day: u8) -> Result<String, String> {
    let folder = PathBuf::from(std::env::var_os("AOC_INPUTS").unwrap_or("input/2022".into()));
    let path = folder.join(format!("day{day}.txt"));
    std::fs::read_to_string(&path).map_err(|error| {
        format!(
            "cannot read {}: {error}\n\
             Download it with `cargo aoc input -d {day}`, or set AOC_INPUTS to a folder of inputs.",
            path.display()
        )
    })
}

/// The median seconds per call of each contestant.
///
/// They take turns for `rounds` rounds, so that a busy spell of the machine slows all alike.
pub fn race<const N: usize>(rounds: usize, contestants: [&dyn Fn(); N]) -> [f64; N] {
    let mut entries = contestants.map(|work| (work, batch_size(work), Vec::new()));
    for _ in 0..rounds {
        for (work, calls, samples) in &mut entries {
            samples.push(time(work, *calls).as_secs_f64() / f64::from(*calls));
        }
    }
    entries.map(|(_, _, mut samples)| {
        samples.sort_by(f64::total_cmp);
        samples[samples.len() / 2]
    })
}

/// Ends a benchmark: `main` returning a `String` would print it quoted and escaped.
pub fn exit_code(outcome: Result<(), String>) -> std::process::ExitCode {
    outcome.inspect_err(|message| eprintln!("error: {message}")).map_or(1, |()| 0).into()
}

fn batch_size(work: &dyn Fn()) -> u32 {
    // The first call pays for cold caches.
    work();
    let mut calls = 1;
    while time(work, calls) < BATCH_TIME {
        calls *= 2;
    }
    calls
}

fn time(work: &dyn Fn(), calls: u32) -> Duration {
    let start = Instant::now();
    for _ in 0..calls {
        work();
    }
    start.elapsed()
}
