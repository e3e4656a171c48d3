//! Examples, from the puzzle's page to a settled answer.
//!
//! `guess` finds them in a page, `files` keeps them, and `case` says how one is run and judged.

pub mod case;
pub mod files;
pub mod guess;
pub mod own;
