//! The flags of `adopt`.

use super::solve::seconds;
use clap::Args;
use std::time::Duration;

#[derive(Args)]
pub struct Adopt {
    /// Replace an aoc.toml that is there
    #[arg(long)]
    pub force: bool,

    /// Give up on each run after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10")]
    pub timeout: Duration,
}
