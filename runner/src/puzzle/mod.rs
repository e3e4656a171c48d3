//! Plain values and pure functions. Nothing here touches a file, a process or the network.

pub mod bench;
pub mod calendar;
pub mod digest;
pub mod document;
pub mod failure;
mod id;
pub mod letters;
pub mod non_input;
pub mod outcome;
pub mod text;

pub use id::{Day, Part, Puzzle, SolverId, Year};
