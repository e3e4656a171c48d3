//! The commands that set a project up.

use clap::{Args, Subcommand};
use std::path::PathBuf;

#[derive(Subcommand)]
pub enum SetupCommand {
    /// Start a project, or add a year to a workspace
    Init(Init),
}

#[derive(Args)]
pub struct Init {
    /// Where to put it [default: here, or aoc-YEAR in a workspace]
    #[arg(value_name = "DIR")]
    pub folder: Option<PathBuf>,
    /// Add a solved day 2 with its example
    #[arg(long)]
    pub demo: bool,
}
