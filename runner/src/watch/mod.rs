//! Runs a command again on each save.

pub mod saves;
