//! What the unit tests share.

use crate::puzzle::Day;
use proptest::test_runner::{Config, RngSeed};

/// Quick property tests with a fixed seed, so that a failure shows on every run.
pub fn seeded() -> Config {
    Config {
        cases: 128,
        rng_seed: RngSeed::Fixed(25),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn day(number: u8) -> Day {
    number.try_into().unwrap()
}

/// A folder that holds `files`, each a relative path and its text.
pub fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        crate::os::files::replace(&folder.path().join(path), text).unwrap();
    }
    folder
}
