//! What scaffolding did.

use crate::failure::{Exit, OnFile, Result};
use crate::os::files;
use std::path::{Path, PathBuf};

pub enum Change {
    Created(PathBuf),
    /// It was there already.
    Kept(PathBuf),
    /// What was added, in words that lead up to the file.
    Added(&'static str, PathBuf),
    /// What only the player can do.
    Left(String),
}

impl Change {
    pub(super) fn create(path: &Path, text: &str) -> Result<Self> {
        let is_new =
            !path.exists() && files::create(path, text).on_file(Exit::Project, "write", path)?;
        Ok(if is_new { Self::Created(path.into()) } else { Self::Kept(path.into()) })
    }

    pub(super) fn add(what: &'static str, path: &Path, text: &str) -> Result<Self> {
        files::replace(path, text).on_file(Exit::Project, "write", path)?;
        Ok(Self::Added(what, path.into()))
    }
}
