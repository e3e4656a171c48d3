//! What every verb is handed: the project, the account, and what they fetch together.

pub mod account;
mod call;
pub mod context;
pub mod day_sources;
pub mod fetch;
pub mod flags;
pub mod input_shape;
pub mod later_year;
mod opening;
pub mod outside;

pub use call::Call;
