//! The watch's side of a pass: starting it, reading it and ending it.

use super::folder::Visibility;
use super::screen::Screen;
use super::{OPTIONS_VARIABLE, PassOptions};
use crate::failure::{Exit, OnFile, Result};
use crate::os::process::{self, Crash, End, Family, Role, TOKEN_VARIABLES, WATCH_VARIABLE};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::OnceLock;
use std::{env, io};
use tempfile::TempDir;

/// Its process ends when this is dropped.
pub struct Pass {
    process: Option<Family>,
    folder: TempDir,
}

impl Pass {
    /// Runs this process's command line again, with more `arguments` and `variables`, and with a
    /// folder in `scratch`. Another thread calls `on_end`, with the cause if the pass crashed.
    pub fn start(
        scratch: &Path,
        options: &PassOptions,
        arguments: Vec<String>,
        variables: Vec<(&str, String)>,
        on_end: impl FnOnce(Option<String>) + Send + 'static,
    ) -> Result<Self> {
        let start = || -> io::Result<Self> {
            // `cargo clean` may have removed it.
            std::fs::create_dir_all(scratch)?;
            let folder = tempfile::tempdir_in(scratch)?;
            let mut command = process::command(own_program()?);
            command.args(env::args_os().skip(1)).args(arguments).stdin(Stdio::null());
            command.env(WATCH_VARIABLE, folder.path());
            command.env(OPTIONS_VARIABLE, serde_json::to_string(options)?);
            // It may have to download an input, and it passes no secret on.
            let tokens = TOKEN_VARIABLES.iter().filter_map(|name| Some((name, env::var_os(name)?)));
            command.envs(tokens).envs(variables);
            if options.only_builds {
                command.stdout(Stdio::null()).stderr(Stdio::null());
            }
            let process = Family::spawn(command, Role::Helper, move |end| on_end(crash(end)))?;
            Ok(Self { process: Some(process), folder })
        };
        start().on_file(Exit::Project, "run", "cargo-aoc".as_ref())
    }

    pub fn screen(&self) -> Screen {
        Screen::read(self.folder.path())
    }

    pub fn set_visibility(&self, visibility: Visibility) {
        visibility.set(self.folder.path());
    }

    /// Ends its process. What it has shown can still be read.
    pub fn stop(&mut self) {
        self.process = None;
    }
}

fn crash(end: io::Result<End>) -> Option<String> {
    Some(match process::crash_of(end.ok()?.status)? {
        Crash::StackOverflow => "overflowed its stack".to_owned(),
        Crash::Other(words) => words,
    })
}

/// Looked up once, as Linux gives another name for a program that was replaced while it runs.
fn own_program() -> io::Result<&'static Path> {
    static PROGRAM: OnceLock<Option<PathBuf>> = OnceLock::new();
    let program = PROGRAM.get_or_init(|| env::current_exe().ok());
    program.as_deref().ok_or(io::ErrorKind::NotFound.into())
}
