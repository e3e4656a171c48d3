//! A target directory for each test that is running.
//!
//! Builds in one directory take turns, so tests that shared it would leave cores idle. A test hands
//! its directory on when it ends, so the dependencies are compiled once for each core.

use std::collections::BTreeSet;
use std::path::{self, PathBuf};
use std::sync::Mutex;

static TAKEN: Mutex<BTreeSet<usize>> = Mutex::new(BTreeSet::new());

struct Lease(usize);

impl Lease {
    fn take() -> Self {
        let mut taken = TAKEN.lock().unwrap();
        Self((0..).find(|&number| taken.insert(number)).unwrap())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        TAKEN.lock().unwrap().remove(&self.0);
    }
}

thread_local! {
    // Each test has a thread of its own.
    static LEASE: Lease = Lease::take();
}

pub fn of_this_test() -> PathBuf {
    let number = LEASE.with(|lease| lease.0);
    path::absolute(env!("CARGO_TARGET_TMPDIR")).unwrap().join(number.to_string())
}
