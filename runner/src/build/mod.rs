//! Has plain cargo build the player's crate, in a `mirror` of their workspace.
//!
//! `attempt` decides which builds to make, whole or `narrow`. A `recipe` is one of them: the
//! `edits` to the crate, and the `host_code` that makes it a host, a program that runs any of its
//! solvers. `compile` calls `cargo`, which calls rustc through our thin `wrapper`. In a `stage`, a
//! recipe is made again with another input.

mod attempt;
mod cargo;
mod compile;
mod copies;
mod edits;
mod environment;
mod errors;
mod event;
mod folders;
mod host_code;
mod mirror;
mod narrow;
mod options;
mod profiles;
mod recipe;
mod request;
mod stage;
mod wrapper;

pub use attempt::Hosts;
pub use cargo::{configured_variable, metadata, target_folder_for};
pub use event::{Event, OnEvent};
pub use folders::{claim_target_folder, files_read, project_folder, sleigh_folder};
pub use mirror::OwnMacros;
pub use options::Options;
pub use recipe::Host;
pub use request::{Request, Subject, crate_name};
pub use stage::{Stage, StageRequest};
pub use wrapper::intercept;

use crate::failure::{Result, join};
use crate::os::path::shown;
use crate::puzzle::Day;
use crate::source::Outline;
use attempt::Attempt;
use cargo::Toolchain;
use request::UserCrate;
use std::cell::Cell;
use std::sync::Arc;

pub struct Builder<'a> {
    user: Arc<UserCrate>,
    outline: &'a Outline,
    toolchain: Cell<Toolchain>,
}

impl<'a> Builder<'a> {
    pub fn new(request: Request<'a>) -> Result<Self> {
        let (outline, toolchain) = (request.outline, Cell::new(Toolchain::Callers));
        Ok(Self { user: Arc::new(UserCrate::new(request)?), outline, toolchain })
    }

    /// A host that has every solver of `day`, or of the last day.
    pub fn for_day(&self, day: Option<Day>, on_event: OnEvent) -> Result<Host> {
        self.locked(on_event, |attempt| attempt.day(day))
    }

    /// Hosts for all days. If the crate does not build, the days that build alone still get one.
    pub fn for_all_days(&self, on_event: OnEvent) -> Result<Hosts> {
        self.locked(on_event, |attempt| attempt.all_days())
    }

    /// The player's program, as it is.
    pub fn program(&self, on_event: OnEvent) -> Result<Host> {
        self.locked(on_event, |attempt| attempt.any(None))
    }

    /// The crate's tests, with at least those of `day`, or else all.
    pub fn tests(&self, day: Option<Day>, on_event: OnEvent) -> Result<Host> {
        self.locked(on_event, |attempt| attempt.any(day))
    }

    /// A host as the source describes it, for a fake of the compiler.
    #[cfg(test)]
    pub fn uncompiled(&self, executable: std::path::PathBuf, year: crate::puzzle::Year) -> Host {
        let recipe =
            recipe::Recipe::new(self.user.clone(), self.toolchain.get(), self.outline, None);
        Host {
            executable,
            environment: Vec::new(),
            year,
            solvers: Vec::from_iter(self.outline.solvers()),
            warnings: None,
            files_read: Arc::default(),
            habits: Default::default(),
            recipe: Arc::new(recipe),
        }
    }

    /// Advice for a solver that is missing, if a feature that is off could hide it.
    pub fn feature_hint(&self) -> Option<String> {
        errors::feature_hint(&self.user, self.outline.modules.iter().map(|own| own.text.as_str()))
    }

    /// The compiler's version and the features, in words.
    pub fn describe(&self) -> (String, String) {
        let UserCrate { config, root, features, .. } = &*self.user;
        (self.toolchain.get().ask_rustc(config, root, "--version"), join(features, ","))
    }

    fn locked<T>(&self, on_event: OnEvent, work: impl Fn(&mut Attempt) -> Result<T>) -> Result<T> {
        let Self { user, outline, toolchain } = self;
        let wait = || on_event(Event::Status("waiting for another build in this target directory"));
        let _lock = user.folders.lock(wait)?;
        user.folders.on_disk(stage::prune_stages(&user.mirror))?;
        let attempt = || Attempt::make(user, outline, toolchain.get(), on_event, &work);
        attempt().or_else(|failure| {
            let Some(pin) = cargo::unheeded_pin(&user.root) else { return Err(failure) };
            toolchain.set(Toolchain::Pinned);
            let built = attempt().or(Err(failure))?;
            let note =
                format!("this folder's toolchain cannot build it, so {} applies", shown(&pin));
            on_event(Event::Note(&note));
            Ok(built)
        })
    }
}
