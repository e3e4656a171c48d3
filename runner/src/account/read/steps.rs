//! Reading a puzzle: the saved text, brought up to date if the page may have changed.

use crate::failure::{Exit, Failure, Result};
use crate::puzzle::{Day, Part, Puzzle};
use crate::session::account;
use crate::session::context::Context;
use crate::session::fetch::{self, days};
use crate::store::Store;
use crate::store::puzzle_text::PuzzleText;

pub struct ReadOptions {
    pub day: Option<Day>,
    pub part: Option<Part>,
    /// Replace the saved text.
    pub force: bool,
}

pub struct Reading {
    pub puzzle: Puzzle,
    pub markdown: Option<String>,
    /// What is saved is worth showing although the site failed.
    pub trouble: Option<Failure>,
}

pub fn read(context: &Context, settings: &ReadOptions) -> Result<Reading> {
    let store = context.store()?;
    let day = day_to_read(context, &store, settings)?;
    let is_due = match store.texts.read(day)? {
        Some(_) if settings.force => true,
        Some(saved) if settings.part.is_some_and(|part| saved.part(part).is_some()) => false,
        Some(saved) => may_be_outdated(context, &store, day, &saved)?,
        None => true,
    };
    let trouble = is_due.then(|| refresh(context, &store, day, settings.force).err()).flatten();
    let markdown = store.texts.read(day)?.and_then(|text| match settings.part {
        Some(part) => text.part(part).map(str::to_owned),
        None => Some(text.markdown),
    });
    let trouble = match trouble {
        None if markdown.is_none() => Some(part_2_is_missing(context, day)?),
        trouble => trouble,
    };
    Ok(Reading { puzzle: store.puzzle(day), markdown, trouble })
}

/// Where the site shows the puzzle. The browser has its own login, so this needs no token.
pub fn address(context: &Context, settings: &ReadOptions) -> Result<String> {
    let store = context.store()?;
    let puzzle = store.puzzle(day_to_read(context, &store, settings)?);
    account::require_open(puzzle)?;
    let anchor = if settings.part == Some(Part::Two) { "#part2" } else { "" };
    Ok(context.account.site_with(None)?.page_address(puzzle) + anchor)
}

fn day_to_read(context: &Context, store: &Store, settings: &ReadOptions) -> Result<Day> {
    Ok(settings.day.or(context.latest_day()).or(days::today(store)?).unwrap_or(Day::FIRST))
}

fn part_2_is_missing(context: &Context, day: Day) -> Result<Failure> {
    Ok(match context.account.obstacle()? {
        Some(Failure { exit, message, hint, .. }) => {
            exit.because(format!("part 2 of day {day} is not saved, and {message}"), hint)
        }
        None => Exit::Usage
            .because(format!("part 2 of day {day} is not open yet"), "submit part 1 first"),
    })
}

/// The page is worth fetching until part 2 is saved and both stars are recorded for the input.
fn may_be_outdated(context: &Context, store: &Store, day: Day, saved: &PuzzleText) -> Result<bool> {
    if context.account.obstacle()?.is_some() {
        return Ok(false);
    }
    let record = fetch::cached_input(context, store, day)?
        .zip(store.answers.read().ok())
        .map(|(input, answers)| answers.of(day, &input.key));
    Ok(saved.parts() < 2 || record.is_some_and(|record| record.first_unsolved().is_some()))
}

fn refresh(context: &Context, store: &Store, day: Day, force: bool) -> Result<()> {
    let page = fetch::page(context, store, day, force)?;
    context.account.site()?.check_login(&page)?;
    if page.is_logged_out {
        context.listener.note("without a token, the site shows part 1 only");
    } else if let Some(input) = fetch::cached_input(context, store, day)? {
        fetch::learn(context, store, day, &input, &page)?;
    }
    Ok(())
}
