//! Cargo: its calls, its configuration, and what it reports.

mod call;
mod config;
pub mod diagnostics;
pub mod hints;
mod history;
mod toolchain;

pub use call::{Build, CargoOutput, is_local, metadata};
pub use config::{Config, cargo_home, configured_variable, target_folder_for};
pub use history::BuildHistory;
pub use toolchain::{Toolchain, unheeded_pin};
