//! Whether git would publish a private file. Without git, or outside a repository, it would not.

use crate::digest;
use crate::os::{files, folders, process};
use std::path::{Path, PathBuf};
use std::process::Output;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exposure {
    NotIgnored,
    /// Ignoring it is not enough any more.
    Tracked,
}

/// For `file` below `folder`. One in a submodule, behind a link or under a filter such as
/// git-crypt's has been taken care of.
pub fn exposure(folder: &Path, file: &str) -> Option<Exposure> {
    const NOT_IGNORED: i32 = 1;
    let git = |arguments: &[&str]| -> Option<Output> {
        let mut git = process::command("git");
        git.args(arguments).args(["--", file]).current_dir(folder).output().ok()
    };
    git(&["check-ignore", "--quiet"]).filter(|it| it.status.code() == Some(NOT_IGNORED))?;
    let filter = git(&["check-attr", "filter"])?.stdout;
    if String::from_utf8_lossy(&filter).contains("crypt") {
        return None;
    }
    let is_tracked = !git(&["ls-files"])?.stdout.is_empty();
    Some(if is_tracked { Exposure::Tracked } else { Exposure::NotIgnored })
}

/// Spares a run the start of git, for as long as the rules stay those that were last looked at.
pub struct Review {
    memo: PathBuf,
    rules: Vec<Option<String>>,
}

impl Review {
    /// `None` if `subject`, a name in `folder`, has been through one, or is in no repository.
    pub fn due(folder: &Path, subject: &str) -> Option<Self> {
        let depth = folder.ancestors().position(|it| it.join(".git").exists())?;
        let rules =
            folder.ancestors().take(depth + 1).map(|it| files::stamp(&it.join(".gitignore")));
        let rules: Vec<_> = rules.collect();
        let name = digest::of(folder.join(subject).as_os_str().as_encoded_bytes());
        let memo = folders::cache().join(format!("git-review-{name}.json"));
        (files::recall(&memo).as_ref() != Some(&rules)).then_some(Self { memo, rules })
    }

    pub fn close(self) {
        // Without the memo there is merely another review.
        let _ = files::remember(&self.memo, &self.rules);
    }
}
