//! The verbs that show or fetch what the player has on the site.

pub mod credentials;
pub mod input;
pub mod leaderboard;
pub mod read;
pub mod status;
pub mod sync;
