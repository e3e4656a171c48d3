//! The steps of `play` that are not those of `new`, the watch or `submit`.

use crate::failure::{Failure, Result};
use crate::pass::choices::Parts;
use crate::pass::screen::Screen;
use crate::puzzle::{Day, Part, Puzzle, calendar};
use crate::session::context::Context;
use crate::session::{account, day_sources, fetch};
use crate::setup::new;
use crate::store::Store;
use crate::store::record::DayRecord;
use jiff::Timestamp;
use std::collections::BTreeMap;
use std::time::Duration;

const HOUR: Duration = Duration::from_secs(3600);

/// The puzzle that unlocks within the hour, or else the day saved last if that lacks a star, or
/// else the next new day.
pub fn default_day(context: &Context, store: &Store) -> Result<Day> {
    let is_near = |day: &Day| {
        calendar::locked_for(store.puzzle(*day), Timestamp::now()).is_some_and(|wait| wait <= HOUR)
    };
    let near = account::calendar()?.last_day(store.year).and_earlier().find(is_near);
    let is_unfinished = |day: &Day| stars(context, store.puzzle(*day)) < 2;
    let day = near.or_else(|| day_sources::saved_last(context).filter(is_unfinished));
    day.map_or_else(|| new::steps::next_day(context, store), Ok)
}

/// What is known for the cached input, without a request.
pub fn record(context: &Context, Puzzle { year, day }: Puzzle) -> Result<DayRecord> {
    let store = context.store_of(year);
    let Some(input) = fetch::cached_input(context, &store, day)? else {
        return Ok(DayRecord::default());
    };
    Ok(store.answers.read()?.of(day, &input.key))
}

/// A file of answers that is damaged knows of none. Each pass reports it.
pub fn stars(context: &Context, puzzle: Puzzle) -> usize {
    record(context, puzzle).map_or(0, |record| record.stars())
}

pub fn parts_to_run(puzzle: Puzzle, stars: usize) -> Parts {
    let is_finale = account::calendar().is_ok_and(|calendar| calendar.is_finale(puzzle));
    match stars {
        0 => Parts::Open(Part::One),
        1 if !is_finale => Parts::Open(Part::Two),
        _ => Parts::Both,
    }
}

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
pub fn arrive(context: &Context, store: &Store, day: Day, show: &dyn Fn(&str)) -> Arrival {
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
        let part = if stars(context, puzzle) == 0 { Part::One } else { Part::Two };
        let text = text_of(store, day, part).or_else(|| text_of(store, day, Part::One));
        text.iter().for_each(|text| show(text));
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
    if stars(context, puzzle) == 2 {
        listener.note(&format!("{puzzle} has both stars, so this goes on as a watch"));
    }
    Arrival { is_complete, has_failed_download }
}

/// Learns of the stars that were won in the browser.
pub fn look(context: &Context, Puzzle { year, day }: Puzzle) -> Result<()> {
    let store = context.store_of(year);
    let Some(input) = fetch::cached_input(context, &store, day)? else { return Ok(()) };
    let page = fetch::page(context, &store, day, false)?;
    context.account.site()?.check_login(&page)?;
    let before = stars(context, store.puzzle(day));
    if fetch::learn(context, &store, day, &input, &page)?.stars() > before {
        context.listener.note(&format!("part {} was solved in the browser", before + 1));
    }
    Ok(())
}

/// How long the player and the solvers took.
pub struct Times {
    puzzle: Puzzle,
    began: Timestamp,
    runs: BTreeMap<Part, Duration>,
}

pub struct StarTimes {
    /// Otherwise they count from the start of `play`, as the puzzle was old by then.
    pub is_since_unlock: bool,
    /// For each part, the time to its star if that was won from here, and its solver's last.
    pub parts: [(Option<Duration>, Option<Duration>); 2],
}

impl Times {
    pub fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, began: Timestamp::now(), runs: BTreeMap::new() }
    }

    pub fn note_runs(&mut self, screen: &Screen) {
        let time = |part| Some((part, screen.real_run(part)?.time?));
        self.runs.extend(Part::BOTH.into_iter().filter_map(time));
    }

    pub fn of_stars(&self, context: &Context) -> StarTimes {
        let (Puzzle { year, day }, unlock) = (self.puzzle, calendar::unlock(self.puzzle));
        let store = context.store_of(year);
        let input = fetch::cached_input(context, &store, day).ok().flatten();
        let memo = input.map(|input| store.submissions.memo(day, &input.key)).unwrap_or_default();
        let is_since_unlock =
            calendar::time_until(self.began, unlock).is_none_or(|it| it < 24 * HOUR);
        let start = if is_since_unlock { unlock } else { self.began }.as_second();
        let of_part = |part| {
            let seconds = memo.won_at.get(&part).and_then(|at| u64::try_from(at - start).ok());
            (seconds.map(Duration::from_secs), self.runs.get(&part).copied())
        };
        StarTimes { is_since_unlock, parts: Part::BOTH.map(of_part) }
    }
}
