//! The variables that a solver sees.

use super::job::Conditions;
use crate::os::{process, system};
use std::ffi::OsString;
use std::process::Command;

/// As large as the stack of the host's thread for the solver.
const STACK_BYTES: &str = "1073741824";

/// Gives `command` the variables that cargo's configuration has, and then those of the input.
pub fn set(command: &mut Command, configured: &[(String, OsString)], conditions: &Conditions) {
    process::withhold(command, is_withheld);
    // The standard library's threads go by it, and so do those of rayon and of tests.
    if std::env::var_os("RUST_MIN_STACK").is_none() && system::has_address_space_to_spare() {
        command.env("RUST_MIN_STACK", STACK_BYTES);
    }
    command.envs(configured.iter().filter(|(name, _)| !is_withheld(name)).cloned());
    command.envs(conditions.environment.iter().cloned());
}

/// Only an example may say that it is one, or a stray parameter would change a real answer. And a
/// solver is no pass of a watch, whatever it starts.
pub fn is_withheld(name: &str) -> bool {
    let name = name.to_ascii_uppercase();
    name == "AOC_EXAMPLE"
        || name.starts_with(process::WATCH_VARIABLE)
        || name.starts_with("AOC_PARAM_")
        || process::is_secret(&name)
}
