//! `cargo aoc status`

mod steps;
mod view;

use crate::failure::{Exit, Result};
use crate::session::Call;
use steps::Status;

pub fn status(call: &Call) -> Result<Exit> {
    call.in_each_year(|context| {
        let Status { year, days, trouble } = steps::status(context)?;
        view::show(year, &days, call.audience);
        trouble.map_or(Ok(Exit::Done), Err)
    })
}
