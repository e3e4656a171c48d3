//! How child processes are started: without the token, and without outliving us.

use std::ffi::OsStr;
use std::process::{Child, Command};
use std::{env, io};

/// The variables that can hold the session token.
pub const TOKEN_VARIABLES: [&str; 2] = ["AOC_SESSION", "ADVENT_OF_CODE_SESSION"];

/// The variable that holds the key to sealed inputs.
pub const KEY_VARIABLE: &str = "AOC_KEY";

/// What `cargo run` adds when the alias starts us. It describes our package, not the user's.
const CARGO_RUN_PREFIXES: [&str; 3] = ["CARGO_MANIFEST_", "CARGO_PKG_", "OUT_DIR"];

/// Whether no child may see the variable `name`. Windows ignores the case of names.
pub fn is_secret(name: &str) -> bool {
    TOKEN_VARIABLES.iter().chain([&KEY_VARIABLE]).any(|known| name.eq_ignore_ascii_case(known))
}

/// A command that may run the user's code or that of their dependencies.
pub fn untrusted(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if is_secret(&text) || CARGO_RUN_PREFIXES.iter().any(|prefix| text.starts_with(prefix)) {
            command.env_remove(name);
        }
    }
    command
}

/// Has the kernel end the child when we die, however we die. Elsewhere the host notices by itself.
pub fn end_with_us(command: &mut Command) {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Signal, set_parent_process_death_signal};
        use std::os::unix::process::CommandExt;
        // SAFETY: process control. Between fork and exec the closure makes one system call, and
        // neither allocates nor takes a lock.
        unsafe { command.pre_exec(|| Ok(set_parent_process_death_signal(Some(Signal::KILL))?)) };
    }
    #[cfg(not(target_os = "linux"))]
    let _ = command;
}

/// A child that is ended when this is dropped, on Linux with all that it has started.
pub struct Cancellable(Child);

impl Cancellable {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        // Ctrl-C does not reach a group of its own, so it has one only where it ends with us.
        #[cfg(target_os = "linux")]
        std::os::unix::process::CommandExt::process_group(command, 0);
        end_with_us(command);
        command.spawn().map(Self)
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.0.try_wait(), Ok(None))
    }
}

impl Drop for Cancellable {
    fn drop(&mut self) {
        // Errors mean that it has ended by itself.
        if !self.has_ended() {
            #[cfg(target_os = "linux")]
            let _ = rustix::process::kill_process_group(
                rustix::process::Pid::from_child(&self.0),
                rustix::process::Signal::KILL,
            );
            let _ = self.0.kill();
            let _ = self.0.wait();
        }
    }
}
