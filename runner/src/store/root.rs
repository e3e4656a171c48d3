//! The folder that the player's files are named from.

use crate::failure::{Exit, Result};
use crate::os::path::shown;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Root(pub PathBuf);

impl Root {
    /// How users are shown `path`: from the package's root.
    pub fn name_of(&self, path: &Path) -> String {
        shown(path.strip_prefix(&self.0).unwrap_or(path))
    }

    /// Fails if a broken link or a file is in the way of `path`, which then cannot be written.
    pub fn require_reachable(&self, path: &Path) -> Result<()> {
        for step in path.ancestors().take_while(|&step| step != self.0) {
            let name = self.name_of(step);
            if let (Ok(target), false) = (step.read_link(), step.exists()) {
                return Err(Exit::Input.because(
                    format!("{name} is a link to {}, which leads nowhere", shown(&target)),
                    "create or mount what it points to, or remove the link",
                ));
            }
            if step != path && step.is_file() {
                let message = format!("{name} is a file, where a folder is needed");
                return Err(Exit::Input.because(message, "move it out of the way"));
            }
        }
        Ok(())
    }
}
