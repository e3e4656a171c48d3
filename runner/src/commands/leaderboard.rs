//! `cargo aoc leaderboard`

use super::Call;
use crate::app::leaderboard;
use crate::failure::{Exit, Result};
use crate::puzzle::Day;
use crate::ui;

pub fn leaderboard(call: &Call, board: Option<&str>, day: Option<Day>) -> Result<Exit> {
    let standings = leaderboard::standings(&call.scope, call.listener, board, day)?;
    ui::leaderboard::show(&standings, call.audience);
    Ok(Exit::Done)
}
