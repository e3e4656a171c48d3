//! The player's stars on the site, joined with the files that are here.

use crate::failure::{Failure, Result};
use crate::puzzle::{Day, Part, Year, calendar};
use crate::session::context::Context;
use crate::session::{account, fetch};
use crate::store::Store;
use crate::store::examples::ExampleFiles;
use jiff::Timestamp;
use std::collections::BTreeMap;

pub struct YearStatus {
    pub year: Year,
    pub days: Vec<DayStatus>,
    /// Otherwise the stars are those recorded here, which may be too few.
    pub is_from_site: bool,
    /// What is known here is worth showing although the site failed.
    pub trouble: Option<Failure>,
}

/// What `status` shows of one day.
#[derive(serde::Serialize)]
pub struct DayStatus {
    pub year: Year,
    pub day: Day,
    pub locked: bool,
    pub stars: usize,
    /// The parts that the source has a solver for.
    pub solvers: Vec<Part>,
    pub input: bool,
    pub puzzle: bool,
    pub examples: usize,
    /// The answers that the site accepted.
    pub part1: Option<String>,
    pub part2: Option<String>,
}

impl DayStatus {
    pub fn is_started(&self) -> bool {
        self.stars + self.solvers.len() + self.examples > 0 || self.input || self.puzzle
    }
}

/// Without `asks_site`, the stars are those recorded here.
pub fn status(context: &Context, asks_site: bool) -> Result<YearStatus> {
    let store = context.store()?;
    let answers = store.answers.read()?;
    let (on_site, trouble) = match context.account.obstacle()? {
        Some(Failure { message, .. }) => {
            context.listener.note_once(&format!("{message}, so the stars are those recorded here"));
            (None, None)
        }
        None if !asks_site => (None, None),
        None => {
            let stars = stars_on_site(context, &store);
            (stars.clone().ok(), stars.err())
        }
    };
    let mut days = Vec::new();
    for day in account::calendar()?.last_day(store.year).and_earlier() {
        let input = fetch::cached_input(context, &store, day)?;
        let record = input.as_ref().map(|input| answers.of(day, &input.key)).unwrap_or_default();
        let [part1, part2] = Part::BOTH.map(|part| record.part(part).right.clone());
        days.push(DayStatus {
            year: store.year,
            day,
            locked: is_locked(&store, day),
            stars: on_site
                .as_ref()
                .and_then(|stars| stars.get(&day).copied())
                .unwrap_or(record.stars()),
            solvers: context.project.parts(store.puzzle(day)),
            input: input.is_some(),
            puzzle: store.texts.path(day).exists(),
            examples: ExampleFiles::of(&store).paths(day).len()
                + context.project.layout.examples(store.puzzle(day)).len(),
            part1,
            part2,
        });
    }
    Ok(YearStatus { year: store.year, days, is_from_site: on_site.is_some(), trouble })
}

fn stars_on_site(context: &Context, store: &Store) -> Result<BTreeMap<Day, usize>> {
    if is_locked(store, Day::FIRST) {
        return Ok(BTreeMap::new());
    }
    context.account.site()?.stars(store.year)
}

fn is_locked(store: &Store, day: Day) -> bool {
    calendar::locked_for(store.puzzle(day), Timestamp::now()).is_some()
}
