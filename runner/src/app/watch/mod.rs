//! Joins the watch to a project.

mod current;
mod launcher;
pub mod login;
mod pass;
mod survey;

pub use current::Current;
pub use launcher::{launcher, warm_up};
pub use pass::{Passing, begin_pass};
pub use survey::{Reach, survey};
