//! `cargo aoc read`

use crate::app::context::Context;
use crate::app::{account, fetch};
use crate::cli::Read;
use crate::puzzle::Day;
use crate::puzzle::failure::{Exit, Result};
use crate::store::Store;
use crate::ui::{self, Audience};
use jiff::Timestamp;

pub fn read(context: &Context, arguments: &Read, audience: Audience) -> Result<Exit> {
    let store = context.store()?;
    let today = account::calendar()?.today(store.year, Timestamp::now());
    let day = arguments.day.or(context.latest_day()).or(today).unwrap_or(Day::FIRST);

    let saved = store.puzzle_text(day)?;
    let mut trouble = None;
    if arguments.force
        || saved
            .as_ref()
            .map_or(Ok(true), |saved| may_have_news(context, &store, day, saved.parts()))?
    {
        trouble = refresh(context, &store, day, arguments.force).err();
    }
    match (store.puzzle_text(day)?, audience) {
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
fn may_have_news(context: &Context, store: &Store, day: Day, saved_parts: usize) -> Result<bool> {
    if context.account.obstacle()?.is_some() {
        return Ok(false);
    }
    let answers = store.answers().ok();
    let record = fetch::cached_input(context, store, day)?
        .zip(answers)
        .map(|(input, answers)| answers.of(day, &input.key));
    Ok(saved_parts < 2 || record.is_some_and(|record| record.first_unsolved().is_some()))
}

fn refresh(context: &Context, store: &Store, day: Day, force: bool) -> Result<()> {
    let page = fetch::page(context, store, day, force)?;
    context.account.site()?.check_login(&page)?;
    if page.is_logged_out {
        ui::note("without a token, the site shows part 1 only");
    } else if let Some(input) = fetch::cached_input(context, store, day)? {
        fetch::learn(store, day, &input, &page)?;
    }
    Ok(())
}
