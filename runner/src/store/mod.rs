//! The player's files: token, inputs, puzzle texts and answers.

pub mod answers;
pub mod backup;
pub mod credentials;
pub mod dotenv;
pub mod downloads;
pub mod examples;
mod git;
pub mod input;
pub mod private;
pub mod puzzle_text;
pub mod record;
pub mod root;
pub mod sealed;
pub mod submission;
pub mod sweep;
pub mod token;

use crate::puzzle::{Day, Puzzle, Year};
use answers::KnownAnswers;
use input::Inputs;
use puzzle_text::PuzzleTexts;
use root::Root;
use std::path::{Path, PathBuf};
use submission::Submissions;

/// One year's files.
#[derive(Clone)]
pub struct Store {
    pub year: Year,
    pub root: Root,
    /// `input/YEAR`.
    pub folder: PathBuf,
    pub inputs: Inputs,
    pub texts: PuzzleTexts,
    pub answers: KnownAnswers,
    pub submissions: Submissions,
}

impl Store {
    pub fn new(root: &Path, year: Year) -> Self {
        let (folder, root) = (root.join("input").join(year.to_string()), Root(root.to_owned()));
        Self {
            inputs: Inputs::new(&root, &folder),
            texts: PuzzleTexts::new(&root, &folder),
            answers: KnownAnswers::new(&folder),
            submissions: Submissions::new(year, &folder),
            year,
            root,
            folder,
        }
    }

    pub fn puzzle(&self, day: Day) -> Puzzle {
        Puzzle { year: self.year, day }
    }
}
