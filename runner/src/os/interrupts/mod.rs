//! Ctrl-C ends us, but not in the middle of what must not be lost.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

#[cfg(unix)]
pub use system::before_the_end;
pub use system::{catch, is_caught};

/// Ctrl-C does not end us while this lives. On Unix it does afterwards, and a second one at once.
pub struct Hold(());

pub fn hold() -> Hold {
    system::set_held(true);
    Hold(())
}

impl Drop for Hold {
    fn drop(&mut self) {
        system::set_held(false);
    }
}
