//! Finding out why an answer is wrong: with the player's tests, a debugger, or a smaller input.

pub mod debugger;
pub mod entry;
pub mod overflow;
pub mod owners;
pub mod shrink;
