//! On Unix a child and its descendants are a process group.

mod groups;
mod memory;
mod terminal;

pub use groups::suspend;
pub use memory::spare_memory;
pub use terminal::{guard_terminal_modes, is_in_foreground, is_line_open, pseudo_terminal};

use super::{Crash, End, Role, WATCH_VARIABLE};
use rustix::process::{Pid, Signal, kill_current_process_group};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;
use std::{env, io, mem, thread};
use terminal::Loan;

pub struct Group {
    leader: Pid,
    role: Role,
}

impl Group {
    pub fn spawn(command: &mut Command, role: Role) -> io::Result<Self> {
        let leader = groups::add(|| Ok(Pid::from_child(&command.process_group(0).spawn()?)))?;
        if role == Role::Solver {
            memory::offer_first(leader);
        }
        Ok(Self { leader, role })
    }

    /// Waits for the leader to end. Meanwhile we are to it what a shell is to a job: the system
    /// stops a group that touches the terminal out of turn, and we then give it its turn.
    pub fn wait(&self) -> io::Result<End> {
        let mut loan = None;
        loop {
            let (status, usage) = self.next_change()?;
            match status.stopped_signal() {
                Some(libc::SIGTTIN | libc::SIGTTOU) if !self.may_have_terminal() => {
                    self.kill();
                    while self.next_change()?.0.stopped_signal().is_some() {}
                    return Ok(End { status, peak_memory: 0 });
                }
                Some(libc::SIGTTIN | libc::SIGTTOU) => {
                    loan = loan.or_else(|| Loan::to(self.leader));
                    if loan.is_none() {
                        // The terminal is not ours to lend. The solver will ask again.
                        thread::sleep(Duration::from_millis(100));
                    }
                    groups::signal(self.leader, Signal::CONT);
                }
                Some(libc::SIGTSTP) => pass_on(loan.take(), Signal::TSTP),
                Some(_) => {}
                None => {
                    match status.signal() {
                        Some(libc::SIGINT) => pass_on(loan, Signal::INT),
                        Some(libc::SIGQUIT) => pass_on(loan, Signal::QUIT),
                        _ => {}
                    }
                    return Ok(End { status, peak_memory: memory::peak(&usage) });
                }
            }
        }
    }

    /// The watch keeps the terminal for its keys, so a turn would never come.
    fn may_have_terminal(&self) -> bool {
        self.role == Role::Solver && env::var_os(WATCH_VARIABLE).is_none()
    }

    fn next_change(&self) -> io::Result<(ExitStatus, libc::rusage)> {
        let (leader, mut status) = (self.leader.as_raw_pid(), 0);
        loop {
            // SAFETY: process control. `rusage` is plain numbers, and both pointers are to locals.
            let (result, usage) = unsafe {
                let mut usage = mem::zeroed();
                (libc::wait4(leader, &mut status, libc::WUNTRACED, &mut usage), usage)
            };
            match (result, io::Error::last_os_error()) {
                (0.., _) => return Ok((ExitStatus::from_raw(status), usage)),
                (_, error) if error.kind() == io::ErrorKind::Interrupted => {}
                (_, error) => return Err(error),
            }
        }
    }

    /// Does nothing after [`Self::release`].
    pub fn kill(&self) {
        groups::signal(self.leader, Signal::KILL);
    }

    /// What is left of the group no longer ends with us.
    pub fn release(&self) {
        groups::remove(self.leader);
    }

    pub fn memory(&self) -> u64 {
        memory::held_by(self.leader)
    }
}

/// A key such as Ctrl-C reached only the borrower of the terminal, but was meant for us too.
fn pass_on(loan: Option<Loan>, signal: Signal) {
    if let Some(loan) = loan {
        drop(loan);
        let _ = kill_current_process_group(signal);
    }
}

/// `None` for a process that chose its own exit code.
pub fn crash_of(status: ExitStatus) -> Option<Crash> {
    if status.stopped_signal().is_some() {
        let words = "was stopped for using the keyboard or the terminal's modes, which the watch \
                     keeps for itself";
        return Some(Crash::Other(words.to_owned()));
    }
    let meaning = match status.signal()? {
        libc::SIGSEGV | libc::SIGBUS => ": it used memory that is not its own",
        libc::SIGABRT => ": it aborted",
        libc::SIGILL | libc::SIGTRAP => ": it met a trap, or an instruction that this CPU lacks",
        libc::SIGFPE => ": it divided by zero",
        libc::SIGKILL => ", which is also how the system ends a process when memory runs out",
        _ => "",
    };
    Some(Crash::Other(format!("was killed by {status}{meaning}")))
}
