//! How long the player and the solvers took.

use crate::pass::screen::Screen;
use crate::puzzle::{Part, Puzzle, calendar};
use crate::session::context::Context;
use crate::session::fetch;
use jiff::Timestamp;
use std::collections::BTreeMap;
use std::time::Duration;

const DAY: Duration = Duration::from_secs(24 * 3600);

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
        let time = |part| Some((part, screen.answer_of(part)?.time()?));
        self.runs.extend(Part::BOTH.into_iter().filter_map(time));
    }

    pub fn of_stars(&self, context: &Context) -> StarTimes {
        let (Puzzle { year, day }, unlock) = (self.puzzle, calendar::unlock(self.puzzle));
        let store = context.store_of(year);
        let input = fetch::cached_input(context, &store, day).ok().flatten();
        let memo = input.map(|input| store.submissions.memo(day, &input.key)).unwrap_or_default();
        let is_since_unlock = calendar::time_until(self.began, unlock).is_none_or(|age| age < DAY);
        let start = if is_since_unlock { unlock } else { self.began }.as_second();
        let of_part = |part| {
            let seconds = memo.won_at.get(&part).and_then(|at| u64::try_from(at - start).ok());
            (seconds.map(Duration::from_secs), self.runs.get(&part).copied())
        };
        StarTimes { is_since_unlock, parts: Part::BOTH.map(of_part) }
    }
}
