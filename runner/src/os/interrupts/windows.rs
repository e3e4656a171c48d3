//! The console is told to keep Ctrl-C from us.

use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;

pub fn set_held(is_held: bool) {
    // SAFETY: process control. Without a handler, the call only sets a flag of this process.
    unsafe { SetConsoleCtrlHandler(None, is_held.into()) };
}
