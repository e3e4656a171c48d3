//! Decides whether a solver gets the host's logger for the `log` crate.
//!
//! A process can have only one logger, and for good. So ours stays out of the way where the player's
//! code sets one, or depends on a logger's crate.

use crate::exec::Executable;

/// The host reads it, and users can set it to `on` or `off`.
const SWITCH: &str = "AOC_LOGGER";

fn is_wanted(executable: &Executable) -> bool {
    match std::env::var(SWITCH).as_deref() {
        _ if executable.program.is_some() => false,
        Ok("on") => true,
        Ok("off") => false,
        _ => !executable.host.has_own_logger(),
    }
}

/// The variable that tells the host.
pub fn switch(executable: &Executable) -> (String, String) {
    (SWITCH.to_owned(), if is_wanted(executable) { "on" } else { "off" }.to_owned())
}
