//! Runs use a copy of the host, which another run's build cannot replace under them. An unchanged
//! host keeps its copy, since some systems scan each new program before it first starts.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// A copy of the program `built`, with the files of its `symbols` beside it. It is in a new folder
/// below `folder`, which stays as long as `scratch` does. The caller holds the build lock.
pub fn take(built: &Path, symbols: &[&Path], folder: &Path, scratch: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let paths_in = |folder: &Path| -> io::Result<Vec<PathBuf>> {
        Ok(folder.read_dir()?.flatten().map(|entry| entry.path()).collect())
    };
    // A run claims a copy by a file of that name in its own folder.
    let beside = |folder: &Path, other: &Path| folder.join(other.file_name().unwrap_or_default());
    let (content, runs) = (fs::read(built)?, paths_in(scratch.parent().unwrap_or(scratch))?);
    let mut same = None;
    for copy in paths_in(folder)? {
        if fs::read(beside(&copy, built)).is_ok_and(|old| old == content) {
            same = Some(copy);
        } else if !runs.iter().any(|run| beside(run, &copy).exists()) {
            // One that stays costs only space.
            let _ = fs::remove_dir_all(copy);
        }
    }
    let make = || {
        let copy = tempfile::Builder::new().prefix("host-").tempdir_in(folder)?.keep();
        let mut files = symbols.iter().chain([&built]);
        files.try_for_each(|file| fs::copy(file, beside(&copy, file)).map(drop)).map(|()| copy)
    };
    let copy = same.map_or_else(make, Ok)?;
    fs::write(beside(scratch, &copy), "").map(|()| beside(&copy, built))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_is_reused_while_it_is_equal_and_kept_while_a_run_has_it() {
        let folder = crate::testing::folder_with(&[("host.pdb", "")]);
        let path = |name: &str| folder.path().join(name);
        let run = |name: &str, host: &str| {
            let scratch = path("runs").join(name);
            fs::create_dir_all(&scratch).and_then(|()| fs::write(path("host"), host)).unwrap();
            take(&path("host"), &[&path("host.pdb")], &path("copies"), &scratch).unwrap()
        };
        let first = run("a", "old");
        assert!(first.with_extension("pdb").exists());
        assert_eq!(run("b", "old"), first);
        let second = run("c", "new");
        assert_eq!([&first, &second].map(|copy| fs::read_to_string(copy).unwrap()), ["old", "new"]);
        fs::remove_dir_all(path("runs")).unwrap();
        assert_eq!((run("d", "new"), first.exists()), (second, false));
    }
}
