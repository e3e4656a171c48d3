//! The solvers that were linked into this program. Each enters itself before `main`.

use crate::parameter;
use crate::prepared::Prepare;
use std::any::TypeId;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// One `#[aoc]` attribute.
pub struct Solver {
    pub year: u32,
    pub day: u8,
    /// Either one part, or both.
    pub parts: &'static [u8],
    pub name: Option<&'static str>,
    pub prepare: Prepare,
}

/// One year of a crate that calls `aoc_lib!`.
pub struct Library {
    pub year: u32,
    /// In the order of days, parts and names.
    pub solvers: Vec<&'static Solver>,
}

/// A solver, or with `None` the call of `aoc_lib!`. One year may link another, so each comes with
/// the type of its own crate's `Factory`.
type Entry = (TypeId, Option<&'static Solver>);

fn entries() -> MutexGuard<'static, Vec<Entry>> {
    static ENTRIES: Mutex<Vec<Entry>> = Mutex::new(Vec::new());
    ENTRIES.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn enter(factory: TypeId, solver: Option<&'static Solver>) {
    entries().push((factory, solver));
}

impl Library {
    pub fn of(factory: TypeId, year: u32) -> Self {
        // Read here, so that the first generator's time does not include it.
        parameter::all();
        let key = |solver: &Solver| (solver.day, solver.parts, solver.name);
        let (mut solvers, mut has_started) = (Vec::<&Solver>::new(), false);
        for &(_, solver) in entries().iter().filter(|(owner, _)| *owner == factory) {
            match solver {
                Some(other) if other.year != year => {}
                // A call to `sort` would take longer to compile than the rest of this crate.
                Some(new) => solvers.insert(solvers.partition_point(|it| key(it) < key(new)), new),
                None => has_started = true,
            }
        }
        assert!(
            has_started,
            "this platform runs no code before `main`, so Sleigh's macros cannot list the solvers; \
             go back with `cargo aoc macros aoc-runner`"
        );
        Self { year, solvers }
    }

    /// The earliest year after `year` that the crate has a solver for.
    pub(crate) fn after(factory: TypeId, year: u32) -> Option<Self> {
        let years = |(owner, solver): &Entry| Some(solver.filter(|_| *owner == factory)?.year);
        let next = entries().iter().filter_map(years).filter(|&it| it > year).min();
        next.map(|next| Self::of(factory, next))
    }
}
