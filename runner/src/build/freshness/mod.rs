//! Freshness by content.
//!
//! Cargo trusts modification times, which `mv`, `cp -p` and an unpacked archive defeat. So each
//! compilation of a local crate leaves a [`BuildRecord`] of what it read. Cargo is told that the crate
//! depends on that file, so removing a record that no longer holds has the crate compiled again.

mod audit;
mod record;
mod scripts;
mod snapshot;

pub use audit::Audit;
pub use record::{BuildRecord, BuildRecords};
pub use snapshot::Snapshot;
