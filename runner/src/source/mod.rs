//! What can be told from a crate's source without compiling it, even while it is broken.
//!
//! Macros and `cfg` hide things from this view, so it never decides which solvers exist. It guides
//! scaffolding, and is where a narrow build starts from.

mod facts;
mod functions;
mod outline;
mod tokens;

pub use facts::Facts;
pub use functions::{Function, Owner};
pub use outline::{Module, Outline, year_of};
pub use tokens::Tokens;
