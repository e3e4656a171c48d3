//! The commands that set a project up.

use crate::app::init::InitOptions;
use crate::project::macros::Macros;
use crate::puzzle::Year;
use clap::{Args, Subcommand, ValueEnum};
use std::path::PathBuf;

#[derive(Subcommand)]
pub enum SetupCommand {
    /// Start a project, or add a year to a workspace
    Init(Init),
    /// Switch the project to Sleigh's macros or back, or update its copy of them
    Macros {
        /// The macros to use
        #[arg(value_name = "MACROS")]
        choice: MacrosChoice,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum MacrosChoice {
    /// Sleigh's own: borrowing generators, mutable input, both parts from one function
    Sleigh,
    /// The published ones
    AocRunner,
}

impl From<MacrosChoice> for Macros {
    fn from(choice: MacrosChoice) -> Self {
        match choice {
            MacrosChoice::Sleigh => Self::Sleigh,
            MacrosChoice::AocRunner => Self::Published,
        }
    }
}

#[derive(Args)]
pub struct Init {
    /// Where to put it [default: here, or aoc-YEAR in a workspace]
    #[arg(value_name = "DIR")]
    pub folder: Option<PathBuf>,
    /// Add a solved day 2 with its example
    #[arg(long)]
    pub demo: bool,
    /// The macros to start with
    #[arg(long, default_value = "aoc-runner")]
    pub macros: MacrosChoice,
}

impl Init {
    pub fn options(&self, year: Option<Year>) -> InitOptions {
        InitOptions {
            folder: self.folder.clone(),
            year,
            demo: self.demo,
            macros: self.macros.into(),
        }
    }
}
