//! What a benchmark ran on, and was built with.

use serde::{Deserialize, Serialize};

/// Times are comparable only where all of this is equal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub cpu: String,
    pub compiler: String,
    pub profile: String,
    pub features: String,
}

/// Such as "linux, x86_64, 2 cores".
pub fn system() -> String {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let plural = if cores == 1 { "" } else { "s" };
    format!("{}, {cores} core{plural}", crate::os::system::name())
}
