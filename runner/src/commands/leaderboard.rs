//! `cargo aoc leaderboard`

use super::Call;
use crate::app::leaderboard;
use crate::failure::{Exit, Result};
use crate::ui;

pub fn leaderboard(call: &Call, given: &str) -> Result<Exit> {
    let (board, last_day) = leaderboard::leaderboard(&call.scope, call.listener, given)?;
    ui::leaderboard::show(&board, last_day, call.audience);
    Ok(Exit::Done)
}
