//! The flags of `bench`.

use super::Solve;
use crate::app::bench::BenchOptions;
use clap::Args;

#[derive(Args)]
pub struct Bench {
    #[command(flatten)]
    pub solve: Solve,
    /// Write an HTML report, and open it
    #[arg(short, long)]
    pub open: bool,
    /// Also draw where each solver's time goes, as a flame graph (Linux only)
    #[arg(long)]
    pub flame: bool,
    /// Compare with this saved baseline [default: the last comparable benchmark]
    #[arg(long, value_name = "NAME", value_parser = baseline_name)]
    pub baseline: Option<String>,
    /// Save the results under this name
    #[arg(long, value_name = "NAME", value_parser = baseline_name)]
    pub save_baseline: Option<String>,
    /// Keep a table of the year's times in the package's README.md
    #[arg(long, requires = "all", conflicts_with_all = ["day", "part", "example", "input"])]
    pub readme: bool,
    /// Accepted for cargo-aoc's sake: generators are always timed
    #[arg(short, long)]
    pub generator: bool,
}

impl Bench {
    pub fn settings(&self) -> BenchOptions {
        BenchOptions {
            solve: self.solve.settings(),
            baseline: self.baseline.clone(),
            save_baseline: self.save_baseline.clone(),
            flame: self.flame,
        }
    }
}

/// It becomes a file's name.
fn baseline_name(text: &str) -> Result<String, &'static str> {
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    let is_valid = is_plain && text.starts_with(char::is_alphanumeric);
    is_valid
        .then(|| text.to_owned())
        .ok_or("start with a letter or digit, and add only those, `-`, `_` and `.`")
}
