//! What is known of a puzzle's stars.

use crate::failure::Result;
use crate::puzzle::Puzzle;
use crate::session::context::Context;
use crate::session::fetch;
use crate::store::record::DayRecord;

/// What is known for the cached input, without a request.
pub fn record(context: &Context, Puzzle { year, day }: Puzzle) -> Result<DayRecord> {
    let store = context.store_of(year);
    let Some(input) = fetch::cached_input(context, &store, day)? else {
        return Ok(DayRecord::default());
    };
    Ok(store.answers.read()?.of(day, &input.key))
}

/// A file of answers that is damaged knows of none. Each pass reports it.
pub fn count(context: &Context, puzzle: Puzzle) -> usize {
    record(context, puzzle).map_or(0, |record| record.stars())
}

/// Learns of the stars that were won in the browser.
pub fn look_at_page(context: &Context, Puzzle { year, day }: Puzzle) -> Result<()> {
    let store = context.store_of(year);
    let Some(input) = fetch::cached_input(context, &store, day)? else { return Ok(()) };
    let page = fetch::page(context, &store, day, false)?;
    context.account.site()?.check_login(&page)?;
    let before = count(context, store.puzzle(day));
    if fetch::learn(context, &store, day, &input, &page)?.stars() > before {
        context.listener.note(&format!("part {} was solved in the browser", before + 1));
    }
    Ok(())
}
