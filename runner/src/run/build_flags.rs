//! The flags that say how the project is built.

use crate::build::Options;
use clap::Args;

#[derive(Args, Clone)]
pub struct Build {
    /// Add overflow checks and debug assertions to the optimised build
    #[arg(long, help_heading = BUILD, hide_short_help = true)]
    pub checked: bool,
    /// Add debug info, and print each solver's command for a debugger or profiler
    #[arg(long, help_heading = BUILD, hide_short_help = true)]
    pub profile: bool,
    /// Always compile the whole crate, not only what the day needs
    #[arg(long, help_heading = BUILD, hide_short_help = true)]
    pub full_build: bool,
    /// Build with this cargo profile [default: release, or bench for benchmarks]
    #[arg(long, value_name = "NAME", help_heading = BUILD, hide_short_help = true)]
    pub cargo_profile: Option<String>,
    /// Features to turn on, separated by commas or spaces
    #[arg(short = 'F', long, help_heading = BUILD, hide_short_help = true)]
    pub features: Vec<String>,
    /// Turn on every feature
    #[arg(long, help_heading = BUILD, hide_short_help = true)]
    pub all_features: bool,
    /// Leave the `default` feature off
    #[arg(long, help_heading = BUILD, hide_short_help = true)]
    pub no_default_features: bool,
}

const BUILD: &str = "Build options";

impl Build {
    pub fn options(&self) -> Options {
        Options {
            features: self.features.clone(),
            all_features: self.all_features,
            no_default_features: self.no_default_features,
            cargo_profile: self.cargo_profile.clone(),
            checked: self.checked,
            debug_info: self.profile,
            full_build: self.full_build,
            ..Options::default()
        }
    }
}
