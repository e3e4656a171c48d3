//! Builds the project, and picks the solvers that the flags ask for.

mod detection;
mod fitting;
mod macros;
pub mod plain;
mod selection;
mod task;

pub use task::{Purpose, Task, Tasks, own_macros, with_status};

use super::options::RunOptions;
use crate::failure::{Exit, Result};
use crate::session::context::Context;

/// Builds one day, or with `all_days` as many as can be built.
pub fn build(
    context: &Context,
    solve: &RunOptions,
    purpose: Purpose,
    all_days: bool,
) -> Result<Tasks> {
    if solve.all && solve.input.is_some() {
        return Err(Exit::Usage.because("a file is the input of one day", "give -d one day"));
    }
    context.require_asked_year(context.project.year)?;
    let options = crate::build::Options {
        offline: context.scope.offline,
        for_benchmark: purpose == Purpose::Benchmark,
        ..solve.build.clone()
    };
    match &context.project.library {
        Some(library) => macros::tasks(context, library, solve, options, all_days),
        None => plain::tasks(context, solve, &options, all_days),
    }
}
