//! What a pass has shown. The pass adds to a file in its folder, and the watch reads it.

use super::folder;
use crate::puzzle::outcome::Run;
use crate::puzzle::{Part, Puzzle, SolverId, Year};
use serde::{Deserialize, Serialize};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

const FILE_NAME: &str = "screen.jsonl";

#[derive(Clone, Serialize, Deserialize)]
pub struct ShownRun {
    pub year: Year,
    pub input_key: String,
    /// It ran on an example that has an answer for its part.
    pub checks_solver: bool,
    pub run: Run,
}

impl ShownRun {
    pub fn puzzle(&self) -> Puzzle {
        Puzzle { year: self.year, day: self.run.solver.day }
    }
}

/// All that one solver printed.
#[derive(Clone, Serialize, Deserialize)]
pub struct Output {
    pub solver: SolverId,
    /// The input's name, if that is an example.
    pub example: Option<String>,
    pub path: PathBuf,
}

#[derive(Serialize, Deserialize)]
pub enum Entry {
    Warnings(Vec<String>),
    Plan {
        planned: Vec<SolverId>,
        variants: Vec<String>,
        has_examples: bool,
    },
    Run(Box<ShownRun>),
    Output(Output),
    /// From here on, the pass writes to the examples.
    Settling,
}

/// Does nothing outside a pass. Where the file cannot be written, the watch has nothing to send.
pub fn add(entry: &Entry) {
    let Some(folder) = folder::own() else { return };
    let file = fs::File::options().create(true).append(true).open(folder.join(FILE_NAME));
    if let (Ok(mut file), Ok(line)) = (file, serde_json::to_string(entry)) {
        let _ = file.write_all((line + "\n").as_bytes());
    }
}

#[derive(Clone, Default)]
pub struct Screen {
    /// The digest of each of the compiler's warnings.
    pub warnings: Vec<String>,
    /// The solvers that are to run on the real input.
    pub planned: Vec<SolverId>,
    /// The names that the player can choose among.
    pub variants: Vec<String>,
    /// The examples were not left out.
    pub has_examples: bool,
    pub runs: Vec<ShownRun>,
    pub outputs: Vec<Output>,
    pub is_settling: bool,
}

impl Screen {
    /// A pass can be ended in the middle of a line, which then does not count.
    pub(super) fn read(folder: &Path) -> Self {
        let mut screen = Self::default();
        let bytes = fs::read(folder.join(FILE_NAME)).unwrap_or_default();
        for entry in serde_json::Deserializer::from_slice(&bytes).into_iter().map_while(Result::ok)
        {
            match entry {
                Entry::Warnings(digests) => screen.warnings.extend(digests),
                Entry::Plan { planned, variants, has_examples } => {
                    screen = Self { planned, variants, has_examples, ..screen };
                }
                Entry::Run(run) => screen.runs.push(*run),
                Entry::Output(output) => screen.outputs.push(output),
                Entry::Settling => screen.is_settling = true,
            }
        }
        screen
    }

    /// The runs on the real input, in the order in which they ended.
    pub fn real_runs(&self) -> impl Iterator<Item = &Run> {
        self.runs.iter().map(|shown| &shown.run).filter(|run| !run.is_example)
    }

    /// The first run of `part` on the real input that has an answer, or candidates for one.
    pub fn answer_of(&self, part: Part) -> Option<&Run> {
        self.real_runs().find(|run| run.solver.part == part && run.time().is_some())
    }

    pub fn unfinished_variants(&self, part: Part) -> Vec<&str> {
        let has_ended = |solver: &SolverId| self.real_runs().any(|run| run.solver == *solver);
        let open = self.planned.iter().filter(|solver| solver.part == part && !has_ended(solver));
        open.map(SolverId::variant).collect()
    }
}
