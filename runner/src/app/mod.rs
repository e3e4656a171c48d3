//! The steps that verbs share. They take settings and return data, and tell a [`Listener`] what
//! happens on the way. Nothing here knows the command line or prints.

pub mod account;
pub mod adopt;
pub mod bench;
pub mod cases;
pub mod check;
pub mod context;
pub mod credentials;
pub mod day_sources;
pub mod examples;
pub mod fetch;
pub mod hunt;
pub mod init;
pub mod later_year;
pub mod leaderboard;
mod listener;
pub mod macros;
mod opening;
pub mod options;
mod parameters;
pub mod picking;
pub mod play;
mod progress;
pub mod read;
pub mod scaffold;
pub mod seal;
pub mod solving;
pub mod status;
pub mod submit;
pub mod sync;
pub mod tasks;
pub mod watch;

pub use listener::Listener;
