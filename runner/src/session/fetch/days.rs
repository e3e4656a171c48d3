//! What `new` and `input` fetch.

use crate::failure::Result;
use crate::os::path::from_here;
use crate::puzzle::{Day, calendar};
use crate::session::context::Context;
use crate::session::{account, fetch};
use crate::store::Store;
use jiff::Timestamp;
use std::time::Duration;

/// Our clock may be a little ahead of the site's.
const CLOCK_SLACK: Duration = Duration::from_secs(1);

/// The days that have unlocked, of which there must be one.
pub fn open(store: &Store) -> Result<Vec<Day>> {
    account::require_open(store.puzzle(Day::FIRST))?;
    let is_open = |day: &Day| calendar::locked_for(store.puzzle(*day), Timestamp::now()).is_none();
    Ok(account::calendar()?.last_day(store.year).and_earlier().filter(is_open).collect())
}

/// The day whose puzzle is new, during the event.
pub fn today(store: &Store) -> Result<Option<Day>> {
    Ok(account::calendar()?.today(store.year, Timestamp::now()))
}

/// Downloads the input unless it is cached, or with `force` in any case.
pub fn cache_input(context: &Context, store: &Store, day: Day, force: bool) -> Result<()> {
    if force {
        let _lock = store.inputs.lock(day)?;
        return fetch::download(context, store, day, None);
    }
    let was_cached = fetch::cached_input(context, store, day)?.is_some();
    if !was_cached {
        account::require_open(store.puzzle(day))?;
    }
    fetch::real_input(context, store, day)?;
    if was_cached {
        let name = from_here(&store.inputs.path(day));
        context.listener.did("Cached", &format!("{name}; --force downloads it again"));
    }
    Ok(())
}

pub fn await_unlock(context: &Context, store: &Store, day: Day) -> Result<()> {
    // Said before the wait, so that there is time to put it right.
    if let Some(obstacle) = context.account.obstacle()? {
        context.listener.note(&obstacle.message);
    }
    let puzzle = store.puzzle(day);
    let moment = calendar::unlock(puzzle).checked_add(CLOCK_SLACK).unwrap_or(Timestamp::MAX);
    context.listener.count_down(&format!("{puzzle} unlocks"), moment);
    Ok(())
}

/// Fetches what a new day lacks. Where the site cannot be asked yet, it says so and succeeds.
pub fn fetch_missing(context: &Context, store: &Store, day: Day) -> Result<()> {
    let locked = account::require_open(store.puzzle(day)).err();
    if let Some(obstacle) = context.account.obstacle()?.or(locked) {
        let (cause, remedy) = (obstacle.message, obstacle.hint);
        context
            .listener
            .note(&format!("skipped the input, the puzzle text and the example: {cause}"));
        let year = context.scope.year_flag();
        context
            .listener
            .note(&format!("to get them, {remedy}; then run `cargo aoc new{year} -d {day}`"));
        return Ok(());
    }
    // Either is of use without the other.
    let input = fetch::real_input(context, store, day);
    let page = store.texts.read(day)?.is_none().then(|| fetch::page(context, store, day, false));
    if let (input, Some(page)) = (input?, page.transpose()?) {
        fetch::learn(context, store, day, &input, &page)?;
    }
    Ok(())
}
