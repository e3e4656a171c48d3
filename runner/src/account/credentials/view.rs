//! The token in use, masked.

use super::steps::TokenDetails;
use crate::term::{self, Audience, json};

pub fn show(report: &TokenDetails, audience: Audience) {
    if audience == Audience::Json {
        return json::object(report);
    }
    let verb = if report.is_new { "stored in" } else { "from" };
    term::line(format_args!("Token {} {verb} {}", report.token, report.source));
    if let Some(player) = &report.player {
        term::line(format_args!("It works: logged in as {player}"));
    }
}
