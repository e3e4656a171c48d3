//! `cargo aoc leaderboard`

use super::shared::account;
use super::shared::session::Session;
use crate::cli::Shared;
use crate::failure::{Exit, Result};
use crate::puzzle::{Day, Puzzle};
use crate::{calendar, ui};
use jiff::Timestamp;

pub fn leaderboard(shared: &Shared, id: u64) -> Result<Exit> {
    let (account, own_year) = Session::account_and_year(shared);
    let year = shared.year.or(own_year).unwrap_or_else(|| calendar::latest_year(Timestamp::now()));
    account::require_open(Puzzle { year, day: Day::FIRST })?;
    let board = account.logged_in()?.leaderboard(year, id)?;
    ui::leaderboard::show(
        &board,
        account::calendar()?.last_day(year),
        ui::Audience::detect(shared.json),
    );
    Ok(Exit::Done)
}
