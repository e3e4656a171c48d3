//! Fetches what is missing here of the days that the player has worked on.
//!
//! What is missing is read from the files themselves, and each is written whole. So a run that was
//! interrupted needs no record: the next one goes on where it stopped.

use crate::failure::{Exit, Failure, Result};
use crate::puzzle::{Day, Year};
use crate::session::account;
use crate::session::context::Context;
use crate::session::fetch::{self, days, ownership};
use crate::store::Store;
use crate::store::input::Found;
use crate::term::Progress;
use std::collections::BTreeMap;

#[derive(serde::Serialize)]
pub struct Synced {
    pub year: Year,
    /// Those with a solver or a star.
    pub days: Vec<Day>,
    /// The days whose input was fetched.
    pub inputs: Vec<Day>,
    /// The days whose page was fetched, for its text, examples and answers.
    pub pages: Vec<Day>,
    /// Not `Done` if a day's files were in the way.
    #[serde(skip)]
    pub exit: Exit,
}

/// Trouble with one day's files is reported, and the rest go on. Trouble with the site ends it, as
/// every later request would fail alike.
pub fn sync(context: &Context) -> Result<Synced> {
    let store = context.store()?;
    context.account.logged_in()?;
    store.root.require_reachable(&store.answers.path())?;
    let stars = stars_by_day(context, &store)?;
    let days = stars.keys().copied().collect();
    let synced = Synced { year: store.year, days, inputs: vec![], pages: vec![], exit: Exit::Done };
    let mut wanting = Vec::new();
    for (day, stars) in stars {
        if !is_complete(context, &store, day, stars)? {
            wanting.push((day, stars));
        }
    }
    let progress = context.listener.progress(Some(wanting.len()));
    let mut work = Work { context, store: &store, progress: &*progress, synced };
    for (day, stars) in wanting {
        work.complete(day, stars)?;
        progress.advance();
    }
    Ok(work.synced)
}

/// For each open day that has a solver or a star.
fn stars_by_day(context: &Context, store: &Store) -> Result<BTreeMap<Day, usize>> {
    if account::require_open(store.puzzle(Day::FIRST)).is_err() {
        return Ok(BTreeMap::new());
    }
    let open = days::open(store)?;
    let mut is_year_complete = true;
    for &day in &open {
        is_year_complete = is_year_complete && is_complete(context, store, day, 2)?;
    }
    if is_year_complete {
        return Ok(open.into_iter().map(|day| (day, 2)).collect());
    }
    let stars = context.account.site()?.stars(store.year)?;
    let is_own_year = context.project.year.is_none_or(|year| year == store.year);
    let solved = context.project.days();
    let with_stars = open.into_iter().map(|day| (day, stars.get(&day).copied().unwrap_or(0)));
    Ok(with_stars
        .filter(|(day, stars)| *stars > 0 || (is_own_year && solved.contains(day)))
        .collect())
}

fn is_complete(context: &Context, store: &Store, day: Day, stars: usize) -> Result<bool> {
    let Some(input) = fetch::cached_input(context, store, day)? else { return Ok(false) };
    Ok(has_text(store, day, stars)? && store.answers.read()?.of(day, &input.key).stars() >= stars)
}

/// A part's examples are taken before its text is saved, so a saved text means that both are done.
fn has_text(store: &Store, day: Day, stars: usize) -> Result<bool> {
    Ok(store.texts.read(day)?.is_some_and(|text| text.parts() > stars.min(1)))
}

struct Work<'a> {
    context: &'a Context,
    store: &'a Store,
    progress: &'a dyn Progress,
    synced: Synced,
}

impl Work<'_> {
    fn complete(&mut self, day: Day, stars: usize) -> Result<()> {
        let Self { context, store, .. } = *self;
        let needs_download = match store.inputs.cached(day, context.reader(false)?) {
            Ok(Some(Found::NonInput(kind))) => kind.is_failed_download(),
            found => matches!(found, Ok(None)),
        };
        if needs_download {
            self.await_turn(&format!("day {day}: the input"))?;
            self.synced.inputs.push(day);
        }
        let input = match fetch::real_input(context, store, day) {
            Err(failure) if !needs_download => {
                self.report_failure(&failure);
                return Ok(());
            }
            input => input?,
        };
        let mut lacks_answers = store.answers.read()?.of(day, &input.key).stars() < stars;
        if lacks_answers
            && let Some(mut objection) = ownership::objection(context, store, day, &input)?
        {
            objection.message += ", so no answers were recorded for it";
            self.report_failure(&objection);
            lacks_answers = false;
        }
        if lacks_answers || !has_text(store, day, stars)? {
            self.await_turn(&format!("day {day}: the page"))?;
            let page = fetch::page(context, store, day, false)?;
            context.account.site()?.check_login(&page)?;
            self.synced.pages.push(day);
            if lacks_answers {
                fetch::learn(context, store, day, &input, &page)?;
            }
        }
        Ok(())
    }

    /// Shows the bar while the throttle's wait passes, and then makes room for what is reported.
    fn await_turn(&self, what: &str) -> Result<()> {
        self.progress.say(&format!("{what}; requests are spaced out to spare the site"));
        self.context.account.site()?.await_turn(std::thread::sleep)?;
        self.progress.clear();
        Ok(())
    }

    fn report_failure(&mut self, failure: &Failure) {
        self.context.listener.failure(failure);
        self.synced.exit = self.synced.exit.and(failure.exit);
    }
}
