//! A throwaway project, the binary's output, and a mock of the site.

#[path = "../../../src/testing/mock.rs"]
pub mod mock;
mod output;
mod project;
pub mod rogue;
mod sandbox;
mod screen;
mod targets;
mod throttle;

pub use mock::TOKEN;
pub use output::{Output, Running};
pub use project::{AOC_LIB, DEPENDENCIES, Project, day, package};

pub use sandbox::shown;

use std::time::{Duration, Instant};

/// Waits for something that another process will do. The limit only ends a test that has failed.
pub fn eventually(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(300), "never happened: {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Whether the process is running, and not merely waiting to be collected.
#[cfg(target_os = "linux")]
pub fn is_alive(pid: &str) -> bool {
    std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}
