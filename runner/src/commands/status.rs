//! `cargo aoc status`

use crate::app::context::Context;
use crate::app::status::{self, Status};
use crate::failure::{Exit, Result};
use crate::ui::{self, Audience};

pub fn status(context: &Context, audience: Audience) -> Result<Exit> {
    let Status { year, days, trouble } = status::status(context)?;
    ui::status::show(year, &days, audience);
    trouble.map_or(Ok(Exit::Done), Err)
}
