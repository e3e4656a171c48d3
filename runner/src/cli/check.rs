//! The flags of `check`.

use super::Solve;
use clap::Args;

#[derive(Args)]
#[command(mut_arg("day", |arg| arg.help("Only this day [default: every day]")))]
pub struct Check {
    #[command(flatten)]
    pub solve: Solve,
    /// Keep today's answers as the expected ones, where none is known
    #[arg(long, conflicts_with_all = ["raw", "input", "example"])]
    pub record: bool,
}
