//! Times a solver in batches. The statistics are the runner's.

use crate::events::Events;
use crate::solver::{Outcome, Solver};
use crate::{timed, with_prepared};
use aoc_runner::ArcStr;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// A batch spans at least this many steps of the clock, which bounds its rounding at 1%.
const STEPS_PER_BATCH: u32 = 100;

/// More batches than this in a slice add nothing to a median.
const MOST_BATCHES: u32 = 100;

/// Sends the time of the first calls, then nanoseconds per call for each batch.
///
/// The generator's time includes freeing its output. The solver's does not include formatting.
pub fn both(solver: &dyn Solver, input: &ArcStr, slice: Duration, events: &Events) -> Outcome {
    let (mut cold_generator, mut solver_samples) = (Duration::ZERO, Vec::new());
    with_prepared(solver, input, events, |prepared, time| {
        cold_generator = time;
        let ((), cold) = timed(|| prepared.bench());
        events.send("solved", &cold.as_nanos().to_string());
        solver_samples = batches(cold, slice, || prepared.bench());
        Ok(())
    })?;
    let generator = batches(cold_generator, slice, || {
        drop(black_box(solver).generate(black_box(input), &mut |_| {}));
    });
    let spell = |samples: Vec<f64>| samples.iter().map(|n| format!("{n} ")).collect::<String>();
    events.send("generator-samples", &spell(generator));
    events.send("solver-samples", &spell(solver_samples));
    Ok(())
}

/// Work whose `cold` call outlasts several slices is not repeated: that call is its one sample.
fn batches(cold: Duration, slice: Duration, mut work: impl FnMut()) -> Vec<f64> {
    if cold > 4 * slice {
        return vec![cold.as_nanos() as f64];
    }
    let mut batch = |calls: u64| timed(|| (0..calls).for_each(|_| work())).1;
    let shortest = (clock_step() * STEPS_PER_BATCH).max(slice / MOST_BATCHES);
    let mut calls = 1;
    // Sizing the batch is also the warm-up.
    while batch(calls) < shortest {
        calls *= 2;
    }
    let start = Instant::now();
    let mut samples = Vec::new();
    while samples.is_empty() || start.elapsed() < slice {
        samples.push(batch(calls).as_nanos() as f64 / calls as f64);
    }
    samples
}

/// The shortest time that the clock can tell from none.
fn clock_step() -> Duration {
    let step = |_| {
        let start = Instant::now();
        std::iter::repeat_with(|| start.elapsed()).find(|elapsed| !elapsed.is_zero())
    };
    (0..8).filter_map(step).min().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::Cell;

    #[test]
    fn slow_work_is_not_repeated() {
        let samples = batches(Duration::from_secs(2), Duration::from_millis(1), || unreachable!());
        assert_eq!(samples, [2e9]);
    }

    #[test]
    fn quick_work_is_batched() {
        let calls = Cell::new(0);
        let count = || calls.set(black_box(calls.get() + 1));
        let samples = batches(Duration::ZERO, Duration::from_millis(1), count);
        assert!(!samples.is_empty() && calls.get() > samples.len());
    }
}
