//! The variables that a solver sees.

use super::job::Conditions;
use crate::os::process;
use std::ffi::OsString;
use std::process::Command;

/// Gives `command` the variables that cargo's configuration has, and then those of the input.
pub fn set(command: &mut Command, configured: &[(String, OsString)], conditions: &Conditions) {
    process::withhold(command, is_withheld);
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
