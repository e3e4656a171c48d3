//! `credentials.toml`, in the place and the form that cargo-aoc uses, so that both tools share it.

use super::backup;
use super::private::Private;
use crate::failure::{Exit, Failure, OnFile, Result};
use crate::os::path::shown;
use crate::os::{files, folders};
use crate::text;
use std::path::{Path, PathBuf};
use toml_edit::DocumentMut;

/// `None` for a user without a home folder.
pub fn path() -> Option<PathBuf> {
    Some(folders::cargo_aoc_config()?.join("credentials.toml"))
}

pub(super) fn load(path: &Path) -> Result<Option<String>> {
    let document = read(path)?;
    let session = document.get("session").map(|item| item.as_str().ok_or_else(|| damaged(path)));
    Ok(session.transpose()?.map(str::to_owned))
}

/// Stores `secret`, and keeps the file's other settings. Only `force` replaces a damaged file.
/// Returns the file, and the copy of the damaged one.
pub fn save(secret: &str, force: bool) -> Result<(PathBuf, Option<PathBuf>)> {
    let path = path().ok_or_else(|| {
        Exit::Input
            .because("there is no home folder to keep the token in", "set AOC_SESSION instead")
    })?;
    let _lock = files::lock_for(&path).on_file(Exit::Input, "lock", &path)?;
    let (mut document, copy) = match read(&path) {
        Ok(document) => (document, None),
        Err(failure) if !force => return Err(failure),
        Err(_) => (DocumentMut::new(), backup::before_writing(&path, "")?),
    };
    document["session"] = toml_edit::value(secret);
    Private::Secret.write(&path, document.to_string())?;
    Ok((path, copy))
}

fn read(path: &Path) -> Result<DocumentMut> {
    let bytes = files::read_if_present(path).on_file(Exit::Input, "read", path)?;
    // The parser's own message would quote the token.
    text::repair_lossily(bytes.unwrap_or_default()).parse().map_err(|_| damaged(path))
}

fn damaged(path: &Path) -> Failure {
    let message = format!("{} is damaged: it should hold the line session = \"…\"", shown(path));
    Exit::Input.because(message, "mend it, or replace it with `cargo aoc credentials --force -`")
}
