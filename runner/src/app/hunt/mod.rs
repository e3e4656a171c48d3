//! The steps of `test`, `debug` and `shrink`, and the notes that point to them.

pub mod debug;
pub mod overflow;
pub mod shrink;
mod suites;
pub mod test;
