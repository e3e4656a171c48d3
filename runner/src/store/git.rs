//! Keeps private files out of git.

use crate::failure::{Exit, OnFile, Result};
use crate::os::path::{real, shown};
use crate::os::{files, process};
use std::path::{Path, PathBuf};

/// How the next `git add -A` would come to publish a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exposure {
    NotIgnored,
    /// Ignoring it is not enough any more.
    Tracked,
    /// There is a repository, but git is missing or will not say.
    Unknown,
}

impl Exposure {
    pub fn describe(self) -> &'static str {
        match self {
            Self::NotIgnored => "git does not ignore it",
            Self::Tracked => "git tracks it",
            Self::Unknown => "git cannot be asked whether it is ignored",
        }
    }

    /// `line` is the rule that the `.gitignore` in `folder` lacks.
    pub fn remedy(self, folder: &Path, line: &str) -> String {
        let ignore = format!("add the line `{line}` to {}", shown(&folder.join(".gitignore")));
        let word = shlex::try_quote(line).unwrap_or_default();
        match self {
            Self::NotIgnored => ignore,
            Self::Tracked => format!("{ignore}, and run `git rm -r --cached {word}` there"),
            Self::Unknown => format!("get `git check-ignore {word}` to work in {}", shown(folder)),
        }
    }
}

/// The top of the repository that `path` lies in.
pub fn repository_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|it| it.join(".git/HEAD").exists() || it.join(".git").is_file())
}

/// For `file` below `folder`. One under a filter such as git-crypt's has been taken care of. Git is
/// asked every time, as its answer rests on the index and on rules in many places.
pub fn exposure(folder: &Path, file: &str) -> Option<Exposure> {
    repository_of(folder)?;
    let git = |arguments: &[&str]| {
        process::command("git").args(arguments).args(["--", file]).current_dir(folder).output().ok()
    };
    match git(&["check-ignore", "--quiet"]).and_then(|output| output.status.code()) {
        Some(0) => return None,
        Some(1) => {}
        _ => return Some(Exposure::Unknown),
    }
    let said = |arguments| git(arguments).map(|output| output.stdout).unwrap_or_default();
    let attribute = String::from_utf8_lossy(&said(&["check-attr", "filter"])).into_owned();
    if attribute.rsplit(' ').next().is_some_and(|filter| filter.contains("crypt")) {
        return None;
    }
    Some(if said(&["ls-files"]).is_empty() { Exposure::NotIgnored } else { Exposure::Tracked })
}

/// The exposure of the file that `path` leads to, with its remedy. The folder must exist.
pub fn exposure_of_secret(path: &Path) -> Option<(Exposure, String)> {
    let in_real_folder = || Some(real(path.parent()?).ok()?.join(path.file_name()?));
    let path: PathBuf = real(path).ok().or_else(in_real_folder)?;
    let (folder, name) = (path.parent()?, path.file_name()?.to_string_lossy());
    exposure(folder, &name).map(|exposure| (exposure, exposure.remedy(folder, &name)))
}

/// Every secret is written here, and never where git would take it. The caller holds the file's
/// lock.
pub fn write_secret(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all).on_file(Exit::Input, "write", path)?;
    if let Some((exposure, remedy)) = exposure_of_secret(path) {
        let message =
            format!("no secret was written to {}, as {}", shown(path), exposure.describe());
        return Err(Exit::Input.because(message, remedy));
    }
    files::replace_secret(path, content).on_file(Exit::Input, "write", path)
}
