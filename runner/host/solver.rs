//! The host's one notion of a solver, whichever macros made it.

use std::error::Error;
use std::fmt::Display;

pub type Outcome = Result<(), Box<dyn Error>>;

pub type Loaded = Box<dyn Solver>;

/// A solver with its input's text.
pub trait Solver: Sync {
    /// Runs the generator, and hands the solver with its input to `then`.
    fn generate(&self, then: &mut dyn FnMut(&mut dyn Prepared)) -> Outcome;
}

/// A solver whose generator has run.
pub trait Prepared {
    /// Whether a call uses its input up, so that the next needs [`Self::refresh`] first.
    fn needs_refresh(&self) -> bool {
        false
    }

    /// Makes a fresh input for the next call. This is never timed.
    fn refresh(&mut self) {}

    /// Calls the solver, and hands its answer, or one for each part, to `take`.
    fn solve(&mut self, take: &mut dyn FnMut(&[&dyn Display])) -> Outcome;

    /// Calls the solver, and hides its answer from the optimiser.
    fn bench(&mut self);

    /// The size of the box that the macros put the input in, which is not the solver's allocation.
    fn boxed_bytes(&self) -> usize {
        0
    }
}
