//! The process groups that we have started, which must share our fate.
//!
//! Ctrl-C and Ctrl-Z reach only our own group, and nothing of ours runs after `kill -9`. So we
//! forward Ctrl-Z, and a guardian outside all these groups kills them once we are gone.

use super::terminal;
use rustix::process::{Pid, Signal, kill_current_process_group, kill_process_group};
use signal_hook::iterator::Signals;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::{mem, ptr, thread};

struct Groups {
    leaders: Vec<Pid>,
    /// Without a guardian, a host still notices by itself that we are gone.
    guardian: Option<ChildStdin>,
}

fn groups() -> MutexGuard<'static, Groups> {
    static GROUPS: LazyLock<Mutex<Groups>> = LazyLock::new(|| {
        if terminal::own().is_some() {
            let _ = forward_suspensions();
        }
        Mutex::new(Groups { leaders: Vec::new(), guardian: start_guardian() })
    });
    GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Each line that it reads lists the groups. The system closes the pipe when we end. It is a
/// shell, as that starts sooner than a copy of us would, and survives `killall cargo-aoc`.
fn start_guardian() -> Option<ChildStdin> {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", "while read -r line; do last=$line; done; kill -s KILL -- $last"]);
    shell.env_clear().current_dir("/").process_group(0);
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()?.stdin
}

impl Groups {
    fn tell_guardian(&mut self) {
        let words = self.leaders.iter().map(|leader| format!("-{} ", leader.as_raw_pid()));
        let line = words.collect::<String>() + "\n";
        let _ = self.guardian.as_mut().map(|pipe| pipe.write_all(line.as_bytes()));
    }

    fn signal_all(&self, signal: Signal) {
        for &leader in &self.leaders {
            let _ = kill_process_group(leader, signal);
        }
    }
}

/// Keeps track of the group whose leader `spawn` starts.
pub fn add(spawn: impl FnOnce() -> io::Result<Pid>) -> io::Result<Pid> {
    let mut groups = groups();
    let leader = spawn()?;
    groups.leaders.push(leader);
    groups.tell_guardian();
    Ok(leader)
}

pub fn remove(leader: Pid) {
    let mut groups = groups();
    groups.leaders.retain(|&known| known != leader);
    groups.tell_guardian();
}

/// A group that was removed is left alone, as its number may be another's by now.
pub fn signal(leader: Pid, signal: Signal) {
    if groups().leaders.contains(&leader) {
        // An error means that none of it is left.
        let _ = kill_process_group(leader, signal);
    }
}

/// Does what Ctrl-Z does, and returns when we are continued.
pub fn suspend() {
    stop_with_groups(|| _ = kill_current_process_group(Signal::TSTP));
}

fn forward_suspensions() -> io::Result<()> {
    let mut suspensions = Signals::new([libc::SIGTSTP])?;
    thread::Builder::new().spawn(move || {
        for _ in suspensions.forever() {
            stop_with_groups(|| _ = signal_hook::low_level::raise(libc::SIGTSTP));
        }
    })?;
    Ok(())
}

/// `stop` sends us SIGTSTP. Unlike SIGSTOP, that does nothing where no shell could continue us.
fn stop_with_groups(stop: impl FnOnce()) {
    let groups = groups();
    groups.signal_all(Signal::TSTP);
    // SAFETY: process control. A zeroed `sigaction` is the default action, and the handler that is
    // put back is the one that was there.
    unsafe {
        let mut handler = mem::zeroed();
        libc::sigaction(libc::SIGTSTP, &mem::zeroed(), &mut handler);
        stop();
        libc::sigaction(libc::SIGTSTP, &handler, ptr::null_mut());
    }
    groups.signal_all(Signal::CONT);
}
