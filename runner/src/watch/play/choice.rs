//! Which puzzle to play.

use crate::failure::Result;
use crate::project::locate;
use crate::puzzle::calendar::{self, Calendar};
use crate::puzzle::{Day, Puzzle};
use crate::session::context::Context;
use crate::session::{account, day_sources};
use crate::setup::new;
use crate::watch::stars;
use jiff::{SignedDuration, Timestamp};

/// The puzzle that unlocks within the hour, or else the day saved last if that lacks a star, or
/// else the next new day. At a repository's root, all its years count.
pub fn puzzle(context: &Context, asked: Option<Day>) -> Result<Puzzle> {
    let Context { scope, project, .. } = context;
    let own_year = scope.year.map_or_else(|| context.store().map(|store| store.year), Ok);
    let is_told = scope.year.is_some() || scope.package.is_some();
    let is_at_top =
        !is_told && locate::starting_folder(scope.manifest_path.as_deref())? == project.top();
    let is_in_last_year =
        !is_told && project.years().last().is_some_and(|(last, _)| project.year == Some(*last));

    let is_meant = |new: &Puzzle| {
        let may_move = is_at_top || is_in_last_year;
        asked.is_none_or(|day| day == new.day)
            && if context.lacks_year(new.year) && scope.year.is_none() {
                // Later in December, the player may be catching up on an earlier year.
                may_move && new.day == Day::FIRST
            } else {
                calendar::locked_for(*new, Timestamp::now()).is_some()
                    && (own_year.as_ref().is_ok_and(|&own| own == new.year)
                        || (may_move && !project.years().is_empty()))
            }
    };
    if let Some(new) = newest(account::calendar()?, Timestamp::now()).filter(is_meant) {
        return Ok(new);
    }
    let year = own_year?;
    if asked.is_some() || context.lacks_year(year) {
        return Ok(Puzzle { year, day: asked.unwrap_or(Day::FIRST) });
    }

    let others =
        if is_at_top && project.has_several_years() { context.each_year()? } else { vec![] };
    let saved = [context].into_iter().chain(&others).filter_map(|context| {
        let (time, day) = day_sources::saved_last(context)?;
        Some((time, Puzzle { year: context.project.year?, day }, context))
    });
    match saved.max_by_key(|&(time, puzzle, _)| (time, puzzle.year)) {
        Some((_, puzzle, context)) if stars::count(context, puzzle) < 2 => Ok(puzzle),
        Some((_, Puzzle { year, .. }, context)) => {
            Ok(Puzzle { year, day: new::steps::next_day(context, &context.store_of(year))? })
        }
        None => Ok(Puzzle { year, day: new::steps::next_day(context, &context.own_store()?)? }),
    }
}

/// During an event, the puzzle that will be the newest in an hour.
fn newest(calendar: Calendar, now: Timestamp) -> Option<Puzzle> {
    let soon = now.checked_add(SignedDuration::from_hours(1)).ok()?;
    let year = calendar::latest_year(soon);
    Some(Puzzle { year, day: calendar.today(year, soon)? })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_puzzle_is_the_newest_from_an_hour_before_its_unlock() {
        let at = |time: &str| {
            newest(Calendar::default(), time.parse().unwrap()).map(|puzzle| puzzle.to_string())
        };
        assert_eq!(at("2026-12-01T03:59:00Z"), None);
        assert_eq!(at("2026-12-01T04:58:00Z").unwrap(), "day 1 of 2026");
        assert_eq!(at("2026-12-02T03:59:00Z").unwrap(), "day 1 of 2026");
        assert_eq!(at("2026-12-02T04:01:00Z").unwrap(), "day 2 of 2026");
        assert_eq!(at("2026-12-13T04:58:00Z"), None);
    }
}
