//! The flags that every verb takes.

use super::context::ProjectChoice;
use super::outside::Machine;
use crate::puzzle::Year;
use clap::Args;
use std::path::PathBuf;

/// Keeps flags that make no sense for a command out of its help.
pub fn hide(arg: clap::Arg, names: &[&str]) -> clap::Arg {
    let is_hidden = names.contains(&arg.get_id().as_str());
    arg.hide(is_hidden)
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Options for every command")]
pub struct Global {
    /// The year [default: that of the package you are in, else the workspace's latest]
    #[arg(short, long, global = true)]
    pub year: Option<Year>,
    /// The workspace member to use
    #[arg(long, global = true, value_name = "NAME", hide_short_help = true)]
    pub package: Option<String>,
    /// Every year of the workspace, for check, --all, status, sync, seal and unseal
    #[arg(long, global = true, conflicts_with_all = ["year", "package"])]
    pub workspace: bool,
    /// The project's Cargo.toml
    #[arg(long, global = true, value_name = "PATH", hide_short_help = true)]
    pub manifest_path: Option<PathBuf>,
    /// Use the network neither for crates nor for the site
    #[arg(long, global = true, hide_short_help = true)]
    pub offline: bool,
    /// Print one JSON object a line; what solvers print goes to standard error
    #[arg(long, global = true)]
    pub json: bool,
}

impl Global {
    pub fn scope(&self) -> ProjectChoice {
        ProjectChoice {
            year: self.year,
            package: self.package.clone(),
            manifest_path: self.manifest_path.clone(),
            offline: self.offline,
            ignores_settings: false,
            outside: &Machine,
        }
    }
}
