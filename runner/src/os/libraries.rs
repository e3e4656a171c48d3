//! Where a program looks for shared libraries.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

/// The variable that `cargo run` sets for them, with `folders` ahead of what it has.
pub fn search_path(folders: &[PathBuf]) -> Option<(String, OsString)> {
    let (name, default) = match env::consts::OS {
        "windows" => ("PATH", ""),
        // The loader's own fallbacks hold only while the variable is not set.
        "macos" => ("DYLD_FALLBACK_LIBRARY_PATH", "/usr/local/lib:/usr/lib"),
        _ => ("LD_LIBRARY_PATH", ""),
    };
    let old = env::var_os(name).unwrap_or(default.into());
    let old = env::split_paths(&old).filter(|folder| !folder.as_os_str().is_empty());
    let joined = env::join_paths(folders.iter().cloned().chain(old)).ok()?;
    (!folders.is_empty()).then(|| (name.to_owned(), joined))
}
