//! What the processes of a benchmark report.

use std::time::Duration;

/// What one process timed, in nanoseconds per call.
#[derive(Clone, Debug)]
pub struct Samples {
    /// The very first call of each.
    pub cold_generator: f64,
    pub cold_solver: f64,
    pub generator: Vec<f64>,
    pub solver: Vec<f64>,
    /// The share of its time that it spent waiting for a processor, or 0 if that is not known.
    pub waited: f64,
}

impl Samples {
    pub fn of_one_call(generator: Duration, solver: Duration) -> Self {
        let [generator, solver] = [generator, solver].map(|time| time.as_nanos() as f64);
        Self {
            cold_generator: generator,
            cold_solver: solver,
            generator: vec![generator],
            solver: vec![solver],
            waited: 0.0,
        }
    }
}

/// What one run of a generator and its solver asked of the allocator.
#[derive(Clone, Copy, Debug)]
pub struct Heap {
    /// The calls that allocate or grow.
    pub allocations: u64,
    /// The same for a second run in that process, if the first was quick.
    pub allocations_again: Option<u64>,
    /// The most that was held at once, without the input.
    pub peak_bytes: u64,
}

/// Where a solver was each time that a timer interrupted it.
#[derive(Debug)]
pub struct Stacks {
    /// Where the program's entry point was in memory, which tells where the rest was.
    pub entry: u64,
    /// Each stack's addresses, from the innermost frame on.
    pub generator: Vec<Vec<u64>>,
    pub solver: Vec<Vec<u64>>,
}
