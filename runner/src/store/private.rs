//! Writes the files that must not be published.

use super::git;
use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use crate::os::path::{from_here, real_so_far, shown};
use std::path::Path;

#[derive(Clone, Copy)]
pub enum Private {
    /// A puzzle's text, an example or answers.
    Puzzle,
    /// Git may take it if the player commits their other inputs.
    Input,
    /// A token or a key. It is refused if git tracks the file unencrypted.
    Secret,
    /// The copy of a replaced file, which may have held a secret.
    Backup,
}

impl Private {
    /// Writes `path` out of git's sight. For a secret or a backup, which only its owner may read,
    /// the caller holds the file's lock.
    pub fn write(self, path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
        self.hide(path)?;
        let written = match self {
            Self::Secret | Self::Backup => files::replace_secret(path, content),
            _ if std::fs::read(path).is_ok_and(|old| old == content.as_ref()) => Ok(()),
            Self::Puzzle | Self::Input => files::replace(path, content),
        };
        written.on_file(Exit::Input, "write", path)
    }

    /// Keeps `git add -A` from taking `path`, which need not exist yet. A tracked file stays tracked.
    pub fn hide(self, path: &Path) -> Result<()> {
        let real = real_so_far(path);
        if matches!(self, Self::Input) && is_like_a_tracked_file(&real) {
            return Ok(());
        }
        let name = || from_here(&real);
        let quoted = || shlex::try_quote(&name()).unwrap_or_default().into_owned();
        match git::ignore(&real).on_file(Exit::Input, "write an ignore rule for", path)? {
            git::Status::Tracked if matches!(self, Self::Secret) && !git::is_encrypted(&real) => {
                Err(Exit::Input.because(
                    format!(
                        "git tracks {}, so a commit would publish any token or key in it",
                        name()
                    ),
                    format!("run `git rm --cached {}`", quoted()),
                ))
            }
            git::Status::Included => Err(Exit::Input.because(
                format!("{} is private, but a `!` rule has git take it", name()),
                format!("remove the rule that `git check-ignore -v {}` shows", quoted()),
            )),
            git::Status::Tracked | git::Status::Ignored => Ok(()),
        }
    }
}

fn is_like_a_tracked_file(path: &Path) -> bool {
    git::repository_of(path).is_some_and(|top| {
        let shape = without_numbers(&shown(path.strip_prefix(top).unwrap_or(path)));
        // An empty file is a scaffold's placeholder.
        let is_filled = |name: &str| top.join(name).metadata().is_ok_and(|file| file.len() > 0);
        git::tracked(top).iter().any(|name| without_numbers(name) == shape && is_filled(name))
    })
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

#[cfg(test)]
mod tests {
    use super::*;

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
}
