//! Which puzzle to play.

use crate::failure::Result;
use crate::puzzle::{Day, calendar};
use crate::session::context::Context;
use crate::session::{account, day_sources};
use crate::setup::new;
use crate::store::Store;
use crate::watch::stars;
use jiff::Timestamp;
use std::time::Duration;

const HOUR: Duration = Duration::from_secs(3600);

/// The puzzle that unlocks within the hour, or else the day saved last if that lacks a star, or
/// else the next new day.
pub fn default_day(context: &Context, store: &Store) -> Result<Day> {
    let is_near = |day: &Day| {
        calendar::locked_for(store.puzzle(*day), Timestamp::now()).is_some_and(|wait| wait <= HOUR)
    };
    let near = account::calendar()?.last_day(store.year).and_earlier().find(is_near);
    let is_unfinished = |day: &Day| stars::count(context, store.puzzle(*day)) < 2;
    let day = near.or_else(|| day_sources::saved_last(context).filter(is_unfinished));
    day.map_or_else(|| new::steps::next_day(context, store), Ok)
}
