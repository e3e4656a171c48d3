//! The host: runs one of the user's solvers in a process of its own, and reports to the runner.
//!
//! The user's toolchain builds this, so it keeps to edition 2021, `std` and what Rust 1.78 has. It
//! uses `log` if the project does.
//!
//! ```text
//! host SOLVER INPUT               print the answer, for a debugger or a profiler
//! host SOLVER INPUT EVENTS        run once
//! host SOLVER INPUT EVENTS TASK   measure it, as `measure::Task` describes
//! ```

mod call;
mod events;
pub mod glue;
#[cfg(any(feature = "log", test))]
mod logger;
mod measure;
mod os;
mod run;
mod solver;
