//! The game itself: years, days and parts, the calendar, answers and block letters.

pub mod calendar;
mod day_name;
mod days;
mod id;
pub mod letters;
pub mod oddity;
pub mod outcome;
pub mod printed;

pub use days::Days;
pub use id::{Day, Part, Puzzle, SolverId, Year};
