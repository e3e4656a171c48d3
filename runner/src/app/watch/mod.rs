//! Joins the watch to a project.

mod launcher;
pub mod login;
mod pass;
mod survey;

pub use launcher::{launcher, warm_up};
pub use pass::{Passing, begin_pass};
pub use survey::survey;
