//! Spares a test the seconds that the tool waits between requests.

use super::mock::BEFORE_EACH_REPLY;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// The tool's cache folders in which the throttle is lifted.
static LIFTED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Calls `run`, during which the tool with this `cache` forgets each request to a mock.
pub fn lifted<T>(cache: &Path, run: impl FnOnce() -> T) -> T {
    BEFORE_EACH_REPLY.get_or_init(|| forget_turns);
    LIFTED.lock().unwrap().insert(cache.to_owned());
    forget_turns();
    let result = run();
    LIFTED.lock().unwrap().remove(cache);
    result
}

fn forget_turns() {
    for cache in LIFTED.lock().unwrap().iter() {
        for entry in cache.read_dir().into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with("throttle-") && name.ends_with(".json") {
                fs::remove_file(entry.path()).unwrap();
            }
        }
    }
}
