//! The host: runs one of the user's solvers in a process of its own, and reports to the runner.
//!
//! The user's toolchain builds this, so it keeps to edition 2021, `std` and `aoc_runner`, and to
//! what Rust 1.66 has. It uses `log` if the project does.
//!
//! ```text
//! host SOLVER INPUT               print the answer, for a debugger or a profiler
//! host SOLVER INPUT EVENTS        run once
//! host SOLVER INPUT EVENTS TASK   measure it, as `measure::Task` describes
//! ```

mod call;
mod events;
#[cfg(feature = "sleigh")]
mod linked;
#[cfg(any(feature = "log", test))]
mod logger;
pub mod measure;
mod os;
mod run;
pub mod solver;

#[cfg(feature = "sleigh")]
pub use linked::main_linked;
pub use run::main;
