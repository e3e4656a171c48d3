//! A private leaderboard. The site asks for at most one request in 15 minutes.

use super::Site;
use crate::os::files;
use crate::puzzle::failure::{Exit, OnFile, Result};
use crate::puzzle::{Day, Year};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};

const KEPT_FOR: Duration = Duration::from_secs(900);

#[derive(Serialize, Deserialize)]
pub struct Leaderboard {
    pub fetched: SystemTime,
    /// The leader first.
    pub members: Vec<Member>,
}

#[derive(Serialize, Deserialize)]
pub struct Member {
    pub id: String,
    pub name: String,
    pub score: u64,
    pub stars_by_day: BTreeMap<Day, usize>,
}

impl Member {
    pub fn stars(&self) -> usize {
        self.stars_by_day.values().sum()
    }
}

impl Site {
    pub fn leaderboard(&self, year: Year, id: u64) -> Result<Leaderboard> {
        let cache = self.cache_file(&format!("leaderboard-{year}-{id}"));
        let _lock = files::lock_for(&cache).on_file(Exit::Input, "lock", &cache)?;
        let is_recent =
            |board: &Leaderboard| board.fetched.elapsed().is_ok_and(|age| age < KEPT_FOR);
        if let Some(board) = files::recall(&cache).filter(is_recent) {
            return Ok(board);
        }
        let what = format!("leaderboard {id} of {year}");
        let body = self
            .get(&format!("/{year}/leaderboard/private/view/{id}.json"), &what)
            .map_err(|mut failure| {
                failure.hint += "; also check the ID, and that you are a member";
                failure
            })?;
        let members = members(&body.bytes, |name| self.quote(name))
            .ok_or_else(|| super::unknown_reply(&what))?;
        let board = Leaderboard { fetched: SystemTime::now(), members };
        files::remember(&cache, &board).on_file(Exit::Input, "write", &cache)?;
        Ok(board)
    }
}

/// The fields have changed over the years, so all but `members` are optional.
fn members(body: &[u8], quote: impl Fn(&str) -> String) -> Option<Vec<Member>> {
    let board: Value = serde_json::from_slice(body).ok()?;
    // Older boards write numbers as strings.
    let number =
        |value: &Value| value.as_u64().or_else(|| value.as_str()?.parse().ok()).unwrap_or(0);
    let mut listed: Vec<_> = board.get("members")?.as_object()?.iter().collect();
    listed.sort_by_key(|(_, it)| {
        (std::cmp::Reverse(number(&it["local_score"])), number(&it["last_star_ts"]))
    });
    let member = |(id, member): (&String, &Value)| {
        let days = member["completion_day_level"].as_object().into_iter().flatten();
        let stars =
            |(day, parts): (&String, &Value)| Some((day.parse().ok()?, parts.as_object()?.len()));
        Member {
            id: quote(id),
            name: quote(member["name"].as_str().unwrap_or(&format!("(anonymous user #{id})"))),
            score: number(&member["local_score"]),
            stars_by_day: days.filter_map(stars).collect(),
        }
    };
    Some(listed.into_iter().map(member).collect())
}
