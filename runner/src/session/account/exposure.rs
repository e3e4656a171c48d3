//! Warns of private files that the next commit would publish.

use crate::digest;
use crate::failure::{Exit, Failure};
use crate::os::path::{from_here, real, shown};
use crate::os::process::{KEY_VARIABLE, TOKEN_VARIABLES};
use crate::os::{files, folders};
use crate::store::dotenv;
use crate::store::git::{self, Exposure};
use crate::store::token::Token;
use crate::term::Listener;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// What is wrong, if the `.env` in `folder` holds a secret and git would take it.
pub fn of_secrets(folder: &Path) -> Option<Failure> {
    // Git takes no pipe, and opening one has a password manager ask.
    let path = Some(folder.join(dotenv::FILE_NAME)).filter(|path| path.is_file())?;
    // An encrypted value is there to be committed.
    let is_plain = |value: String| Token::parse(&value, "").is_ok();
    let holds = |name| dotenv::lookup(&path, name).map_or(true, |it| it.is_some_and(is_plain));
    let secret = match (holds(TOKEN_VARIABLES[0]), holds(KEY_VARIABLE)) {
        (true, _) => "your session token",
        (_, true) => "the key to your sealed files",
        _ => return None,
    };
    let (exposure, remedy) =
        git::exposure_of_secret(&path).filter(|(exposure, _)| *exposure != Exposure::Unknown)?;
    let message = format!("{} holds {secret}, and {}", from_here(&path), exposure.describe());
    Some(Exit::Input.because(message, remedy))
}

/// For an input or a puzzle's text, whose `name` is from `package`. These may be in a private
/// repository on purpose, so this warns once for as long as the rules stay.
pub fn of_input(listener: &dyn Listener, package: &Path, name: &str) {
    /// One day stands for the others, or `--all` would start git for each.
    static ASKED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let Some((folder, file)) = place_of(package, name) else { return };
    if ASKED.lock().is_ok_and(|mut asked| !asked.insert(folder.join(for_any_day(&file)))) {
        return;
    }
    // Git has no word on a file in a submodule or behind a link, which has been taken care of.
    let Some(exposure) = git::exposure(&folder, &file).filter(|it| *it != Exposure::Unknown) else {
        return;
    };
    let line = if file.starts_with("input/") { "input/".to_owned() } else { for_any_day(&file) };
    let remedy = exposure.remedy(&folder, &line);
    let memo = folders::cache().join(format!("git-warning-{}.json", digest::of(&remedy)));
    let rules: Vec<_> = folder.ancestors().map(|it| files::stamp(&it.join(".gitignore"))).collect();
    if files::recall(&memo).as_ref() != Some(&rules) {
        listener.warn(&format!(
            "{name} should not be published, and {}: {remedy}. `cargo aoc seal` makes a copy that can be",
            exposure.describe()
        ));
        // Without the memo there is merely another warning.
        let _ = files::remember(&memo, &rules);
    }
}

/// The folder whose `.gitignore` can name the file, and its name from there.
fn place_of(package: &Path, name: &str) -> Option<(PathBuf, String)> {
    if Path::new(name).is_relative() && !name.contains("../") {
        return Some((package.to_owned(), name.to_owned()));
    }
    let path = real(&package.join(name)).ok()?;
    let top = git::repository_of(&path)?;
    Some((top.to_owned(), shown(path.strip_prefix(top).ok()?)))
}

/// A rule for `file` and its like of other days. The whole folder will not do, as it may hold source.
fn for_any_day(file: &str) -> String {
    let mut rule = String::new();
    for c in file.chars() {
        match c {
            '0'..='9' if rule.ends_with("[0-9]*") => {}
            '0'..='9' => rule += "[0-9]*",
            '*' | '?' | '[' | '\\' | '#' | '!' => rule.extend(['\\', c]),
            _ => rule.push(c),
        }
    }
    rule
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::folder_with;

    #[test]
    fn the_rule_fits_the_file_s_real_place() {
        let folder = folder_with(&[(".git/HEAD", ""), ("rust/a", ""), ("data/2022/7.in", "")]);
        let top = real(folder.path()).unwrap();
        let package = top.join("rust");
        for (name, folder, rule) in [
            ("data/inputs/01.txt", &package, "data/inputs/[0-9]*.txt"),
            ("day12/[my] input", &package, r"day[0-9]*/\[my] input"),
            ("../data/2022/7.in", &top, "data/[0-9]*/[0-9]*.in"),
        ] {
            let (place, file) = place_of(&package, name).unwrap();
            assert_eq!((&place, &*for_any_day(&file)), (folder, rule));
        }
    }
}
