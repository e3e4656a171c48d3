//! What a command reaches beyond the project's files. The tests of the steps have a fake of it.

use crate::build::{self, Builder, Host, Hosts, OnEvent};
use crate::exec::{self, Caller};
use crate::failure::Result;
use crate::puzzle::Day;
use crate::store::token::{self, Token};
use cargo_metadata::Metadata;
use std::path::Path;

pub trait Outside {
    fn metadata(&self, manifest: &Path) -> Result<Metadata>;

    fn build_day(&self, builder: &Builder, day: Option<Day>, on_event: OnEvent) -> Result<Host>;

    fn build_all_days(&self, builder: &Builder, on_event: OnEvent) -> Result<Hosts>;

    fn caller(&self) -> &dyn Caller;

    /// `folders` may hold a `.env`, the nearest first.
    fn token(&self, folders: &[&Path]) -> Result<Option<Token>>;

    /// `None` for the site's own.
    fn site_address(&self) -> Option<String>;
}

/// Cargo, real processes, and the player's environment.
pub struct Machine;

impl Outside for Machine {
    fn metadata(&self, manifest: &Path) -> Result<Metadata> {
        build::metadata(manifest)
    }

    fn build_day(&self, builder: &Builder, day: Option<Day>, on_event: OnEvent) -> Result<Host> {
        builder.for_day(day, on_event)
    }

    fn build_all_days(&self, builder: &Builder, on_event: OnEvent) -> Result<Hosts> {
        builder.for_all_days(on_event)
    }

    fn caller(&self) -> &dyn Caller {
        &exec::OwnProcess
    }

    fn token(&self, folders: &[&Path]) -> Result<Option<Token>> {
        token::find(folders)
    }

    /// Never from `.env`: a cloned project could send the token elsewhere.
    fn site_address(&self) -> Option<String> {
        let chosen = std::env::var_os("AOC_BASE_URL").filter(|address| !address.is_empty());
        chosen.map(|address| address.to_string_lossy().into_owned())
    }
}
