//! What becomes of examples as the player picks them and solves the puzzle.

pub mod picking;
mod settling;

pub use settling::{settle, vet};
