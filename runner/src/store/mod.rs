//! The player's files: token, inputs, puzzle texts and answers.

pub mod answers;
pub mod credentials;
pub mod dotenv;
pub mod git;
pub mod input;
pub mod puzzle_text;
pub mod record;
pub mod submission;
pub mod token;

use crate::failure::{Exit, Result};
use crate::os::path::shown;
use crate::puzzle::{Day, Puzzle, Year};
use std::path::{Path, PathBuf};

/// The folder `input/YEAR` of one package.
#[derive(Clone)]
pub struct Store {
    pub package_root: PathBuf,
    pub year: Year,
}

impl Store {
    pub fn new(package_root: &Path, year: Year) -> Self {
        Self { package_root: package_root.to_owned(), year }
    }

    pub fn puzzle(&self, day: Day) -> Puzzle {
        Puzzle { year: self.year, day }
    }

    pub fn folder(&self) -> PathBuf {
        self.package_root.join("input").join(self.year.to_string())
    }

    pub fn input_path(&self, day: Day) -> PathBuf {
        self.folder().join(format!("day{day}.txt"))
    }

    /// How users are shown `path`: from the package's root.
    pub fn name_of(&self, path: &Path) -> String {
        shown(path.strip_prefix(&self.package_root).unwrap_or(path))
    }

    /// Fails if a broken link or a file is in the way of `path`, which then cannot be written.
    pub fn require_reachable(&self, path: &Path) -> Result<()> {
        for step in path.ancestors().take_while(|&step| step != self.package_root) {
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
