//! Lets another program take our place.

use std::io;
use std::process::Command;

/// The terminal, Ctrl-C and the exit code become the program's. Returns only if it cannot start.
#[cfg(unix)]
pub fn to(mut command: Command) -> io::Error {
    std::os::unix::process::CommandExt::exec(&mut command)
}

/// The terminal, Ctrl-C and the exit code become the program's. Returns only if it cannot start.
#[cfg(windows)]
pub fn to(mut command: Command) -> io::Error {
    let ended = command.spawn().and_then(|mut child| {
        // Only now, or the child would ignore Ctrl-C too.
        let _hold = super::interrupts::hold();
        child.wait()
    });
    match ended {
        Ok(status) => std::process::exit(status.code().unwrap_or(1)),
        Err(error) => error,
    }
}
