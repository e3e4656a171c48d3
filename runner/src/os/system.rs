//! How systems differ in their programs and their files' times.

use std::env::consts;
use std::fs::Metadata;
use std::time::{Duration, SystemTime};

/// Whether a program has its debug information in itself, unless it is told to split it off.
pub const HAS_ELF_PROGRAMS: bool = cfg!(target_os = "linux");

/// Whether a host can sample its own stack here.
pub const CAN_SAMPLE_STACKS: bool =
    cfg!(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")));

/// Such as `linux, x86_64`.
pub fn name() -> String {
    format!("{}, {}", consts::OS, consts::ARCH)
}

/// The name of the program's file.
pub fn program_name(stem: &str) -> String {
    format!("{stem}{}", consts::EXE_SUFFIX)
}

/// Changes whenever the file does. `None` while the file is so new that a further write could fall
/// in the same tick of the disk's clock.
pub fn settled_stamp(file: &Metadata) -> Option<String> {
    const LONGEST_TICK: Duration = Duration::from_secs(2);
    let changed = change_time(file).filter(|time| *time + LONGEST_TICK < SystemTime::now())?;
    Some(format!("{} {:?} {changed:?}", file.len(), file.modified().ok()?))
}

/// Whether every thread of a process can be given a huge stack, of which it uses little.
pub fn has_address_space_to_spare() -> bool {
    #[cfg(unix)]
    if rustix::process::getrlimit(rustix::process::Resource::As).current.is_some() {
        return false;
    }
    cfg!(target_pointer_width = "64")
}

/// `mv` and `cp -p` cannot set this time back.
#[cfg(unix)]
fn change_time(file: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    let (seconds, nanoseconds) =
        (file.ctime().try_into().ok()?, file.ctime_nsec().try_into().ok()?);
    Some(std::time::UNIX_EPOCH + Duration::new(seconds, nanoseconds))
}

#[cfg(windows)]
fn change_time(file: &Metadata) -> Option<SystemTime> {
    file.modified().ok().max(file.created().ok())
}
