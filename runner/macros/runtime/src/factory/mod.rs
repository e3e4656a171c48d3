//! `Factory::day1_part1(input)` and its kin, as aoc-runner has them.

mod session;
pub mod traits;

use crate::outcome::Made;
use crate::prepared::Prepare;
use crate::text::ArcStr;
use session::Session;
use std::error::Error;
use std::fmt::Display;
use std::marker::PhantomData;

/// A solver whose generator has run. `Factory` has a function that makes one for each solver.
pub trait Runner {
    /// Runs the generator, and panics if it fails.
    fn gen(input: ArcStr) -> Self
    where
        Self: Sized;

    /// Runs the solver, and panics if it fails.
    fn run(&self) -> Box<dyn Display>;

    /// Runs the solver, and hands its answer to `black_box` unformatted.
    fn bench(&self, black_box: fn(&dyn Display));

    /// Runs the generator.
    ///
    /// # Errors
    ///
    /// If the generator returns `Err` or `None`.
    fn try_gen(input: ArcStr) -> Result<Self, Box<dyn Error>>
    where
        Self: Sized,
    {
        Ok(Self::gen(input))
    }

    /// Runs the solver.
    ///
    /// # Errors
    ///
    /// If the solver returns `Err` or `None`.
    fn try_run(&self) -> Result<Box<dyn Display>, Box<dyn Error>> {
        Ok(self.run())
    }
}

pub type Boxed = Made<Box<dyn Runner>>;

/// Each solver implements this for `Factory`. Two solvers of one name collide on it, so its own
/// name is the error's advice.
pub trait OneSolverForEachPartOrGiveItAName<const DAY: u8, const PART: u8, const NAME: u64 = 0> {
    const PREPARE: Prepare;
}

use OneSolverForEachPartOrGiveItAName as Solves;

pub fn runner<Factory, const DAY: u8, const PART: u8, const NAME: u64>(input: ArcStr) -> Boxed
where
    Factory: Solves<DAY, PART, NAME> + 'static,
{
    Ok(Box::new(Part::<Factory, DAY, PART, NAME>::try_gen(input)?))
}

struct Part<Factory, const DAY: u8, const PART: u8, const NAME: u64>(Session, PhantomData<Factory>);

impl<Factory, const DAY: u8, const PART: u8, const NAME: u64> Runner
    for Part<Factory, DAY, PART, NAME>
where
    Factory: Solves<DAY, PART, NAME>,
{
    fn gen(input: ArcStr) -> Self {
        Self::try_gen(input).expect("the generator failed")
    }

    fn try_gen(input: ArcStr) -> Made<Self> {
        Ok(Self(Session::start(Factory::PREPARE, input, PART)?, PhantomData))
    }

    fn run(&self) -> Box<dyn Display> {
        self.try_run().expect("the solver failed")
    }

    fn try_run(&self) -> Made<Box<dyn Display>> {
        Ok(Box::new(self.0.solve(None)?))
    }

    fn bench(&self, black_box: fn(&dyn Display)) {
        self.0.solve(Some(black_box)).expect("the solver failed");
    }
}
