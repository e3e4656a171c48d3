//! Keeps a copy of whatever is about to be replaced.

use super::private::Private;
use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use std::path::{Path, PathBuf};

/// What the name of a copy ends in.
pub const SUFFIX: &str = ".replaced";

/// Copies the file at `path`, unless it is missing, empty or the same as `new`. Returns the copy.
pub fn before_writing(path: &Path, new: impl AsRef<[u8]>) -> Result<Option<PathBuf>> {
    let old = files::read_if_present(path).on_file(Exit::Input, "read", path)?;
    let old = old.filter(|old| !old.is_empty() && old != new.as_ref());
    old.map(|old| keep(path, &old)).transpose()
}

/// Keeps `content` beside `path` as `NAME.replaced`. If that holds something else, the name is
/// `NAME.2.replaced`, and so on.
pub fn keep(path: &Path, content: &[u8]) -> Result<PathBuf> {
    let numbered = |number: u32| {
        let mut name = path.as_os_str().to_owned();
        name.push(if number == 1 { String::new() } else { format!(".{number}") });
        name.push(SUFFIX);
        PathBuf::from(name)
    };
    let _lock = files::lock_for(&numbered(1)).on_file(Exit::Input, "lock", path)?;
    let is_usable = |copy: &PathBuf| match copy.symlink_metadata() {
        Ok(file) => file.is_file() && std::fs::read(copy).is_ok_and(|kept| kept == content),
        Err(_) => true,
    };
    let copy = (1..).map(numbered).find(is_usable).expect("the numbers never run out");
    Private::Backup.write(&copy, content)?;
    Ok(copy)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::os::path::shown;
    use crate::testing::folder_with;

    #[test]
    fn no_copy_is_lost_or_made_twice() {
        let folder = folder_with(&[("a", "")]);
        let path = folder.path().join("a");
        let copies = ["one", "one", "two", "one", "three"].map(|content| {
            let copy = before_writing(&path, content).unwrap();
            std::fs::write(&path, content).unwrap();
            copy.map_or(String::new(), |copy| shown(copy.strip_prefix(folder.path()).unwrap()))
        });
        assert_eq!(copies, ["", "", "a.replaced", "a.2.replaced", "a.replaced"]);
        let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!(["a.replaced", "a.2.replaced", "a"].map(read), ["one", "two", "three"]);
    }
}
