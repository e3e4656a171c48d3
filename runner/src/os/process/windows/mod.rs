//! On Windows a child and its descendants are a job, which the system ends when our handle to it
//! closes.

use super::{Crash, End, Role};
use std::fs::File;
use std::os::windows::io::{AsHandle, AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{io, ptr};
use windows_sys::Win32::Foundation::{self as status, HANDLE, NTSTATUS};
use windows_sys::Win32::System::Console::{CONSOLE_SCREEN_BUFFER_INFO, GetConsoleScreenBufferInfo};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION as Limits,
    JobObjectExtendedLimitInformation as LIMITS, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::SystemInformation::{GlobalMemoryStatusEx, MEMORYSTATUSEX};
use windows_sys::Win32::System::Threading::{
    CREATE_SUSPENDED, GetExitCodeProcess, INFINITE, WaitForSingleObject,
};

// The documented way needs the handle of the child's thread. `std` keeps that to itself, and to
// find it again takes a list of every thread in the system, which is slower than most solvers.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

pub struct Group {
    job: OwnedHandle,
    leader: OwnedHandle,
    is_released: AtomicBool,
}

impl Group {
    pub fn spawn(command: &mut Command, _role: Role) -> io::Result<Self> {
        // SAFETY: process control. Both arguments may be null, and the new handle is ours alone.
        let job =
            unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
        let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
        // Without the second, a crashed solver would wait for Windows' error report.
        limit(
            &job,
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
        )?;

        // Suspended, so that it starts nothing before it is in the job.
        let mut child = command.creation_flags(CREATE_SUSPENDED).spawn()?;
        let admit = |leader: OwnedHandle| {
            // SAFETY: process control. Both handles are open.
            check(unsafe {
                AssignProcessToJobObject(job.as_raw_handle(), leader.as_raw_handle())
            })?;
            // SAFETY: process control. The handle is open.
            match unsafe { NtResumeProcess(leader.as_raw_handle()) } {
                0.. => Ok(leader),
                code => Err(io::Error::other(format!("it could not be resumed ({code:#X})"))),
            }
        };
        let leader = child.as_handle().try_clone_to_owned().and_then(admit);
        let leader = leader.inspect_err(|_| drop(child.kill()))?;
        Ok(Self { job, leader, is_released: AtomicBool::new(false) })
    }

    /// Waits for the leader to end.
    pub fn wait(&self) -> io::Result<End> {
        let mut code = 0;
        // SAFETY: process control. The handle is open, and the pointer is to a local.
        check(unsafe {
            WaitForSingleObject(self.leader.as_raw_handle(), INFINITE);
            GetExitCodeProcess(self.leader.as_raw_handle(), &mut code)
        })?;
        Ok(End { status: ExitStatus::from_raw(code), peak_memory: self.memory() })
    }

    /// Does nothing after [`Self::release`].
    pub fn kill(&self) {
        if !self.is_released.load(Ordering::Relaxed) {
            // SAFETY: process control. The handle is open.
            unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
        }
    }

    /// What is left of the job no longer ends with us.
    pub fn release(&self) {
        self.is_released.store(true, Ordering::Relaxed);
        let _ = limit(&self.job, 0);
    }

    /// The most that the job has committed so far. Wine counts that only for each process.
    pub fn memory(&self) -> u64 {
        let (mut job, mut leader) = (Limits::default(), PROCESS_MEMORY_COUNTERS::default());
        // SAFETY: process control. The handles are open, and each structure is as large as we say.
        // It stays zeroed if its call fails.
        unsafe {
            let (handle, into) = (self.job.as_raw_handle(), (&raw mut job).cast());
            QueryInformationJobObject(handle, LIMITS, into, size::<Limits>(), ptr::null_mut());
            let size = size::<PROCESS_MEMORY_COUNTERS>();
            K32GetProcessMemoryInfo(self.leader.as_raw_handle(), &mut leader, size);
        }
        job.PeakJobMemoryUsed.max(leader.PagefileUsage) as u64
    }
}

fn limit(job: &OwnedHandle, flags: u32) -> io::Result<()> {
    let mut limits = Limits::default();
    limits.BasicLimitInformation.LimitFlags = flags;
    let from = (&raw const limits).cast();
    // SAFETY: process control. The handle is open, and the structure is as large as we say.
    check(unsafe { SetInformationJobObject(job.as_raw_handle(), LIMITS, from, size::<Limits>()) })
}

fn size<T>() -> u32 {
    size_of::<T>() as u32
}

fn check(has_succeeded: i32) -> io::Result<()> {
    if has_succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// The bytes that are still to be had without paging.
pub fn spare_memory(_held: u64) -> Option<u64> {
    let mut memory = MEMORYSTATUSEX { dwLength: size::<MEMORYSTATUSEX>(), ..Default::default() };
    // SAFETY: process control. The structure is a local, and says how large it is.
    check(unsafe { GlobalMemoryStatusEx(&mut memory) }).ok()?;
    Some(memory.ullAvailPhys)
}

/// `None` for a process that chose its own exit code.
pub fn crash_of(exit: ExitStatus) -> Option<Crash> {
    let code = exit.code()?;
    let what = match code {
        status::STATUS_STACK_OVERFLOW => return Some(Crash::StackOverflow),
        status::STATUS_ACCESS_VIOLATION => {
            "an access violation: it used memory that is not its own"
        }
        // Rust aborts by "failing fast", which has this code whatever the cause.
        status::STATUS_STACK_BUFFER_OVERRUN => "a fatal error: it aborted",
        status::STATUS_ILLEGAL_INSTRUCTION | status::STATUS_BREAKPOINT => {
            "a trap, or an instruction that this CPU lacks"
        }
        status::STATUS_INTEGER_DIVIDE_BY_ZERO => "a division by zero",
        status::STATUS_HEAP_CORRUPTION => "damage to its heap",
        status::STATUS_NO_MEMORY | status::STATUS_COMMITMENT_LIMIT => "a lack of memory",
        status::STATUS_DLL_NOT_FOUND => "the lack of a DLL that it needs",
        status::STATUS_CONTROL_C_EXIT => "Ctrl-C",
        _ if code.cast_unsigned() >> 24 == 0xC0 => "an exception",
        _ => return None,
    };
    Some(Crash::Other(format!("was killed by {what} (code {code:#X})")))
}

/// Windows' pseudo-console is a process of its own that redraws what it is given, so a solver
/// writes to our console itself.
pub fn pseudo_terminal() -> Option<(File, File)> {
    None
}

/// Whether the console's cursor stands within a line.
pub fn is_line_open() -> bool {
    [io::stdout().as_raw_handle(), io::stderr().as_raw_handle()].into_iter().any(|stream| {
        let mut screen = CONSOLE_SCREEN_BUFFER_INFO::default();
        // SAFETY: process control. The pointer is to a local, which stays zeroed if the stream is
        // no console.
        unsafe { GetConsoleScreenBufferInfo(stream, &mut screen) };
        screen.dwCursorPosition.X > 0
    })
}

/// A console has no jobs in the background.
pub fn is_in_foreground() -> bool {
    true
}

/// Ctrl-Z means nothing here.
pub fn suspend() {}

/// Keys are read without a change of the console's modes.
pub fn guard_terminal_modes() -> io::Result<impl Fn()> {
    Ok(|| {})
}
