//! The flags of `example`.

use crate::puzzle::Day;
use clap::Args;

#[derive(Args)]
pub struct Example {
    /// The day [default: the last one implemented]
    #[arg(short, long)]
    pub day: Option<Day>,
}
