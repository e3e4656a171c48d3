//! Calls a generator and its solver once, and reports their times.

use crate::events::Events;
use crate::solver::{Outcome, Prepared, Solver};
use std::time::{Duration, Instant};

pub fn solve(solver: &dyn Solver, events: &Events) -> Outcome {
    with_prepared(solver, events, |prepared, _| {
        let start = Instant::now();
        prepared.solve(&mut |answers| {
            let time = start.elapsed();
            let answers: Vec<_> = answers.iter().map(ToString::to_string).collect();
            events.send("solved", &time.as_nanos().to_string());
            answers.iter().for_each(|answer| events.send("answer", answer));
        })
    })
}

/// Runs the generator and reports its time. `work` gets the solver, ready to call, and that time.
pub fn with_prepared(
    solver: &dyn Solver,
    events: &Events,
    mut work: impl FnMut(&mut dyn Prepared, Duration) -> Outcome,
) -> Outcome {
    let mut outcome = Ok(());
    // The first reading of the clock is slow, and must not count.
    let _ = Instant::now();
    let start = Instant::now();
    solver.generate(&mut |prepared| {
        let time = start.elapsed();
        events.send("generated", &time.as_nanos().to_string());
        prepared.refresh();
        outcome = work(prepared, time);
    })?;
    outcome
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    // The first reading of the clock is slow, and must not count.
    let _ = Instant::now();
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (result, start.elapsed())
}
