//! What a pass has shown. The pass adds to a file in the watch's folder, and the watch reads it.

use crate::os::process::WATCH_VARIABLE;
use crate::puzzle::outcome::Run;
use crate::puzzle::{Day, Part, SolverId, Year};
use serde::{Deserialize, Serialize};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

const FILE_NAME: &str = "screen.jsonl";

#[derive(Serialize, Deserialize)]
pub struct ShownRun {
    pub year: Year,
    pub day: Day,
    pub part: Part,
    pub is_example: bool,
    pub input_key: String,
    /// Exactly what the solver returned.
    pub answer: Option<String>,
    pub time: Option<Duration>,
    pub has_complaint: bool,
    pub has_doubt: bool,
}

impl ShownRun {
    pub fn of(run: &Run, year: Year, input_key: &str) -> Self {
        Self {
            year,
            day: run.solver.day,
            part: run.solver.part,
            is_example: run.is_example,
            input_key: input_key.to_owned(),
            answer: run.answer().map(|answer| answer.shown().to_owned()),
            time: run.outcome.as_ref().ok().map(|solved| solved.total()),
            has_complaint: run.complaint().is_some(),
            has_doubt: run.doubt().is_some(),
        }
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
    Run(ShownRun),
    Output(Output),
    /// From here on, the pass writes to the examples.
    Settling,
}

/// Does nothing outside a pass. Where the file cannot be written, the watch has nothing to send.
pub fn add(entry: &Entry) {
    let Some(folder) = env::var_os(WATCH_VARIABLE) else { return };
    let file = fs::File::options().append(true).open(Path::new(&folder).join(FILE_NAME));
    if let (Ok(mut file), Ok(line)) = (file, serde_json::to_string(entry)) {
        let _ = file.write_all((line + "\n").as_bytes());
    }
}

#[derive(Default)]
pub struct Screen {
    pub runs: Vec<ShownRun>,
    pub outputs: Vec<Output>,
    pub is_settling: bool,
}

impl Screen {
    pub fn clear(folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        fs::write(folder.join(FILE_NAME), "")
    }

    /// A pass can be ended in the middle of a line, which then does not count.
    pub fn read(folder: &Path) -> Self {
        let (mut screen, bytes) = (Self::default(), fs::read(folder.join(FILE_NAME)));
        let bytes = bytes.unwrap_or_default();
        for entry in serde_json::Deserializer::from_slice(&bytes).into_iter().map_while(Result::ok)
        {
            match entry {
                Entry::Run(run) => screen.runs.push(run),
                Entry::Output(output) => screen.outputs.push(output),
                Entry::Settling => screen.is_settling = true,
            }
        }
        screen
    }

    /// The first run of `part` on the real input.
    pub fn real_run(&self, part: Part) -> Option<&ShownRun> {
        self.runs.iter().find(|run| run.part == part && !run.is_example)
    }
}
