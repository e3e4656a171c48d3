//! What is run, and on what.

use super::readings::Readings;
use crate::build::Host;
use crate::puzzle::SolverId;
use crate::puzzle::printed::AnswerPattern;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

/// One solver on one input.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub executable: &'a Executable,
    pub solver: &'a SolverId,
    pub input: &'a Path,
    pub conditions: &'a Conditions,
}

/// A host, or a day's own program.
#[derive(Clone)]
pub struct Executable {
    /// A copy that no build replaces while this run lasts.
    pub path: PathBuf,
    /// The build that it came from.
    pub host: Host,
    /// Where it runs.
    pub folder: PathBuf,
    /// As for a day of the template.
    pub none_means_unsolved: bool,
    /// `None` for a host, unless its call prints the answers or finds the input itself.
    pub program: Option<Program>,
    pub readings: Readings,
}

impl Executable {
    /// A copy that keeps to this reading.
    pub fn with_reading(&self, index: usize) -> Self {
        Self { readings: Readings::new(self.readings.all.clone(), index), ..self.clone() }
    }

    /// What it is started with to run `solver` on the file `input`.
    pub fn arguments(&self, solver: &SolverId, input: &Path) -> Vec<OsString> {
        let Some(program) = self.program.as_ref().filter(|_| self.readings.all.is_empty()) else {
            let symbol = self.readings.symbol().map_or_else(|| solver.symbol(), String::from);
            return vec![symbol.into(), input.into()];
        };
        let fill = |argument: &String| {
            argument
                .replace("{part}", &solver.part.to_string())
                .replace("{input}", &input.to_string_lossy())
        };
        program.arguments.iter().map(fill).map(Into::into).collect()
    }
}

/// How a day's own program gets its input, and names its answers.
#[derive(Clone)]
pub struct Program {
    /// With `{input}` and `{part}`.
    pub arguments: Vec<String>,
    pub answer: Option<AnswerPattern>,
    pub package: PathBuf,
    /// The day's input, and any copies of it that the program opens.
    pub input_places: Vec<PathBuf>,
    /// It may read these too.
    pub examples: Vec<PathBuf>,
    /// Its source, if it reads nothing. That stands for the input where none can be had.
    pub source_with_input: Option<PathBuf>,
    /// The name of what it opens, if that is not the day's input.
    pub reads_instead: Option<String>,
    /// What a trial has shown.
    pub takes_other_input: std::sync::Arc<OnceLock<bool>>,
}

/// What one input asks of the solvers that run on it.
#[derive(Clone, Default)]
pub struct Conditions {
    pub environment: Vec<(String, String)>,
    /// Where the user has set a limit too, the tighter one applies.
    pub time_limit: Option<Duration>,
    /// In bytes. Here too the tighter limit applies.
    pub memory_limit: Option<u64>,
    /// It is the day's own input, though perhaps a repaired copy.
    pub is_real_input: bool,
}

impl Conditions {
    /// For a call that serves two parts, only the limits that both have remain.
    pub fn loosen_to(&mut self, other: &Self) {
        self.time_limit = self.time_limit.zip(other.time_limit).map(|(a, b)| a.max(b));
        self.memory_limit = self.memory_limit.zip(other.memory_limit).map(|(a, b)| a.max(b));
    }
}
