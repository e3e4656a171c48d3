//! Runs use a copy of the host, which another run's build cannot replace under them. An unchanged
//! host keeps its copy, since some systems scan each new program before it first starts.

use crate::os::system;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// A copy of `built` in `folder`, which stays as long as `scratch` does. A new one is named for
/// `build`. The caller holds the build lock.
pub fn take(built: &Path, folder: &Path, build: &str, scratch: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let paths_in = |folder: &Path| -> io::Result<Vec<PathBuf>> {
        Ok(folder.read_dir()?.flatten().map(|entry| entry.path()).collect())
    };
    // A run claims a copy by a file of that name in its own folder.
    let claim = |run: &Path, copy: &Path| run.join(copy.file_name().unwrap_or_default());
    let (content, runs) = (fs::read(built)?, paths_in(scratch.parent().unwrap_or(scratch))?);
    let mut same = None;
    for copy in paths_in(folder)? {
        if fs::read(&copy).is_ok_and(|it| it == content) {
            same = Some(copy);
        } else if !runs.iter().any(|run| claim(run, &copy).exists()) {
            // One that stays costs only space.
            let _ = fs::remove_file(copy);
        }
    }
    let new = folder.join(system::program_name(build));
    let copy = same.map_or_else(|| fs::copy(built, &new).map(|_| new.clone()), Ok)?;
    fs::write(claim(scratch, &copy), "").map(|()| copy)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_is_reused_while_it_is_equal_and_kept_while_a_run_has_it() {
        let folder = crate::testing::folder_with(&[]);
        let path = |name: &str| folder.path().join(name);
        let run = |name: &str, host: &str| {
            let scratch = path("runs").join(name);
            fs::create_dir_all(&scratch).and_then(|()| fs::write(path("host"), host)).unwrap();
            take(&path("host"), &path("copies"), name, &scratch).unwrap()
        };
        let first = run("a", "old");
        assert_eq!(run("b", "old"), first);
        let second = run("c", "new");
        assert_eq!([&first, &second].map(|it| fs::read_to_string(it).unwrap()), ["old", "new"]);
        fs::remove_dir_all(path("runs")).unwrap();
        assert_eq!((run("d", "new"), first.exists()), (second, false));
    }
}
