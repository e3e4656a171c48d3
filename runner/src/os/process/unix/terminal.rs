//! Our own terminal, and the pseudo-terminal that a solver writes to.

use crate::os::interrupts;
use rustix::fs::{Mode, OFlags};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::{Pid, getpgrp};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, OptionalActions, OutputModes, Termios};
use std::fs::File;
use std::sync::Arc;
use std::{io, mem, ptr};

/// The terminal that we were started from, wherever our streams lead.
pub fn own() -> Option<File> {
    File::open("/dev/tty").ok()
}

/// Whether keys are ours to read. A job in the background is stopped if it tries.
pub fn is_in_foreground() -> bool {
    own().is_some_and(|terminal| termios::tcgetpgrp(terminal) == Ok(getpgrp()))
}

/// The modes that the terminal had.
struct Modes {
    terminal: File,
    modes: Termios,
}

impl Modes {
    fn put_back(&self) {
        if is_in_foreground() {
            let _ = termios::tcsetattr(&self.terminal, OptionalActions::Now, &self.modes);
        }
    }
}

/// Gives a function that puts the terminal's present modes back. It is called if a signal ends us,
/// as not every shell sees to that.
pub fn guard_terminal_modes() -> io::Result<impl Fn()> {
    let terminal = own().ok_or(io::ErrorKind::NotFound)?;
    let modes = Arc::new(Modes { modes: termios::tcgetattr(&terminal)?, terminal });
    let put_back = move || modes.put_back();
    interrupts::before_the_end(put_back.clone());
    Ok(put_back)
}

/// Whether the cursor stands within a line, on a system that can tell without asking the terminal.
pub fn is_line_open() -> bool {
    false
}

/// The reading and the writing end of a terminal as large as ours, which changes no byte.
pub fn pseudo_terminal() -> Option<(File, File)> {
    let reader = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).ok()?;
    fcntl_setfd(&reader, FdFlags::CLOEXEC).ok()?;
    pty::grantpt(&reader).and_then(|()| pty::unlockpt(&reader)).ok()?;
    let name = pty::ptsname(&reader, Vec::new()).ok()?;
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let writer = rustix::fs::open(name, flags, Mode::empty()).ok()?;

    let mut modes = termios::tcgetattr(&writer).ok()?;
    modes.output_modes.remove(OutputModes::OPOST);
    termios::tcsetattr(&writer, OptionalActions::Now, &modes).ok()?;
    if let Ok(size) = termios::tcgetwinsize(io::stdout()).or(termios::tcgetwinsize(io::stderr())) {
        termios::tcsetwinsize(&writer, size).ok()?;
    }
    Some((reader.into(), writer.into()))
}

/// Another process group has the keyboard until this is dropped.
pub struct Loan {
    terminal: File,
    /// The borrower may be killed before it has put these back.
    modes: Termios,
}

impl Loan {
    pub fn to(group: Pid) -> Option<Self> {
        let terminal = own().filter(|_| is_in_foreground())?;
        let modes = termios::tcgetattr(&terminal).ok()?;
        termios::tcsetpgrp(&terminal, group).ok()?;
        Some(Self { terminal, modes })
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        // We are in the background now, and taking the terminal back would stop us.
        // SAFETY: process control. The set is a local, and only this thread's mask changes.
        unsafe {
            let mut signals = mem::zeroed();
            libc::sigemptyset(&mut signals);
            libc::sigaddset(&mut signals, libc::SIGTTOU);
            libc::pthread_sigmask(libc::SIG_BLOCK, &signals, ptr::null_mut());
        }
        let _ = termios::tcsetpgrp(&self.terminal, getpgrp());
        let _ = termios::tcsetattr(&self.terminal, OptionalActions::Now, &self.modes);
    }
}
