//! The host's one notion of a solver, whichever macros made it.

use aoc_runner::{ArcStr, Runner};
use std::error::Error;
use std::fmt::Display;
use std::hint::black_box;

pub type Outcome = Result<(), Box<dyn Error>>;

pub trait Solver: Sync {
    /// Runs the generator, and hands the solver with its input to `then`.
    fn generate(&self, input: &ArcStr, then: &mut dyn FnMut(&mut dyn Prepared)) -> Outcome;
}

/// A solver whose generator has run.
pub trait Prepared {
    /// Whether a call uses its input up, so that the next needs [`Self::refresh`] first.
    fn needs_refresh(&self) -> bool;

    /// Makes a fresh input for the next call. This is never timed.
    fn refresh(&mut self);

    /// Calls the solver, and hands its answer, or one for each part, to `take`.
    fn solve(&mut self, take: &mut dyn FnMut(&[&dyn Display])) -> Outcome;

    /// Calls the solver, and hides its answer from the optimiser.
    fn bench(&mut self);

    /// The size of the box that the macros put the input in, which is not the solver's allocation.
    fn boxed_bytes(&self) -> usize {
        0
    }
}

/// What the published macros put on `Factory` for each solver.
pub type Generate = fn(ArcStr) -> Result<Box<dyn Runner>, Box<dyn Error>>;

impl Solver for Generate {
    fn generate(&self, input: &ArcStr, then: &mut dyn FnMut(&mut dyn Prepared)) -> Outcome {
        then(&mut black_box(self(input.clone())?));
        Ok(())
    }
}

impl Prepared for Box<dyn Runner> {
    fn needs_refresh(&self) -> bool {
        false
    }

    fn refresh(&mut self) {}

    fn solve(&mut self, take: &mut dyn FnMut(&[&dyn Display])) -> Outcome {
        take(&[&self.try_run()?]);
        Ok(())
    }

    fn bench(&mut self) {
        fn consume(answer: &dyn Display) {
            black_box(answer);
        }
        // Both ends are opaque on every call, or LTO hoists a pure solver out of the loop.
        Runner::bench(black_box(&**self), black_box(consume));
    }

    fn boxed_bytes(&self) -> usize {
        std::mem::size_of_val(&**self)
    }
}
