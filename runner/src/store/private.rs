//! Writes the files that must not be published, and keeps a copy of whatever is replaced.

use super::git;
use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use crate::os::path::{from_here, real_so_far, shown};
use std::path::{Path, PathBuf};

/// What the name of a copy ends in.
pub const COPY_SUFFIX: &str = ".replaced";

/// Keeps `git add -A` from taking `path`, which need not exist yet. A tracked file stays tracked.
pub fn hide(path: &Path) -> Result<()> {
    if git::ignore(&real_so_far(path)).on_file(Exit::Input, "write an ignore rule for", path)? {
        return Ok(());
    }
    Err(Exit::Input.because(
        format!("{} is private, but a `!` rule has git take it", from_here(path)),
        format!("remove the rule that `git check-ignore -v {}` shows", from_here(path)),
    ))
}

/// Writes a puzzle's text, an example or answers.
pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    hide(path)?;
    files::replace(path, content).on_file(Exit::Input, "write", path)
}

/// As [`hide`], unless the player commits their inputs.
pub fn hide_input(path: &Path) -> Result<()> {
    let real = real_so_far(path);
    let is_like_a_tracked_file = git::repository_of(&real).is_some_and(|top| {
        let shape = without_numbers(&shown(real.strip_prefix(top).unwrap_or(&real)));
        // An empty file is a scaffold's placeholder.
        let is_filled = |name: &str| top.join(name).metadata().is_ok_and(|file| file.len() > 0);
        git::tracked(top).iter().any(|name| without_numbers(name) == shape && is_filled(name))
    });
    if is_like_a_tracked_file { Ok(()) } else { hide(path) }
}

/// What is the same in the paths of all days' inputs. A folder may have a title after its number.
fn without_numbers(name: &str) -> String {
    let is_digit = |character: char| character.is_ascii_digit();
    let (folders, file) = name.rsplit_once('/').unwrap_or(("", name));
    let folders = folders.split('/').map(|folder| match folder.split_once(is_digit) {
        Some((start, _)) => format!("{start}0/"),
        None => format!("{folder}/"),
    });
    let mut file: Vec<_> = file.replace(is_digit, "0").chars().collect();
    file.dedup_by(|next, previous| (*previous, *next) == ('0', '0'));
    folders.collect::<String>() + &String::from_iter(file)
}

/// As [`hide`], for a file with a token or a key. It fails if git tracks that file unencrypted.
pub fn hide_secret(path: &Path) -> Result<()> {
    let real = real_so_far(path);
    if git::is_ignored(&real) == Some(true) {
        return Ok(());
    }
    if git::is_tracked(&real) && !git::is_encrypted(&real) {
        let name = from_here(&real);
        return Err(Exit::Input.because(
            format!("git tracks {name}, so a commit would publish any token or key in it"),
            format!("run `git rm --cached {}`", shlex::try_quote(&name).unwrap_or_default()),
        ));
    }
    hide(path)
}

/// Writes a file that only its owner may read. The caller holds the file's lock.
pub fn write_secret(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    hide_secret(path)?;
    files::replace_secret(path, content).on_file(Exit::Input, "write", path)
}

/// Writes `content` over a file of the player's, after keeping a copy of what that held. Returns
/// the copy, if one was needed.
pub fn replace(path: &Path, content: impl AsRef<[u8]>) -> Result<Option<PathBuf>> {
    let old = files::read_if_present(path).on_file(Exit::Input, "read", path)?;
    let old = old.filter(|old| !old.is_empty() && old != content.as_ref());
    let copy = old.map(|old| keep_copy(path, &old)).transpose()?;
    files::replace(path, content).on_file(Exit::Input, "write", path)?;
    Ok(copy)
}

/// Keeps `content` beside `path` as `NAME.replaced`. If that holds something else, the name is
/// `NAME.2.replaced`, and so on.
pub fn keep_copy(path: &Path, content: &[u8]) -> Result<PathBuf> {
    let numbered = |number: u32| {
        let mut name = path.as_os_str().to_owned();
        name.push(if number == 1 { String::new() } else { format!(".{number}") });
        name.push(COPY_SUFFIX);
        PathBuf::from(name)
    };
    let _lock = files::lock_for(&numbered(1)).on_file(Exit::Input, "lock", path)?;
    let is_usable = |copy: &PathBuf| match copy.symlink_metadata() {
        Ok(file) => file.is_file() && std::fs::read(copy).is_ok_and(|kept| kept == content),
        Err(_) => true,
    };
    let copy = (1..).map(numbered).find(is_usable).expect("the numbers never run out");
    // It may be a copy of the credentials.
    hide(&copy)?;
    files::replace_secret(&copy, content).on_file(Exit::Input, "write", &copy)?;
    Ok(copy)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::folder_with;

    #[test]
    fn inputs_of_other_days_have_the_same_shape_and_examples_do_not() {
        for (input, other, is_alike) in [
            ("input/2022/day1.txt", "input/2021/day12.txt", true),
            ("day01_pebbles/input", "day2-rope/input", true),
            ("01.in", "12.in", true),
            ("input/2022/day1.txt", "input/2022/examples/day1.txt", false),
            ("input/day1.txt", "input/day1-2.txt", false),
            ("input/day1.txt", "input/day1_test.txt", false),
            ("day1/input.txt", "test1/input.txt", false),
            ("day1/input.txt", "day1/input2.txt", false),
        ] {
            assert_eq!(without_numbers(input) == without_numbers(other), is_alike, "{other}");
        }
    }

    #[test]
    fn no_copy_is_lost_or_made_twice() {
        let folder = folder_with(&[("a", "")]);
        let path = folder.path().join("a");
        let copies = ["one", "one", "two", "one", "three"].map(|content| {
            let copy = replace(&path, content).unwrap();
            copy.map_or(String::new(), |copy| shown(copy.strip_prefix(folder.path()).unwrap()))
        });
        assert_eq!(copies, ["", "", "a.replaced", "a.2.replaced", "a.replaced"]);
        let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!(["a.replaced", "a.2.replaced", "a"].map(read), ["one", "two", "three"]);
    }
}
