//! Asks git about files, and adds ignore rules without editing a tracked file.

use crate::os::path::shown;
use crate::os::{files, process};
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Output;

const IGNORE_FILE: &str = ".gitignore";

/// Starts a `.gitignore` that is Sleigh's own. It ignores itself, so it stays untracked and Sleigh
/// may add to it.
const OWN_HEADER: &str = "# Sleigh keeps private files out of git with this list.";

/// A folder with one of these is where the player would write a `.gitignore` and commit it.
const PROJECT_MARKERS: [&str; 4] = ["Cargo.toml", "aoc.toml", ".git", ".env"];

/// The top of the repository that `path` lies in.
pub fn repository_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|top| top.join(".git/objects").is_dir() || top.join(".git").is_file())
}

/// `None` outside a repository, or if git is not installed.
fn git(folder: &Path, arguments: &[&str]) -> Option<Output> {
    repository_of(folder)?;
    // A hook's GIT_DIR would make `folder` the top of the repository.
    process::command("git").env_remove("GIT_DIR").args(arguments).current_dir(folder).output().ok()
}

/// Runs git on one file, in that file's folder.
fn git_on(path: &Path, arguments: &[&str]) -> Option<Output> {
    let name = format!("./{}", path.file_name()?.to_string_lossy());
    git(path.parent()?, &[arguments, &["--", &name]].concat())
}

fn names_in(output: Option<Output>) -> Vec<String> {
    let listing = output.map(|output| output.stdout).unwrap_or_default();
    String::from_utf8_lossy(&listing).split_terminator('\0').map(str::to_owned).collect()
}

/// The tracked files below `folder`, by their names from there.
pub fn tracked(folder: &Path) -> Vec<String> {
    names_in(git(folder, &["ls-files", "-z"]))
}

/// The untracked files below `folder` that `git add -A` would take, by their names from there.
pub fn untracked(folder: &Path) -> Vec<String> {
    names_in(git(folder, &["ls-files", "-z", "--others", "--exclude-standard"]))
}

/// `false` if git cannot say.
fn has_nothing_tracked(folder: &Path) -> bool {
    git(folder, &["ls-files"])
        .is_some_and(|output| output.status.success() && output.stdout.is_empty())
}

fn is_tracked(path: &Path) -> bool {
    !names_in(git_on(path, &["--literal-pathspecs", "ls-files", "-z"])).is_empty()
}

/// Whether a filter such as git-crypt's encrypts the file on its way into a commit.
pub fn is_encrypted(path: &Path) -> bool {
    let fields = names_in(git_on(path, &["check-attr", "-z", "filter"]));
    fields.last().is_some_and(|filter| filter.contains("crypt"))
}

/// `None` if git cannot say. A tracked file is not ignored.
fn is_ignored(path: &Path) -> Option<bool> {
    let code = git_on(path, &["check-ignore", "--quiet"])?.status.code()?;
    (code <= 1).then_some(code == 0)
}

/// What `git add -A` does with a file.
pub enum Status {
    Ignored,
    Tracked,
    /// A `!` rule of the player's outranks any that Sleigh may write.
    Included,
}

/// Has git ignore the file at `path`, also in a repository that is made later. `path` has no links
/// in it.
pub fn ignore(path: &Path) -> io::Result<Status> {
    let (folder, name) = path.parent().zip(path.file_name()).ok_or(io::ErrorKind::InvalidInput)?;
    let (file, rule) = (folder.join(IGNORE_FILE), rule_for(name.as_ref()));
    let top = repository_of(folder);
    let is_ignored_now = is_ignored(path) == Some(true);
    if is_ignored_now && top == Some(folder) {
        return Ok(Status::Ignored);
    }
    if !is_ignored_now && is_tracked(path) {
        return Ok(Status::Tracked);
    }

    // A list in the folder itself outranks all other rules, and moves when the folder does.
    let list = files::read_if_present(&file)?;
    let is_own_list = match &list {
        Some(list) => has_line(list, OWN_HEADER) && (has_line(list, &rule) || !is_tracked(&file)),
        None => !PROJECT_MARKERS.iter().any(|marker| folder.join(marker).exists()),
    };
    if is_own_list {
        return add_to_own_list(&file, &rule).map(|()| Status::Ignored);
    }

    // A folder in which nothing is tracked may yet get a repository of its own.
    let Some(top) = top.filter(|&top| top == folder || !has_nothing_tracked(folder)) else {
        if !list.is_some_and(|list| has_line(&list, &rule[1..])) {
            append(&file, &[&rule])?;
        }
        return Ok(Status::Ignored);
    };
    if is_ignored_now {
        return Ok(Status::Ignored);
    }
    let from_top = |path: &Path| rule_for(path.strip_prefix(top).unwrap_or(path));
    let drafts = format!("{}/{}", from_top(folder).trim_end_matches('/'), files::DRAFT_PATTERN);
    append(&exclude_file(top), &[&drafts, &from_top(path)])?;
    match is_ignored(path) {
        Some(false) if list.is_some() => Ok(Status::Included),
        Some(false) => add_to_own_list(&file, &rule).map(|()| Status::Ignored),
        _ => Ok(Status::Ignored),
    }
}

/// The repository's list of rules that is never committed.
fn exclude_file(top: &Path) -> PathBuf {
    // In a worktree or a submodule, `.git` is a file that points elsewhere.
    let answer = git(top, &["rev-parse", "--git-path", "info/exclude"]);
    let answer = answer.filter(|output| output.status.success());
    let path = answer.map(|output| String::from_utf8_lossy(&output.stdout).trim_end().to_owned());
    top.join(path.as_deref().unwrap_or(".git/info/exclude"))
}

/// The rule that matches this relative path and nothing else.
fn rule_for(path: &Path) -> String {
    let mut rule = String::from("/");
    for character in shown(path).chars() {
        rule.extend("*?[\\ ".contains(character).then_some('\\'));
        rule.push(if character.is_control() { '?' } else { character });
    }
    rule
}

fn has_line(content: &[u8], line: &str) -> bool {
    String::from_utf8_lossy(content).lines().any(|present| present == line)
}

/// The list is sorted, which puts the header first.
fn add_to_own_list(file: &Path, rule: &str) -> io::Result<()> {
    let _lock = files::lock_for(file)?;
    let old = files::read_if_present(file)?.unwrap_or_default();
    let (old, drafts) = (String::from_utf8_lossy(&old), format!("/{}", files::DRAFT_PATTERN));
    let lines = BTreeSet::from_iter(old.lines().chain([OWN_HEADER, "/.gitignore", &drafts, rule]));
    files::refresh(file, Vec::from_iter(lines).join("\n") + "\n").map(drop)
}

/// Adds those of `lines` that `file` lacks.
fn append(file: &Path, lines: &[&str]) -> io::Result<()> {
    let _lock = files::lock_for(file)?;
    let old = files::read_if_present(file)?.unwrap_or_default();
    let mut new = old.clone();
    for line in lines.iter().filter(|line| !has_line(&old, line)) {
        new.extend(new.last().is_some_and(|&last| last != b'\n').then_some(b'\n'));
        new.extend(format!("{line}\n").bytes());
    }
    if new == old { Ok(()) } else { files::replace(file, new) }
}
