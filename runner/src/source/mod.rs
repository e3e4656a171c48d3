//! What can be told from a crate's source without compiling it, even while it is broken.
//!
//! Macros and `cfg` hide things from this view, so it never decides which solvers exist. It guides
//! scaffolding, and tells which days a build may leave out.

mod facts;
mod narrowing;
mod outline;
mod reach;
mod tokens;

pub use facts::ModLine;
pub use narrowing::Narrowing;
pub use outline::{Module, Outline, year_of};
