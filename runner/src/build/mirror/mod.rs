//! A lasting copy of the player's workspace under the target directory, which plain cargo builds.
//!
//! `packages` finds the manifests, `contents` decides what else is copied, `source` reads what one
//! Rust file needs, and `update` brings the copy up to date.

mod contents;
mod packages;
mod place;
mod secrets;
mod source;
mod update;
mod walk;

pub use contents::{Contents, Findings, SourceText};
pub use packages::{Manifest, OwnMacros, Packages, child};
pub use place::Mirror;
pub use source::{Habits, main_body, splice};
pub use update::{prune, strays};
