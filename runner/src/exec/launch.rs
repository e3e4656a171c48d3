//! How someone else, such as a debugger, starts a job once we are gone.

use super::job::{Conditions, Job};
use super::{Executor, environment};
use crate::failure::{Exit, OnFile, Result, join};
use crate::os::path::real;
use crate::os::{files, process};
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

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
    /// What would not outlast this run is copied to `folder`, which is ours and is emptied first.
    pub fn launch(&self, job: Job, folder: &Path) -> Result<Launch> {
        self.require_reading(job)?;
        let own_input = job.executable.program.as_ref().map(|it| &it.input_places[0]);
        // As in a run, a program that takes no other input reads its own without our repairs.
        let as_other = Conditions { is_real_input: false, ..job.conditions.clone() };
        let is_in_place = own_input.is_some_and(|own| real(own).is_ok_and(|it| it == job.input))
            || self.require_reading(Job { conditions: &as_other, ..job }).is_err();
        self.lay_out(job, folder, is_in_place).on_file(Exit::Project, "write in", folder)
    }

    fn lay_out(&self, job: Job, folder: &Path, is_in_place: bool) -> io::Result<Launch> {
        let Job { executable, solver, conditions, .. } = job;
        match fs::remove_dir_all(folder) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
        let copy = |from: &Path, to: &Path| files::refresh(to, fs::read(from)?);
        let configured =
            executable.environment.iter().filter(|it| !environment::is_withheld(&it.0));
        let of_input = conditions.environment.iter().map(|(name, it)| (name.clone(), it.into()));
        let mut variables: BTreeMap<_, _> = configured.cloned().chain(of_input).collect();
        let (mut input, mut working_folder) = (job.input.to_owned(), executable.folder.clone());
        if let Some(program) = &executable.program {
            let place = |real: &Path| match real.strip_prefix(&program.root) {
                Ok(below) if !is_in_place => folder.join(below),
                _ => real.to_owned(),
            };
            (input, working_folder) = (place(&program.input_places[0]), place(&working_folder));
            variables.insert("CARGO_MANIFEST_DIR".into(), place(&program.package).into());
            if !is_in_place {
                fs::create_dir_all(&working_folder)?;
                let examples = program.examples.iter().map(|it| (it.as_path(), place(it)));
                let inputs = program.input_places.iter().map(|it| (job.input, place(it)));
                for (from, to) in examples.chain(inputs).filter(|it| it.1.starts_with(folder)) {
                    copy(from, &to)?;
                }
            }
        } else if input.starts_with(self.scratch) {
            input = folder.join("input.txt");
            copy(job.input, &input)?;
        }
        Ok(Launch {
            program: executable.lasting_path.clone(),
            arguments: executable.arguments(solver, &input),
            variables,
            folder: working_folder,
            stdin: executable.program.as_ref().map(|_| input),
        })
    }
}
