//! The game itself: years, days and parts, the calendar, answers and block letters.

pub mod calendar;
mod id;
pub mod letters;
pub mod outcome;
pub mod printed;

pub use id::{Day, Part, Puzzle, SolverId, Year};
