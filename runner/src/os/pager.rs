//! Shows a long text in the user's pager.

use super::{interrupts, process};
use std::fs::File;
use std::{env, io};

const DEFAULT: &str = if cfg!(windows) { "more.com" } else { "less -RS" };

/// Uses the command in `PAGER`, and returns when the user leaves it.
pub fn show(text: File) -> io::Result<()> {
    let line = env::var("PAGER").ok().filter(|line| !line.trim().is_empty());
    let line = line.as_deref().unwrap_or(DEFAULT);
    let mut command = process::command(if cfg!(windows) { "cmd" } else { "/bin/sh" });
    command.args([if cfg!(windows) { "/C" } else { "-c" }, line]).stdin(text);
    // Ctrl-C must not end us while the pager still has the terminal.
    let _hold = interrupts::hold();
    match command.status()?.code() {
        Some(126 | 127) => Err(io::ErrorKind::NotFound.into()),
        _ => Ok(()),
    }
}
