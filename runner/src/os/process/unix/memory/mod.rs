//! How much memory a group holds, and how much more the machine has.
//!
//! It is looked at from outside. `setrlimit` would count the solver's untouched 1 GiB stack and
//! every spare capacity, and macOS does not enforce it.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "others.rs")]
mod system;

pub use system::{held_by, offer_first, spare_memory};

/// The most that a child held, by the `usage` that it ended with, or 0 if that is not known.
pub fn peak(usage: &libc::rusage) -> u64 {
    // SAFETY: process control. `rusage` is plain numbers, and the pointer is to a local.
    let own = unsafe {
        let mut own: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut own);
        own
    };
    // A child starts out with its parent's peak.
    let peak = if usage.ru_maxrss > own.ru_maxrss { usage.ru_maxrss } else { 0 };
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    u64::try_from(peak).unwrap_or(0) * unit
}
