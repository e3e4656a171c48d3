//! The steps that several verbs take.

pub mod account;
pub mod cases;
pub mod fetch;
pub mod session;
pub mod solving;
pub mod tasks;
