//! `cargo aoc leaderboard`

use super::Call;
use crate::app::account;
use crate::app::context::Context;
use crate::puzzle::calendar;
use crate::puzzle::failure::{Exit, Result};
use crate::puzzle::{Day, Puzzle};
use crate::ui;
use jiff::Timestamp;

pub fn leaderboard(call: &Call, id: u64) -> Result<Exit> {
    let (account, own_year) = Context::account_and_year(&call.scope, call.listener);
    let year =
        call.scope.year.or(own_year).unwrap_or_else(|| calendar::latest_year(Timestamp::now()));
    account::require_open(Puzzle { year, day: Day::FIRST })?;
    let board = account.logged_in()?.leaderboard(year, id)?;
    ui::leaderboard::show(&board, account::calendar()?.last_day(year), call.audience);
    Ok(Exit::Done)
}
