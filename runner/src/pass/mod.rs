//! One pass of the watch: the watched command, run again in a process of its own.

pub mod choices;
pub mod screen;

use crate::failure::{Exit, OnFile, Result};
use crate::os::process::{self, Crash, End, Family, Role, TOKEN_VARIABLES, WATCH_VARIABLE};
use crate::puzzle::Day;
use crate::store::dotenv;
use choices::{Inputs, Parts};
use screen::Screen;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::{env, io};

/// Holds the [`PassOptions`].
const OPTIONS_VARIABLE: &str = "AOC_SLEIGH_WATCHED_OPTIONS";

/// What overrides a pass's flags.
#[derive(Serialize, Deserialize)]
pub struct PassOptions {
    pub inputs: Inputs,
    pub parts: Parts,
    pub runs_tests: bool,
    /// Its answer is sent unseen, so it must come from the full build.
    pub is_final: bool,
    /// It builds, and runs and says nothing.
    pub is_warm_up: bool,
    /// Added to its environment.
    #[serde(skip)]
    pub variables: Vec<(&'static str, String)>,
}

/// Whether this process is a pass, and so must not watch in its turn.
pub fn is_one_pass() -> bool {
    env::var_os(WATCH_VARIABLE).is_some()
}

/// The options of this process, if it is a pass.
pub fn options() -> Option<PassOptions> {
    serde_json::from_str(&env::var(OPTIONS_VARIABLE).ok()?).ok()
}

/// Whether the folder's `.env` is a pipe or the like.
pub fn has_piped_settings(folder: &Path) -> bool {
    folder.join(dotenv::FILE_NAME).metadata().is_ok_and(|it| !it.is_file() && !it.is_dir())
}

/// The folders whose `.env` this process may open. A pass leaves a pipe to the watch.
pub fn readable<'a>(folders: &[&'a Path]) -> Vec<&'a Path> {
    folders.iter().copied().filter(|it| !(is_one_pass() && has_piped_settings(it))).collect()
}

/// A pass that is running. It ends when this is dropped.
pub struct Pass {
    _family: Family,
}

pub struct Launcher {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    /// Lasts as long as the watch.
    pub folder: PathBuf,
}

impl Launcher {
    /// Another thread calls `on_end`, with what became of a pass that did not choose its own end.
    pub fn start(
        &self,
        day: Option<Day>,
        options: &PassOptions,
        on_end: impl FnOnce(Option<String>) + Send + 'static,
    ) -> Result<Pass> {
        let mut command = process::command(&self.program);
        command.args(&self.arguments).args(day.map(|day| format!("--day={day}")));
        command.env(WATCH_VARIABLE, &self.folder).stdin(Stdio::null());
        // It is our own program, which may have to download an input, and passes no secret on.
        command.envs(TOKEN_VARIABLES.iter().filter_map(|name| Some((name, env::var_os(name)?))));
        command.envs(options.variables.iter().cloned());
        if options.is_warm_up {
            command.stdout(Stdio::null()).stderr(Stdio::null());
        }
        let start = || {
            Screen::clear(&self.folder)?;
            command.env(OPTIONS_VARIABLE, serde_json::to_string(options)?);
            Family::spawn(command, Role::Helper, move |end| on_end(trouble(end)))
        };
        start().map(|_family| Pass { _family }).on_file(Exit::Project, "run", &self.program)
    }
}

fn trouble(end: io::Result<End>) -> Option<String> {
    Some(match process::crash_of(end.ok()?.status)? {
        Crash::StackOverflow => "overflowed its stack".to_owned(),
        Crash::Other(words) => words,
    })
}
