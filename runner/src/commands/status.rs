//! `cargo aoc status`

use crate::app::context::Context;
use crate::app::{account, fetch};
use crate::puzzle::Part;
use crate::puzzle::calendar;
use crate::puzzle::failure::{Exit, Result};
use crate::ui;
use crate::ui::status::DayStatus;
use jiff::Timestamp;

pub fn status(context: &Context, audience: ui::Audience) -> Result<Exit> {
    let store = context.store()?;
    let answers = store.answers()?;
    let is_locked = |day| calendar::locked_for(store.puzzle(day), Timestamp::now()).is_some();
    let on_site = match context.account.obstacle()? {
        Some(obstacle) => {
            ui::note(format_args!("{}, so the stars are those recorded here", obstacle.message));
            Ok(None)
        }
        None if is_locked(crate::puzzle::Day::FIRST) => Ok(None),
        None => context.account.site().and_then(|site| site.stars(store.year)).map(Some),
    };
    let is_own_year = context.project.outline.year() == Some(store.year);
    let solvers = if is_own_year { context.project.outline.solvers() } else { Default::default() };

    let mut days = Vec::new();
    for day in account::calendar()?.last_day(store.year).and_earlier() {
        let input = fetch::cached_input(context, &store, day)?;
        let record = input.as_ref().map(|input| answers.of(day, &input.key)).unwrap_or_default();
        let recorded_stars =
            Part::BOTH.iter().filter(|&&part| record.part(part).is_solved()).count();
        let site_stars = on_site.as_ref().ok().and_then(|stars| stars.as_ref()?.get(&day));
        let [part1, part2] = Part::BOTH.map(|part| record.part(part).right.clone());
        days.push(DayStatus {
            year: store.year,
            day,
            locked: is_locked(day),
            stars: site_stars.copied().unwrap_or(recorded_stars),
            solvers: Part::BOTH
                .into_iter()
                .filter(|&part| solvers.iter().any(|it| (it.day, it.part) == (day, part)))
                .collect(),
            input: input.is_some(),
            puzzle: store.puzzle_text_path(day).exists(),
            examples: store.example_paths(day).len(),
            part1,
            part2,
        });
    }
    // What is known here is worth showing although the site failed.
    ui::status::show(store.year, &days, audience);
    on_site.map(|_| Exit::Done)
}
