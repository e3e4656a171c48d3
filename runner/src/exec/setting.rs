//! Where code that reads its own input is run: in the player's folder, or in a stage.

use super::job::{Job, Program};
use crate::build::{Stage, StageRequest};
use crate::failure::{Exit, Failure, Kind, OnFile, Result};
use std::fs;
use std::path::{Path, PathBuf};

/// What the code finds where it looks for its input.
#[derive(Clone, Copy)]
pub enum Feed<'a> {
    /// The player's own file.
    Own,
    /// This file's content, or no file.
    Other(Option<&'a Path>),
}

pub struct Setting {
    pub stage: Option<Stage>,
    pub executable: PathBuf,
    pub folder: PathBuf,
    pub package: PathBuf,
    pub input: PathBuf,
}

impl Setting {
    /// `name` is that of the stage, if one is needed.
    pub fn new(job: Job, program: &Program, feed: Feed, name: &str) -> Result<Self> {
        let (executable, host) = (job.executable, &job.executable.host);
        let folder =
            if host.habits.knows_source_file { host.workspace() } else { &executable.folder };
        let (places, mut stage) = (&program.input_places, None);
        if let Feed::Other(input) = feed {
            // A baseline's program cannot be built again.
            if executable.path != host.executable && host.is_rebuilt_for(places) {
                return Err(fixed_input(job));
            }
            let read = |file| fs::read(file).on_file(Exit::Input, "read", file);
            let input = input.map(read).transpose()?;
            let beside = places.iter().chain(&program.examples).filter_map(|file| file.parent());
            let folders: Vec<_> = beside.chain([folder]).map(Path::to_owned).collect();
            let request = StageRequest { name, places, input: input.as_deref(), folders: &folders };
            stage = Some(host.stage(&request)?);
        }
        let place = |real: &Path| stage.as_ref().map_or(real.to_owned(), |stage| stage.place(real));
        let own = stage.as_ref().and_then(|stage| stage.executable.clone());
        Ok(Self {
            executable: own.unwrap_or_else(|| executable.path.clone()),
            folder: place(folder),
            package: place(&program.package),
            input: place(&places[0]),
            stage,
        })
    }
}

pub fn fixed_input(job: Job) -> Failure {
    let message = format!(
        "the input of day {} cannot be replaced, as it is written in the source or read by an \
         absolute path",
        job.solver.day
    );
    let hint = "have the day read its file by a relative path, or from standard input";
    Exit::Usage.because(message, hint).of_kind(Kind::FixedInput)
}
