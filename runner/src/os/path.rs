//! Paths as people write them. Windows has a second, "verbatim" spelling, such as `\\?\C:\aoc`,
//! which is not equal to `C:\aoc` in a comparison and which many programs refuse.

use std::io;
use std::path::{self, Path, PathBuf};

/// The text of a path for messages, JSON and stored names. It has `/` on every system.
pub fn shown(path: &Path) -> String {
    let text = path.to_string_lossy();
    // Elsewhere a backslash is a letter like any other.
    if cfg!(windows) { without_verbatim_prefix(&text).replace('\\', "/") } else { text.into() }
}

/// As [`shown`], as seen from the current folder. A path that is far from it stays whole.
pub fn from_here(path: &Path) -> String {
    const MOST_STEPS_UP: usize = 3;
    let here = std::env::current_dir().map(|here| real_so_far(&here)).unwrap_or_default();
    let whole =
        real_so_far(path.parent().unwrap_or(path)).join(path.file_name().unwrap_or_default());
    let mut folders = here
        .ancestors()
        .filter(|folder| folder.parent().is_some())
        .take(MOST_STEPS_UP + 1)
        .enumerate();
    let near = folders.find_map(|(steps, folder)| Some((steps, whole.strip_prefix(folder).ok()?)));
    near.map_or_else(|| shown(path), |(steps, below)| "../".repeat(steps) + &shown(below))
}

/// The absolute path of something that exists, with links resolved.
pub fn real(path: &Path) -> io::Result<PathBuf> {
    match path.canonicalize() {
        Ok(real) if cfg!(windows) => Ok(usual_spelling(&real).unwrap_or(real)),
        Err(error) if has_no_final_name(&error) && path.exists() => path::absolute(path),
        result => result,
    }
}

/// As [`real`], as far as the path exists. The rest is kept as it is.
pub fn real_so_far(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolve = |start: &Path| {
        let mut whole = real(start).ok()?;
        whole.extend(path.strip_prefix(start).ok()?);
        Some(whole)
    };
    path.ancestors().find_map(resolve).unwrap_or(path)
}

/// `None` where only the verbatim spelling leads to the file, as for a name that ends in a dot.
/// Length is no such reason, since `std` puts the prefix back on a long path.
fn usual_spelling(verbatim: &Path) -> Option<PathBuf> {
    let usual = without_verbatim_prefix(verbatim.to_str()?);
    path::absolute(&usual).ok().filter(|absolute| absolute.as_os_str() == usual.as_str())
}

fn without_verbatim_prefix(text: &str) -> String {
    match (text.strip_prefix(r"\\?\UNC\"), text.strip_prefix(r"\\?\")) {
        (Some(share), _) => format!(r"\\{share}"),
        (_, Some(drive)) if drive.get(1..3) == Some(r":\") => drive.to_owned(),
        _ => text.to_owned(),
    }
}

/// Some RAM disks and shared folders cannot tell a file's final name, nor can Wine a long one.
fn has_no_final_name(error: &io::Error) -> bool {
    const INVALID_FUNCTION: i32 = 1;
    const MORE_DATA: i32 = 234;
    const UNRECOGNIZED_VOLUME: i32 = 1005;
    cfg!(windows)
        && matches!(error.raw_os_error(), Some(INVALID_FUNCTION | MORE_DATA | UNRECOGNIZED_VOLUME))
}

/// Takes `..` out of a path that may not exist, so that its ancestors are the real ones.
pub fn without_parents(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in path.components() {
        if part != path::Component::ParentDir || !resolved.pop() {
            resolved.push(part);
        }
    }
    resolved
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::folder_with;

    #[test]
    fn drives_and_shares_lose_the_verbatim_prefix() {
        for (verbatim, usual) in [
            (r"\\?\C:\aoc\src", r"C:\aoc\src"),
            (r"\\?\UNC\wsl$\Debian\aoc", r"\\wsl$\Debian\aoc"),
            (r"\\?\Volume{1}\aoc", r"\\?\Volume{1}\aoc"),
            (r"\\?\é", r"\\?\é"),
            (r"input\2022", r"input\2022"),
        ] {
            assert_eq!(without_verbatim_prefix(verbatim), usual);
        }
    }

    #[test]
    fn only_separators_are_shown_as_slashes() {
        assert_eq!(shown(&Path::new("input").join("2022")), "input/2022");
        let expected = if cfg!(windows) { "C:/a/b" } else { r"\\?\C:\a\b" };
        assert_eq!(shown(Path::new(r"\\?\C:\a\b")), expected);
    }

    #[test]
    fn real_paths_of_any_length_can_be_compared() {
        let long = "a-folder-with-a-long-name/".repeat(12) + "file";
        let folder = folder_with(&[(&long, "")]);
        let root = real(folder.path()).unwrap();
        assert!(!root.to_str().unwrap().starts_with(r"\\?\"));
        assert_eq!(real(&folder.path().join(&long)).unwrap(), root.join(&long));
        assert_eq!(real(&root.join("absent")).unwrap_err().kind(), io::ErrorKind::NotFound);
        let roundabout = folder.path().join("a-folder-with-a-long-name/../not/yet");
        assert_eq!(real_so_far(&roundabout), root.join("not/yet"));
    }
}
