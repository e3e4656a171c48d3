//! Cuts an input down for as long as it shows one and the same failure.

mod search;
mod symptom;

pub use search::{Stop, shrink};
pub use symptom::Symptom;
