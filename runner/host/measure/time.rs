//! Times a solver in batches. The statistics are the runner's.

use super::os::time_kept_waiting;
use crate::call::{timed, with_prepared};
use crate::events::Events;
use crate::solver::{Outcome, Prepared, Solver};
use std::hint::black_box;
use std::time::{Duration, Instant};

/// A batch spans at least this many steps of the clock, which bounds its rounding at 1%.
const STEPS_PER_BATCH: u32 = 100;

/// More batches than this in a slice add nothing to a median.
const MOST_BATCHES: u32 = 100;

/// The median of so many is not moved by two that were interrupted.
const FEWEST_BATCHES: usize = 5;

/// Work whose first call outlasts this many slices is not repeated: that call is its one sample.
const SLOW: u32 = 4;

/// Sends the time of the first calls, then nanoseconds per call for each batch.
///
/// The generator's time includes freeing its output. The solver's does not include formatting.
pub fn both(solver: &dyn Solver, slice: Duration, events: &Events) -> Outcome {
    let (start, waited_before) = (Instant::now(), time_kept_waiting());
    let (mut cold_generator, mut solver_samples) = (Duration::ZERO, Vec::new());
    with_prepared(solver, events, |prepared, time| {
        cold_generator = time;
        let ((), cold) = timed(|| prepared.bench());
        events.send("solved", &cold.as_nanos().to_string());
        solver_samples = if cold > SLOW * slice {
            vec![cold.as_nanos() as f64]
        } else if !prepared.needs_refresh() {
            batches(slice, |calls| in_a_row(calls, || prepared.bench()))
        } else if cold_generator > SLOW * slice {
            // A fresh input costs as much as the generator does.
            vec![cold.as_nanos() as f64]
        } else {
            batches(slice, |calls| each_on_fresh_input(calls, prepared))
        };
        Ok(())
    })?;
    let generate = || drop(black_box(solver).generate(&mut |_| {}));
    let generator_samples = if cold_generator > SLOW * slice {
        vec![cold_generator.as_nanos() as f64]
    } else {
        batches(slice, |calls| in_a_row(calls, generate))
    };

    if let Some((before, after)) = waited_before.zip(time_kept_waiting()) {
        let share = after.saturating_sub(before).as_secs_f64() / start.elapsed().as_secs_f64();
        events.send("waited", &share.to_string());
    }
    let spell = |samples: Vec<f64>| samples.iter().map(|n| format!("{n} ")).collect::<String>();
    events.send("generator-samples", &spell(generator_samples));
    events.send("solver-samples", &spell(solver_samples));
    Ok(())
}

/// Calls `batch` for about a `slice`. It makes so many calls, and says how long they took.
fn batches(slice: Duration, mut batch: impl FnMut(u64) -> Duration) -> Vec<f64> {
    let shortest = (clock_step() * STEPS_PER_BATCH).max(slice / MOST_BATCHES);
    let mut calls = 1;
    // Sizing the batch is also the warm-up. What it does between its calls counts here, or a quick
    // solver would have its slow generator run thousands of times.
    let mut quickest = loop {
        match timed(|| batch(calls)).1 {
            whole if whole < shortest => calls *= 2,
            whole => break whole,
        }
    };
    let start = Instant::now();
    let mut samples = Vec::new();
    // On a busy machine, waiting for a core can use the slice up. Then a few more batches follow,
    // as far as a calm machine would have had room for them, so that the median is a clean one.
    let has_room = |count: usize, quickest: Duration| quickest * count as u32 <= slice;
    while samples.is_empty()
        || start.elapsed() < slice
        || (samples.len() < FEWEST_BATCHES && has_room(samples.len(), quickest))
    {
        let (time, whole) = timed(|| batch(calls));
        quickest = quickest.min(whole);
        samples.push(time.as_nanos() as f64 / calls as f64);
    }
    samples
}

fn in_a_row(calls: u64, mut work: impl FnMut()) -> Duration {
    timed(|| (0..calls).for_each(|_| work())).1
}

/// Each call is timed by itself, and so includes one reading of the clock.
fn each_on_fresh_input(calls: u64, prepared: &mut dyn Prepared) -> Duration {
    let call = |_| {
        prepared.refresh();
        timed(|| prepared.bench()).1
    };
    (0..calls).map(call).sum()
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
    use std::fmt::Display;
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
    use std::thread::sleep;

    const NAP: Duration = Duration::from_millis(10);

    /// A generator that takes a nap, and counts its runs.
    struct Slow(AtomicU32);

    /// A solver that uses its input up, and whose fresh input takes a nap.
    struct Consuming {
        is_fresh: bool,
    }

    impl Solver for Slow {
        fn generate(&self, then: &mut dyn FnMut(&mut dyn Prepared)) -> Outcome {
            self.0.fetch_add(1, Relaxed);
            sleep(NAP);
            then(&mut Consuming { is_fresh: true });
            Ok(())
        }
    }

    impl Prepared for Consuming {
        fn needs_refresh(&self) -> bool {
            true
        }

        fn refresh(&mut self) {
            sleep(NAP);
            self.is_fresh = true;
        }

        fn solve(&mut self, _: &mut dyn FnMut(&[&dyn Display])) -> Outcome {
            unreachable!()
        }

        fn bench(&mut self) {
            assert!(std::mem::take(&mut self.is_fresh));
        }
    }

    #[test]
    fn slow_work_is_not_repeated() {
        let slow = Slow(AtomicU32::new(0));
        both(&slow, NAP / 10, &Events::to(None)).unwrap();
        assert_eq!(slow.0.into_inner(), 1);
    }

    #[test]
    fn quick_work_is_batched() {
        let calls = Cell::new(0);
        let count = || calls.set(black_box(calls.get() + 1));
        let samples = batches(Duration::from_millis(1), |calls| in_a_row(calls, count));
        assert!(!samples.is_empty() && calls.get() > samples.len());
    }

    #[test]
    fn each_call_gets_a_fresh_input_outside_its_time() {
        let mut solver = Consuming { is_fresh: false };
        let (measured, whole) = timed(|| each_on_fresh_input(3, &mut solver));
        assert!(whole - measured >= 3 * NAP);
    }
}
