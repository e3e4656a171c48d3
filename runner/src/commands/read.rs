//! `cargo aoc read`

use super::shared::session::Session;
use super::shared::{account, fetch};
use crate::cli::Read;
use crate::failure::{Exit, Result};
use crate::puzzle::Day;
use crate::store::Store;
use crate::ui::{self, Audience};
use jiff::Timestamp;

pub fn read(session: &Session, arguments: &Read) -> Result<Exit> {
    let store = session.store()?;
    let today = account::calendar()?.today(store.year, Timestamp::now());
    let day = arguments.day.or(session.latest_day()).or(today).unwrap_or(Day::FIRST);

    let saved = store.puzzle_text(day)?;
    let mut trouble = None;
    if arguments.force
        || saved
            .as_ref()
            .map_or(Ok(true), |saved| may_have_news(session, &store, day, saved.parts()))?
    {
        trouble = refresh(session, &store, day, arguments.force).err();
    }
    match (store.puzzle_text(day)?, session.audience) {
        (Some(text), Audience::Json) => {
            ui::json::object(
                &serde_json::json!({ "year": store.year, "day": day, "markdown": text.markdown }),
            );
        }
        (Some(text), _) => ui::markdown::show(&text.markdown),
        (None, _) => {}
    }
    trouble.map_or(Ok(Exit::Done), Err)
}

/// The page has news until part 2 is saved, and the stars are known for the cached input.
fn may_have_news(session: &Session, store: &Store, day: Day, saved_parts: usize) -> Result<bool> {
    if session.account.obstacle()?.is_some() {
        return Ok(false);
    }
    let answers = store.answers().ok();
    let record = fetch::cached_input(session, store, day)?
        .zip(answers)
        .map(|(input, answers)| answers.of(day, &input.key));
    Ok(saved_parts < 2 || record.is_some_and(|record| record.first_unsolved().is_some()))
}

fn refresh(session: &Session, store: &Store, day: Day, force: bool) -> Result<()> {
    let page = fetch::page(session, store, day, force)?;
    session.account.site()?.check_login(&page)?;
    if page.is_logged_out {
        ui::note("without a token, the site shows part 1 only");
    } else if let Some(input) = fetch::cached_input(session, store, day)? {
        fetch::learn(store, day, &input, &page)?;
    }
    Ok(())
}
