//! The executables that baselines were measured with, kept to be run again beside newer ones.

use super::baseline::programs_in_use;
use crate::digest;
use crate::failure::{Exit, OnFile, Result};
use std::fs;
use std::path::{Path, PathBuf};

pub struct Programs<'a> {
    /// The folder of the baselines.
    pub folder: &'a Path,
}

impl Programs<'_> {
    fn shelf(&self) -> PathBuf {
        self.folder.join("programs")
    }

    fn path_of(&self, digest: &str) -> PathBuf {
        self.shelf().join(crate::os::system::program_name(digest))
    }

    /// Keeps a copy of `executable`, and returns its digest.
    pub fn keep(&self, executable: &Path) -> Result<String> {
        let keep = || {
            let digest = digest::of(fs::read(executable)?);
            if self.find(&digest).is_none() {
                fs::create_dir_all(self.shelf())?;
                let draft = tempfile::NamedTempFile::new_in(self.folder)?.into_temp_path();
                fs::copy(executable, &draft)?;
                draft.persist(self.path_of(&digest))?;
            }
            Ok(digest)
        };
        keep().on_file(Exit::Project, "write in", self.folder)
    }

    pub fn find(&self, digest: &str) -> Option<PathBuf> {
        let is_digest = digest.bytes().all(|byte| byte.is_ascii_hexdigit());
        Some(self.path_of(digest)).filter(|path| is_digest && path.is_file())
    }

    /// Removes those that no baseline needs. If one cannot be read, it may need any.
    pub fn prune(&self) {
        let Ok(in_use) = programs_in_use(self.folder) else { return };
        let needed: Vec<_> = in_use.iter().map(|digest| self.path_of(digest)).collect();
        for entry in fs::read_dir(self.shelf()).into_iter().flatten().flatten() {
            if !needed.contains(&entry.path()) {
                // One that stays costs only space.
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}
