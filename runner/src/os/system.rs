//! How systems differ in their programs and their files' times.

use std::env::consts;
use std::fs::Metadata;
use std::path::Path;
use std::time::SystemTime;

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

pub fn is_shared_library(file: &str) -> bool {
    file.ends_with(consts::DLL_SUFFIX)
}

/// Whether `path`, or what it links to, was written or put in place after `start`. A time that is
/// yet to come tells nothing.
pub fn has_changed_since(path: &Path, start: SystemTime) -> bool {
    let times = [path.metadata(), path.symlink_metadata()].map(|it| change_time(&it.ok()?));
    times.into_iter().flatten().any(|time| start < time && time <= SystemTime::now())
}

/// `mv` and `cp -p` cannot set this time back.
#[cfg(unix)]
fn change_time(file: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    let (seconds, nanoseconds) =
        (file.ctime().try_into().ok()?, file.ctime_nsec().try_into().ok()?);
    Some(std::time::UNIX_EPOCH + std::time::Duration::new(seconds, nanoseconds))
}

#[cfg(windows)]
fn change_time(file: &Metadata) -> Option<SystemTime> {
    file.modified().ok().max(file.created().ok())
}
