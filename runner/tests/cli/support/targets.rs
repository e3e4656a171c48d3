//! A target directory for each test that is running, with the published macros compiled already.
//!
//! Builds in one directory take turns, so tests that shared it would leave cores idle. A test hands
//! its directory on when it ends.

use super::{DEPENDENCIES, Output, package, sandbox};
use std::collections::BTreeSet;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, Mutex};

/// Where the tool builds, and where plain cargo does. Any other profile compiles the macros again.
const PROFILE_FOLDERS: [&str; 2] = ["sleigh/cargo/release", "release"];

static TAKEN: Mutex<BTreeSet<usize>> = Mutex::new(BTreeSet::new());

static COMPILED_MACROS: LazyLock<PathBuf> = LazyLock::new(compile_macros);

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
    with_macros(&LEASE.with(|lease| lease.0).to_string())
}

/// Automod gives syn other features, so the macros are compiled again. Its tests share that.
pub fn for_automod() -> PathBuf {
    static TARGET: LazyLock<PathBuf> = LazyLock::new(|| with_macros("automod"));
    TARGET.clone()
}

fn with_macros(name: &str) -> PathBuf {
    let target = folder(name);
    if !target.exists() {
        for profile in PROFILE_FOLDERS {
            copy_with_times(&COMPILED_MACROS, &target.join(profile));
        }
    }
    target
}

fn folder(name: &str) -> PathBuf {
    path::absolute(env!("CARGO_TARGET_TMPDIR")).unwrap().join(name)
}

/// Returns the profile's folder. Cargo still judges what in it is fresh.
fn compile_macros() -> PathBuf {
    let (project, target) = (tempfile::tempdir().unwrap(), folder("macros"));
    let manifest = package("macros", DEPENDENCIES) + "[lib]\npath = \"lib.rs\"\n";
    fs::write(project.path().join("Cargo.toml"), manifest).unwrap();
    fs::write(project.path().join("lib.rs"), "").unwrap();
    let environment = sandbox::environment(&project.path().join("home"), &target);
    let mut cargo = Command::new(&environment["CARGO"]);
    sandbox::forget_the_developer(&mut cargo);
    cargo.args(["build", "--release"]).envs(environment).current_dir(&project);
    Output::from(cargo.output().unwrap()).exits(0);
    target.join("release")
}

fn copy_with_times(from: &Path, to: &Path) {
    for entry in walkdir::WalkDir::new(from).into_iter().map(Result::unwrap) {
        let copy = to.join(entry.path().strip_prefix(from).unwrap());
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy).unwrap();
            continue;
        }
        fs::copy(entry.path(), &copy).unwrap();
        let time = entry.metadata().unwrap().modified().unwrap();
        fs::File::options().write(true).open(copy).unwrap().set_modified(time).unwrap();
    }
}
