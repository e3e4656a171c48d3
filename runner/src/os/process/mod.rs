//! How child processes are started: without our secrets, and without outliving us.

#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod system;

pub use system::{
    crash_of, guard_terminal_modes, is_in_foreground, is_line_open, pseudo_terminal, spare_memory,
    suspend,
};

use std::ffi::OsStr;
use std::process::{Command, ExitStatus};
use std::sync::{Arc, mpsc};
use std::{env, io, thread};

/// The variables that can hold the session token.
pub const TOKEN_VARIABLES: [&str; 2] = ["AOC_SESSION", "ADVENT_OF_CODE_SESSION"];

/// The variable that holds the key to sealed inputs.
pub const KEY_VARIABLE: &str = "AOC_KEY";

/// The variable that names a leaderboard, perhaps by a link with its key.
pub const LEADERBOARD_VARIABLE: &str = "AOC_LEADERBOARD";

/// Tells a process that it is a pass of a watch, and must not watch in its turn. Its value is a
/// folder that lasts as long as the watch. The names of the watch's other variables start with it.
pub const WATCH_VARIABLE: &str = "AOC_SLEIGH_WATCHED";

/// What `cargo run` adds when the alias starts us. It describes our package, not the user's.
const CARGO_RUN_PREFIXES: [&str; 3] = ["CARGO_MANIFEST_", "CARGO_PKG_", "OUT_DIR"];

/// Whether no child may see the variable `name`. Windows ignores the case of names.
pub fn is_secret(name: &str) -> bool {
    let mut secrets = TOKEN_VARIABLES.iter().chain([&KEY_VARIABLE, &LEADERBOARD_VARIABLE]);
    secrets.any(|known| name.eq_ignore_ascii_case(known))
}

/// Every child process starts here, so that none sees a secret.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    adopt(Command::new(program))
}

/// As [`command`], for one that a library has put together.
pub(super) fn adopt(mut command: Command) -> Command {
    withhold(&mut command, |name| is_secret(name) || describes_package(name));
    command
}

/// As [`command`], for the compiler that we stand in for. What cargo has told us of the package is
/// then about the one being compiled, and is passed on.
pub fn compiler(program: impl AsRef<OsStr>) -> Command {
    let mut command = command(program);
    command.envs(env::vars_os().filter(|(name, _)| describes_package(&name.to_string_lossy())));
    command
}

fn describes_package(name: &str) -> bool {
    CARGO_RUN_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

/// Keeps some of our own variables from `command`.
pub fn withhold(command: &mut Command, is_withheld: impl Fn(&str) -> bool) {
    for (name, _) in env::vars_os().filter(|(name, _)| is_withheld(&name.to_string_lossy())) {
        command.env_remove(name);
    }
}

/// What a child is there for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It may read the keyboard, and what it has started ends when it does.
    Solver,
    /// A pass of the watch. If it ends by itself, what it has started stays: a browser,
    /// say.
    Helper,
}

/// How a child ended.
pub struct End {
    pub status: ExitStatus,
    /// The most memory that it held, in bytes, or 0 if that is not known.
    pub peak_memory: u64,
}

/// An end that the system brought about.
#[derive(Debug, PartialEq, Eq)]
pub enum Crash {
    StackOverflow,
    /// In words that follow "the solver".
    Other(String),
}

/// A child, and all the processes that it starts. They end when this is dropped, and when we die,
/// however we die.
pub struct Family {
    group: Arc<system::Group>,
    /// Hangs up once the child is gone.
    gone: mpsc::Receiver<()>,
}

impl Family {
    /// Another thread calls `on_end` when the child has ended. The command is used up, as it holds
    /// the ends of pipes that only the child may keep open.
    pub fn spawn(
        mut command: Command,
        role: Role,
        on_end: impl FnOnce(io::Result<End>) + Send + 'static,
    ) -> io::Result<Self> {
        let group = Arc::new(system::Group::spawn(&mut command, role)?);
        let (is_there, gone) = mpsc::channel();
        let waiter = thread::Builder::new().spawn({
            let group = Arc::clone(&group);
            move || {
                let end = group.wait();
                if role == Role::Solver {
                    group.kill();
                }
                group.release();
                drop(is_there);
                on_end(end);
            }
        });
        let family = Self { group, gone };
        waiter.map(|_| family)
    }

    /// The bytes of memory that they hold now.
    pub fn memory(&self) -> u64 {
        self.group.memory()
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.group.kill();
        let _ = self.gone.recv();
    }
}
