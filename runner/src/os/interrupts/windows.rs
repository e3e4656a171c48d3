//! The console is told to keep Ctrl-C from us.

use std::sync::atomic::{AtomicBool, Ordering};
use windows_sys::Win32::System::Console::{CTRL_C_EVENT, SetConsoleCtrlHandler};

static IS_CAUGHT: AtomicBool = AtomicBool::new(false);

/// The next Ctrl-C does not end us, but only the solvers.
pub fn catch() {
    extern "system" fn take(event: u32) -> i32 {
        (event == CTRL_C_EVENT && !IS_CAUGHT.swap(true, Ordering::Relaxed)).into()
    }
    // SAFETY: process control. The handler only sets a flag.
    unsafe { SetConsoleCtrlHandler(Some(take), true.into()) };
}

pub fn is_caught() -> bool {
    IS_CAUGHT.load(Ordering::Relaxed)
}

pub fn set_held(is_held: bool) {
    // SAFETY: process control. Without a handler, the call only sets a flag of this process.
    unsafe { SetConsoleCtrlHandler(None, is_held.into()) };
}
