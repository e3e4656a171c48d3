//! What a build gives.

use crate::failure::{Failure, Result};
use crate::puzzle::{Day, SolverId, Year};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// A host that is built.
#[derive(Clone)]
pub struct Host {
    /// A copy that no build replaces while this run lasts.
    pub executable: PathBuf,
    /// Where cargo keeps it.
    pub lasting_path: PathBuf,
    pub year: Year,
    pub solvers: Vec<SolverId>,
    /// The compiler's warnings, if the library was compiled just now.
    pub warnings: Option<String>,
}

impl Host {
    pub fn days(&self) -> BTreeSet<Day> {
        self.solvers.iter().map(|solver| solver.day).collect()
    }
}

/// The hosts for a whole year.
pub struct Hosts {
    pub year: Year,
    /// As for one [`Host`].
    pub warnings: Option<String>,
    /// Each day's host, or why it has none.
    pub by_day: BTreeMap<Day, Result<Host>>,
    /// Why the crate as a whole does not build.
    pub trouble: Option<Failure>,
}
