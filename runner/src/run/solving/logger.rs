//! Decides whether a solver gets the host's logger for the `log` crate.
//!
//! A process can have only one logger, and for good. So ours stays out of the way where the package
//! depends on a logger's crate. A solver that fails over it all the same is run again without it.

use crate::exec::Executable;
use crate::puzzle::outcome::NoAnswer;

/// The host reads it, and users can set it to `on` or `off`.
const SWITCH: &str = "AOC_LOGGER";

pub fn is_wanted(executable: &Executable) -> bool {
    match std::env::var(SWITCH).as_deref() {
        _ if executable.program.is_some() => false,
        Ok("on") => true,
        Ok("off") => false,
        _ => !executable.has_own_logger,
    }
}

/// The variable that tells the host.
pub fn switch(is_on: bool) -> (String, String) {
    (SWITCH.to_owned(), if is_on { "on" } else { "off" }.to_owned())
}

/// Whether the solver failed because there was a logger already, in the words of the `log` crate.
pub fn is_clash(failed: &NoAnswer) -> bool {
    ["SetLoggerError", "attempted to set a logger"].iter().any(|it| failed.message.contains(it))
}
