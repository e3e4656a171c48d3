//! Files, locks and processes: the only place that knows which system it is on.

pub mod files;
pub mod process;
pub mod scratch;
