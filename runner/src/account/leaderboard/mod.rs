//! `cargo aoc leaderboard`

mod steps;
mod view;

use crate::failure::{Exit, Result};
use crate::puzzle::Day;
use crate::session::Call;
use clap::Args;

#[derive(Args)]
pub struct Leaderboard {
    /// The number at the end of its address, or a read-only link, which needs no token
    /// [default: AOC_LEADERBOARD, from the environment or .env]
    #[arg(value_name = "ID|URL")]
    board: Option<String>,
    /// Show each member's time to this day's stars
    #[arg(short, long)]
    day: Option<Day>,
}

pub fn leaderboard(call: &Call, Leaderboard { board, day }: &Leaderboard) -> Result<Exit> {
    let standings = steps::standings(&call.scope, call.listener, board.as_deref(), *day)?;
    view::show(&standings, call.audience);
    Ok(Exit::Done)
}
