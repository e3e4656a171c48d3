//! Finds a private leaderboard, by its ID or by a link.

use super::context::{Context, ProjectChoice};
use super::{Listener, account};
use crate::failure::{Exit, Result};
use crate::puzzle::{Day, Puzzle, calendar};
use crate::site::{BoardAddress, Leaderboard};
use jiff::Timestamp;

/// The board that `given` names, and the last day of its year.
pub fn leaderboard(
    scope: &ProjectChoice,
    listener: &'static dyn Listener,
    given: &str,
) -> Result<(Leaderboard, Day)> {
    let address = BoardAddress::parse(given)?;
    if let Some((linked, asked)) =
        address.year.zip(scope.year).filter(|(linked, asked)| linked != asked)
    {
        let message = format!("the link is for {linked}, not {asked}");
        return Err(Exit::Usage.because(message, "leave out -y, or change the year in the link"));
    }
    let (account, own_year) = Context::account_and_year(scope, listener);
    let year = address.year.or(scope.year).or(own_year);
    let year = year.unwrap_or_else(|| calendar::latest_year(Timestamp::now()));
    account::require_open(Puzzle { year, day: Day::FIRST })?;
    let board = if address.needs_token() {
        account.logged_in()?.leaderboard(year, &address)?
    } else {
        account.site_with(None)?.leaderboard(year, &address)?
    };
    Ok((board, account::calendar()?.last_day(year)))
}
