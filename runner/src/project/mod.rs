//! Finds the user's project, and writes new projects and days.

pub mod init;
pub mod layout;
mod library;
pub mod locate;
pub mod macros;
pub mod markers;
mod opened;
pub mod plain;
pub mod scaffold;

pub use library::{Library, uses_macros, years};
pub use locate::{find_manifest, nearest_manifest};
pub use opened::Project;
