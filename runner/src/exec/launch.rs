//! How someone else, such as a debugger, starts a job once we are gone.

use super::job::{Conditions, Job};
use super::setting::Setting;
use super::{Executor, environment};
use crate::build::Stage;
use crate::failure::{Exit, OnFile, Result, join};
use crate::os::{files, process};
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Launch {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    pub variables: BTreeMap<String, OsString>,
    pub folder: PathBuf,
    /// What a day's own program gets on standard input.
    pub stdin: Option<PathBuf>,
}

impl Launch {
    /// Starts `program` in the solver's folder, with the solver's variables.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = process::command(program);
        environment::set(&mut command, &[], &Conditions::default());
        command.envs(&self.variables).current_dir(&self.folder);
        command
    }

    /// What follows the program in a POSIX shell.
    pub fn shell_arguments(&self) -> String {
        let stdin = self.stdin.iter().map(|file| format!("< {}", shell_word(file)));
        join(self.arguments.iter().map(shell_word).chain(stdin), " ")
    }
}

/// Quoted for a POSIX shell.
pub fn shell_word(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref().to_string_lossy();
    shlex::try_quote(&word).map_or_else(|_| word.to_string(), Into::into)
}

impl Executor<'_> {
    /// An input that would not outlast this run is copied: to `folder`, or for a program to a stage
    /// that is named for that folder.
    pub fn launch(&self, job: Job, folder: &Path) -> Result<Launch> {
        let Job { executable, solver, conditions, .. } = job;
        let configured = executable.host.environment.iter().cloned();
        let configured = configured.filter(|(name, _)| !environment::is_withheld(name));
        let of_input =
            conditions.environment.iter().map(|(name, text)| (name.clone(), text.into()));
        let mut launch = Launch {
            program: executable.path.clone(),
            arguments: Vec::new(),
            variables: configured.chain(of_input).collect(),
            folder: executable.folder.clone(),
            stdin: None,
        };
        let mut input = job.input.to_owned();
        if let Some(run) = self.program_run(job) {
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            let mut setting = Setting::new(job, run.program, run.feed()?, &name)?;
            setting.stage.iter_mut().for_each(Stage::keep_input);
            (launch.program, launch.folder, input) =
                (setting.executable, setting.folder, setting.input);
            launch.variables.insert("CARGO_MANIFEST_DIR".into(), setting.package.into());
            launch.stdin = Some(input.clone());
        } else if input.starts_with(self.scratch) {
            input = folder.join("input.txt");
            let copied = fs::read(job.input).and_then(|content| files::refresh(&input, content));
            copied.on_file(Exit::Project, "write in", folder)?;
        }
        Ok(Launch { arguments: executable.arguments(solver, &input), ..launch })
    }
}
