//! Brings inputs and puzzle pages from the site into the store.

pub mod copies;
pub mod days;
mod guesses;
pub mod ownership;

use super::account;
use super::context::Context;
use crate::failure::{Failure, Result};
use crate::os::path::from_here;
use crate::puzzle::outcome::Answer;
use crate::puzzle::{Day, Part};
use crate::site::Page;
use crate::store::Store;
use crate::store::downloads;
use crate::store::input::{self, Found, Input};
use crate::store::record::DayRecord;
use crate::store::sealed;
use crate::text::non_input::NonInput;

/// What there is to solve.
pub enum Real {
    Ready(Input),
    /// Nothing is cached, and for this reason nothing can be fetched.
    Unavailable(Failure),
}

/// The cached input, downloaded first if it is missing.
pub fn input(context: &Context, store: &Store, day: Day, raw: bool) -> Result<Real> {
    let cached = || store.inputs.cached(day, context.reader(raw)?);
    if let Some(Found::Input(input)) = cached()? {
        if let Err(failure) = copies::write(context, store, day, None) {
            context.listener.note_once(&failure.message);
        }
        return Ok(Real::Ready(input));
    }
    let name = store.inputs.name(day);
    let refusal = |kind| {
        input::refusal(
            &name,
            kind,
            "set a token, and it is downloaded again; or put the input there",
        )
    };
    let _lock = store.inputs.lock(day)?;
    let obstacle = context.account.obstacle()?;
    // Another run may have downloaded it while we waited.
    let old = match (cached()?, obstacle) {
        (Some(Found::Input(input)), _) => return Ok(Real::Ready(input)),
        (Some(Found::NonInput(kind)), None) if kind.is_failed_download() => Some(kind),
        (Some(Found::NonInput(kind)), _) => return Err(refusal(kind)),
        (None, None) => None,
        (None, Some(mut obstacle)) => {
            obstacle.message = format!("{name} is missing, and {}", obstacle.message);
            if sealed::has_input(&store.root.0, store.year, day) {
                obstacle.hint = format!("run `cargo aoc unseal`; or {}", obstacle.hint);
            }
            if let Some(pattern) = context.project.layout.unclaimed_input(store.puzzle(day)) {
                let setting = format!("`version = 1` and `input = \"{pattern}\"`");
                obstacle.hint = format!(
                    "if your inputs are in {pattern}, put {setting} in aoc.toml; or {}",
                    obstacle.hint
                );
            }
            return Ok(Real::Unavailable(obstacle));
        }
    };
    if let Some(kind) = old {
        context.listener.note(&format!("{name} is {}, so it is fetched again", kind.describe()));
    }
    download(context, store, day, old)?;
    context.reader(raw)?.given(&store.inputs.path(day), &name).map(Real::Ready)
}

/// As [`input()`], where an example will not do.
pub fn real_input(context: &Context, store: &Store, day: Day) -> Result<Input> {
    match input(context, store, day, false)? {
        Real::Ready(input) => Ok(input),
        Real::Unavailable(failure) => Err(failure),
    }
}

/// The input if it is cached and sound, without a request.
pub fn cached_input(context: &Context, store: &Store, day: Day) -> Result<Option<Input>> {
    Ok(match store.inputs.cached(day, context.reader(false)?) {
        Ok(Some(Found::Input(input))) => Some(input),
        _ => None,
    })
}

/// Replaces whatever is cached.
pub fn download(context: &Context, store: &Store, day: Day, old: Option<NonInput>) -> Result<()> {
    let (path, puzzle) = (store.inputs.path(day), store.puzzle(day));
    store.root.require_reachable(&path)?;
    let served = ownership::download(context, puzzle)?;
    let previous = std::fs::read(&path).ok();
    context.listener.kept_copy(store.inputs.save(day, &served, old)?);
    downloads::remember(&path, &served);
    context.listener.did("Downloaded", &from_here(&path));
    copies::write(context, store, day, previous.as_deref())
}

/// Fetches the puzzle's page, and keeps what is new of its text and its example.
pub fn page(context: &Context, store: &Store, day: Day, force: bool) -> Result<Page> {
    account::require_open(store.puzzle(day))?;
    // Better to learn of a text that cannot be read before the request.
    store.texts.read(day)?;
    let page = context.account.site()?.page(store.puzzle(day))?;
    keep_page(context, store, day, &page, force).map(|()| page)
}

pub fn keep_page(
    context: &Context,
    store: &Store,
    day: Day,
    page: &Page,
    force: bool,
) -> Result<()> {
    let known_parts = store.texts.read(day)?.map_or(0, |text| text.parts());
    let input = cached_input(context, store, day).unwrap_or_default();
    // Before the text, which marks a part as seen.
    guesses::keep(context, store, day, page, input.as_ref().map(|input| &*input.path))?;
    // A logged-out page, which lacks part 2, must not replace a text that has it.
    let is_replaced = force && page.parts.len() >= known_parts;
    if is_replaced {
        context.listener.kept_copy(store.texts.replace(day, &page.parts)?);
    }
    if is_replaced || store.texts.extend(day, &page.parts)? {
        let what = if known_parts == 1 && page.parts.len() == 2 { "part 2 in " } else { "" };
        context.listener.did("Saved", &format!("{what}{}", from_here(&store.texts.path(day))));
    }
    Ok(())
}

/// Records the stars and answers that `page` shows, such as those earned in the browser, if `input`
/// is of the same account. Returns what is known of `input` afterwards.
pub fn learn(
    context: &Context,
    store: &Store,
    day: Day,
    input: &Input,
    page: &Page,
) -> Result<DayRecord> {
    let record = store.answers.read()?.of(day, &input.key);
    let mut shown = record.clone();
    copy_stars(page, &mut shown);
    // Checking whose input this is may cost a request, so do it only if the page adds something.
    let is_blank = page.answers.is_empty() && record.stars() == 0;
    if page.is_logged_out || is_blank || (shown == record && page.stars == record.stars()) {
        return Ok(record);
    }
    // If that check fails, the page's text has still been saved, so it is only a note.
    let objection = ownership::objection(context, store, day, input).unwrap_or_else(Some);
    if let Some(Failure { message, hint, .. }) = objection {
        context.listener.note(&format!("{message}, so the page's answers were not recorded"));
        context.listener.note(&hint);
        return Ok(record);
    }
    store.answers.update(day, &input.key, |record| {
        for (part, old, new) in copy_stars(page, record) {
            context.listener.note(&format!(
                "the site shows {new} for day {day} part {part}, which replaces the stored {old}"
            ));
        }
    })
}

/// Returns each right answer that was replaced, with the one in its place.
fn copy_stars(page: &Page, record: &mut DayRecord) -> Vec<(Part, String, String)> {
    let mut replaced = Vec::new();
    for (index, part) in Part::BOTH.into_iter().enumerate().take(page.stars) {
        let known = record.part_mut(part);
        match page.answers.get(index) {
            Some(new)
                if known.right.as_ref().is_some_and(|old| Answer::new(new.clone()).is(old)) => {}
            Some(new) => replaced
                .extend(known.right.replace(new.clone()).map(|old| (part, old, new.clone()))),
            None => known.solved = true,
        }
    }
    replaced
}
