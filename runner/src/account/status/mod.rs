//! `cargo aoc status`

mod readme;
mod steps;
mod view;

use crate::failure::{Exit, Result};
use crate::os::path::from_here;
use crate::project::markers::STARS;
use crate::session::Call;
use crate::session::context::Context;
use crate::term::{self, Audience};
use clap::Args;
use steps::YearStatus;

#[derive(Args)]
pub struct Status {
    /// Keep a table of all years' stars in README.md
    #[arg(long)]
    pub readme: bool,
}

/// Shows the days of the year that is meant, and a line for each other year.
pub fn status(call: &Call, arguments: &Status) -> Result<Exit> {
    let context = match call.is_for_every_year {
        true => Context::open(&call.scope, call.listener)?,
        false => call.context()?,
    };
    let readme = arguments.readme.then(|| context.project.readme());
    readme.iter().try_for_each(|path| STARS.check(path))?;

    let mut years: Vec<YearStatus> = Vec::new();
    let mut show = |context: &Context, with_days: bool| {
        // After one failure, each further year would fail alike.
        let asks_site = years.iter().all(|year| year.trouble.is_none());
        let status = match steps::status(context, asks_site) {
            Ok(status) => status,
            Err(failure) => return term::failure(&failure),
        };
        if with_days {
            view::show_days(&status, call.audience);
        } else if call.audience != Audience::Json {
            view::show_total(&status);
        }
        let exit = status.trouble.as_ref().map_or(Exit::Done, term::failure);
        years.push(status);
        exit
    };
    let mut exit = if call.is_for_every_year { Exit::Done } else { show(&context, true) };
    let is_named = call.scope.year.is_some() || call.scope.package.is_some();
    let wants_others = arguments.readme || call.audience != Audience::Json;
    if call.is_for_every_year {
        for year in context.each_year()? {
            exit = exit.and(show(&year, true));
        }
    } else if !is_named && wants_others && context.project.has_several_years() {
        let is_other = |other: &Context| other.project.year != context.project.year;
        for other in context.each_year()?.into_iter().rev().filter(is_other) {
            exit = exit.and(show(&other, false));
        }
    }

    if let Some(path) = readme.filter(|_| !years.is_empty()) {
        STARS.update(&path, |old| readme::table(old, &years))?;
        call.listener.did("Updated", &from_here(&path));
    }
    Ok(exit)
}
