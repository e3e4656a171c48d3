//! Builds the host: a generated program that links the user's library and runs any of its solvers.
//!
//! `attempt` decides which builds to make, whole or `narrow`, and `compile` makes one. It writes the
//! `host`'s workspace, calls `cargo`, which calls rustc through our `wrapper`, and holds the result
//! to its `freshness` records.

mod attempt;
mod cargo;
mod compile;
mod event;
mod folders;
mod freshness;
mod harness;
mod host;
mod narrow;
mod options;
mod program;
mod request;
mod stand_in;
mod wrapper;

pub use cargo::{configured_variable, metadata, target_folder_for};
pub use event::{Event, OnEvent};
pub use folders::{claim_target_folder, files_read, project_folder, sleigh_folder};
pub use host::{Host, Hosts};
pub use options::Options;
pub use request::{Request, Subject};
pub use stand_in::{StandIn, crate_name};
pub use wrapper::intercept;

use crate::failure::{Result, join};
use crate::os::files;
use crate::os::path::shown;
use crate::puzzle::{Day, Year};
use attempt::Attempt;
use cargo::{BuildHistory, Toolchain};
use compile::Compiler;
use host::{RunEnvironment, Workspace};
use request::UserPackage;
use std::cell::Cell;
use std::ffi::OsString;

pub struct Builder<'a> {
    user: UserPackage<'a>,
    workspace: Workspace,
    environment: RunEnvironment,
    toolchain: Cell<Toolchain>,
}

impl<'a> Builder<'a> {
    pub fn new(request: Request<'a>) -> Result<Self> {
        let user = UserPackage::new(request)?;
        let (workspace, environment) = (Workspace::new(&user)?, RunEnvironment::new(&user));
        Ok(Self { user, workspace, environment, toolchain: Cell::new(Toolchain::Callers) })
    }

    /// A host that has every solver of `day`, or of the last day.
    pub fn for_day(&self, day: Option<Day>, on_event: OnEvent) -> Result<Host> {
        self.locked(on_event, |compiler| Attempt::make(compiler, |attempt| attempt.day(day)))
    }

    /// Hosts for all days. If the crate does not build, the days that build alone still get one.
    pub fn for_all_days(&self, on_event: OnEvent) -> Result<Hosts> {
        self.locked(on_event, |compiler| Attempt::make(compiler, |attempt| attempt.all_days()))
    }

    /// The program that the request names.
    pub fn program(&self, year: Year, on_event: OnEvent) -> Result<Host> {
        self.locked(on_event, |compiler| program::build(compiler, year))
    }

    /// The stand-in's tests, with at least those of `day`, or else all.
    pub fn tests(&self, year: Year, day: Option<Day>, on_event: OnEvent) -> Result<Host> {
        self.locked(on_event, |compiler| harness::build(compiler, year, day))
    }

    /// Advice for a solver that is missing, if a feature that is off could hide it.
    pub fn feature_hint(&self) -> Option<String> {
        self.user.feature_hint()
    }

    /// The variables that `cargo run` would give the user's program.
    pub fn run_environment(&self) -> Vec<(String, OsString)> {
        self.environment.variables()
    }

    /// The compiler's version and the features, in words.
    pub fn describe(&self) -> (String, String) {
        let UserPackage { config, root, features, .. } = &self.user;
        let version = self.toolchain.get().ask_rustc(config, root, "--version");
        (version, join(features, ","))
    }

    fn locked<T>(&self, on_event: OnEvent, work: impl Fn(&Compiler) -> Result<T>) -> Result<T> {
        let Self { user, workspace, environment, toolchain } = self;
        let folders = &user.folders;
        // One for all packages, since they share path dependencies and their records.
        let path = folders.sleigh.join("build.lock");
        let _lock = match folders.on_disk(files::try_lock(&path))? {
            Some(lock) => lock,
            None => {
                on_event(Event::Status("waiting for another build in this target directory"));
                folders.on_disk(files::lock(&path))?
            }
        };
        folders.remove_mirrors();
        let origin = folders.on_disk(workspace.follow_user())?;
        let history = &BuildHistory::new(&folders.home, user.options.profile(), origin);
        let attempt = || {
            let toolchain = toolchain.get();
            let compiler = Compiler { user, workspace, environment, history, toolchain, on_event };
            work(&compiler)
        };
        attempt().or_else(|failure| {
            let Some(pin) = cargo::unheeded_pin(user.root) else { return Err(failure) };
            toolchain.set(Toolchain::Pinned);
            let built = attempt().or(Err(failure))?;
            let note =
                format!("this folder's toolchain cannot build it, so {} applies", shown(&pin));
            on_event(Event::Note(&note));
            Ok(built)
        })
    }
}
