//! What scaffolding is about to write, and then what it did.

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

/// The files in the order in which they are written.
#[derive(Default)]
pub struct Plan {
    files: Vec<File>,
    remarks: Vec<Change>,
}

struct File {
    path: PathBuf,
    text: String,
    /// `None` for a new file.
    added: Option<&'static str>,
}

impl Plan {
    /// The text that `path` will have, as far as the plan goes.
    pub fn read(&self, path: &Path) -> Option<String> {
        let planned = self.files.iter().find(|file| file.path == path);
        planned.map(|file| file.text.clone()).or_else(|| std::fs::read_to_string(path).ok())
    }

    pub fn has(&self, path: &Path) -> bool {
        path.symlink_metadata().is_ok() || self.files.iter().any(|file| file.path == path)
    }

    /// A file that is there stays as it is.
    pub fn create(&mut self, path: &Path, text: String) {
        if !self.has(path) {
            self.files.push(File { path: path.to_owned(), text, added: None });
        }
    }

    pub fn edit(&mut self, added: &'static str, path: &Path, text: String) {
        match self.files.iter_mut().find(|file| file.path == path) {
            Some(planned) => planned.text = text,
            None => self.files.push(File { path: path.to_owned(), text, added: Some(added) }),
        }
    }

    pub fn remark(&mut self, remark: Change) {
        self.remarks.push(remark);
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// New files come first, so that no edit names a file that is missing.
    pub fn write(mut self) -> Result<Vec<Change>> {
        self.files.sort_by_key(|file| file.added.is_some());
        let write = |File { path, text, added }| {
            let is_written = match added {
                Some(_) => files::replace(&path, text).map(|()| true),
                None => files::create(&path, text),
            };
            Ok(match (is_written.on_file(Exit::Project, "write", &path)?, added) {
                (false, _) => Change::Kept(path),
                (true, None) => Change::Created(path),
                (true, Some(added)) => Change::Added(added, path),
            })
        };
        self.files.into_iter().map(write).chain(self.remarks.into_iter().map(Ok)).collect()
    }
}
