//! Cargo: its calls, its configuration, and what it reports.

mod call;
mod config;
pub mod diagnostics;
pub mod hints;
mod history;
mod toolchain;

pub use call::{Build, CargoOutput, files_read, metadata};
pub use config::{Config, configured_variable, target_folder_for};
pub use history::BuildHistory;
pub use toolchain::{Toolchain, unheeded_pin};
