//! macOS, and the systems on which we know only a solver's peak, once it has ended.

use rustix::process::Pid;

/// These systems choose by themselves which process to end when memory runs out.
pub fn offer_first(_process: Pid) {}

/// The bytes that the group of `leader` holds, compressed ones included.
#[cfg(target_vendor = "apple")]
pub fn held_by(leader: Pid) -> u64 {
    let mut members = [0; 256];
    let bytes = size_of_val(&members) as libc::c_int;
    // SAFETY: process control. The buffer is as large as we say.
    unsafe { libc::proc_listpgrppids(leader.as_raw_pid(), members.as_mut_ptr().cast(), bytes) };
    let footprint = |member: libc::pid_t| {
        // SAFETY: process control. The structure is plain numbers, and of the version that we ask
        // for. It stays zeroed if the call fails.
        unsafe {
            let mut usage: libc::rusage_info_v0 = std::mem::zeroed();
            libc::proc_pid_rusage(member, libc::RUSAGE_INFO_V0, (&raw mut usage).cast());
            usage.ri_phys_footprint
        }
    };
    members.into_iter().filter(|&member| member > 0).map(footprint).sum()
}

#[cfg(not(target_vendor = "apple"))]
pub fn held_by(_leader: Pid) -> u64 {
    0
}

/// The bytes that a solver which has `held` so many could still have. macOS compresses what other
/// programs hold, so its count of free pages says little.
pub fn spare_memory(held: u64) -> Option<u64> {
    // SAFETY: process control. It takes a number and gives one.
    let pages = u64::try_from(unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) }).ok()?;
    Some((pages * rustix::param::page_size() as u64).saturating_sub(held))
}
