//! The unlock: fetching the puzzle and the input, and showing them.

use super::view;
use crate::failure::Failure;
use crate::puzzle::{Day, Part};
use crate::session::context::Context;
use crate::session::fetch;
use crate::setup::new;
use crate::store::Store;
use crate::watch::stars;

pub fn text_of(store: &Store, day: Day, part: Part) -> Option<String> {
    store.texts.read(day).ok()??.part(part).map(str::to_owned)
}

/// What came of fetching a day.
pub struct Arrival {
    pub is_complete: bool,
    pub has_failed_download: bool,
}

/// Fetches what the day lacks, and has `show` show the open part as early as it can. Trouble is
/// reported, and ends nothing.
pub fn arrive(
    context: &Context,
    store: &Store,
    day: Day,
    adds_parser: bool,
    show: &dyn Fn(&str),
) -> Arrival {
    let (listener, puzzle) = (context.listener, store.puzzle(day));
    let mut is_complete = true;
    let mut report = |failure: Failure| {
        is_complete = false;
        listener.failure(&failure);
    };
    // The page comes first, as the player reads while the input is on its way.
    let is_due = text_of(store, day, Part::One).is_none() && !context.scope.offline;
    let page = is_due.then(|| context.account.site()?.page(puzzle));
    let page = page.and_then(|page| page.map_err(&mut report).ok());
    page.iter().flat_map(|page| &page.parts).for_each(|markdown| show(markdown));
    let mut has_failed_download = false;
    let input = match fetch::input(context, store, day, false) {
        Ok(fetch::Real::Ready(input)) => Some(input),
        // The first pass says why, and runs the examples.
        Ok(fetch::Real::Unavailable(_)) => None,
        Err(failure) => {
            has_failed_download = true;
            report(failure);
            None
        }
    };
    if let Some(page) = &page {
        let learn = || {
            fetch::keep_page(context, store, day, page, false)?;
            let Some(input) = &input else { return Ok(()) };
            context.account.site()?.check_login(page)?;
            fetch::learn(context, store, day, input, page).map(drop)
        };
        learn().unwrap_or_else(report);
    } else {
        let part = if stars::count(context, puzzle) == 0 { Part::One } else { Part::Two };
        let text = text_of(store, day, part).or_else(|| text_of(store, day, Part::One));
        text.iter().for_each(|text| show(text));
    }
    if let Some(input) = &input {
        view::first_lines(input);
        if let Err(failure) = new::steps::show_shape(context, store, day, input, adds_parser) {
            listener.failure(&failure);
        }
    }
    match context.account.obstacle() {
        Ok(None) if is_complete => {}
        Ok(None) | Err(_) => listener.note(
            "this goes on as a watch; `r` asks for a missing input again, and `v` for the text",
        ),
        Ok(Some(obstacle)) => {
            is_complete = false;
            listener.note(&format!("{}, so this goes on as a watch", obstacle.message));
        }
    }
    if stars::count(context, puzzle) == 2 {
        listener.note(&format!("{puzzle} has both stars, so this goes on as a watch"));
    }
    Arrival { is_complete, has_failed_download }
}
