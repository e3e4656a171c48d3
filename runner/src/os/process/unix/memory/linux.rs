//! Linux has it all in files.

use rustix::process::Pid;
use std::fs;
use std::path::Path;

/// Where each version of control groups keeps its limit, and the statistics that count against it
/// and cannot be dropped as a cache can.
const CONTROL_GROUPS: [(&str, &str, [&str; 2]); 2] = [
    ("/sys/fs/cgroup", "memory.max", ["anon", "shmem"]),
    ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", ["total_rss", "total_shmem"]),
];

/// If memory runs out all the same, the kernel is to end `process` and not the user's editor.
pub fn offer_first(process: Pid) {
    let _ = fs::write(format!("/proc/{}/oom_score_adj", process.as_raw_pid()), "1000");
}

/// The bytes that `leader` and its descendants hold.
pub fn held_by(leader: Pid) -> u64 {
    let (mut waiting, mut kilobytes) = (vec![leader.as_raw_pid().to_string()], 0);
    while let Some(process) = waiting.pop() {
        let folder = Path::new("/proc").join(process);
        kilobytes += sum(&read(&folder.join("status")), &["RssAnon:", "RssShmem:", "VmSwap:"]);
        for thread in folder.join("task").read_dir().into_iter().flatten().flatten() {
            let children = read(&thread.path().join("children"));
            waiting.extend(children.split_whitespace().map(str::to_owned));
        }
    }
    kilobytes * 1024
}

/// The bytes that are still to be had, in the machine or in our container.
pub fn spare_memory(_held: u64) -> Option<u64> {
    let machine = sum(&read("/proc/meminfo".as_ref()), &["MemAvailable:"]) * 1024;
    let memberships = read("/proc/self/cgroup".as_ref());
    let spare_in = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let version = ["", "memory"].iter().position(|&known| known == controllers)?;
        let (root, limit, used) = CONTROL_GROUPS[version];
        spare_in_group(root.as_ref(), group.as_ref(), limit, &used)
    };
    memberships.lines().filter_map(spare_in).chain((machine > 0).then_some(machine)).min()
}

/// The limit of each group above ours applies too.
fn spare_in_group(root: &Path, group: &Path, limit: &str, used: &[&str]) -> Option<u64> {
    let spare = |group: &Path| {
        let limit: u64 = read(&root.join(group).join(limit)).trim().parse().ok()?;
        Some(limit.saturating_sub(sum(&read(&root.join(group).join("memory.stat")), used)))
    };
    group.ancestors().filter_map(spare).min()
}

fn read(path: &Path) -> String {
    fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).unwrap_or_default()
}

/// Adds up the numbers that follow `keys` at the starts of lines.
fn sum(text: &str, keys: &[&str]) -> u64 {
    let number = |line: &str| {
        let mut words = line.split_whitespace();
        words.next().filter(|key| keys.contains(key)).and(words.next())?.parse::<u64>().ok()
    };
    text.lines().filter_map(number).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_group_counts_and_its_cache_does_not() {
        let root = crate::testing::folder_with(&[
            ("a/memory.max", "1000\n"),
            ("a/memory.stat", "anon 300\nfile 600\nshmem 50\nanon_thp 200\n"),
            ("a/b/memory.max", "max\n"),
            ("a/b/c/memory.max", "900\n"),
        ]);
        let (_, limit, used) = CONTROL_GROUPS[0];
        let spare = |group: &str| spare_in_group(root.path(), group.as_ref(), limit, &used);
        assert_eq!((spare("a/b/c"), spare("elsewhere")), (Some(650), None));
    }
}
