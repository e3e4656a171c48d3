//! A private leaderboard. The site asks for at most one request in 15 minutes.

use super::Site;
use super::client::NEEDS_TOKEN;
use crate::digest;
use crate::failure::{Exit, Failure, OnFile, Result};
use crate::os::files;
use crate::puzzle::{Day, Part, Year};
use reqwest::Url;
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
    /// When each was won, in Unix seconds, if the site says.
    pub stars: BTreeMap<Day, BTreeMap<Part, Option<i64>>>,
}

/// Which board is meant. Has no `Debug`, so that its key cannot slip into a message.
pub struct BoardAddress {
    pub year: Option<Year>,
    id: u64,
    host: Option<String>,
    /// Lets anyone read the board, without a token.
    key: Option<String>,
}

impl BoardAddress {
    /// From an ID or a link.
    pub fn parse(given: &str) -> Result<Self> {
        let given = given.trim();
        let by_id = given.parse().ok().map(|id| Self { year: None, id, host: None, key: None });
        by_id.or_else(|| Self::from_link(given)).ok_or_else(no_board)
    }

    fn from_link(link: &str) -> Option<Self> {
        let url = Url::parse(link).or_else(|_| Url::parse(&format!("https://{link}"))).ok()?;
        let (before, id) =
            url.path().trim_end_matches('/').split_once("/leaderboard/private/view/")?;
        let key = url.query_pairs().find(|(name, key)| name == "view_key" && !key.is_empty());
        Some(Self {
            year: Some(before.rsplit('/').next()?.parse().ok()?),
            id: id.trim_end_matches(".json").parse().ok()?,
            host: Some(url.host_str()?.to_owned()),
            key: key.map(|(_, key)| key.into_owned()),
        })
    }

    pub fn needs_token(&self) -> bool {
        self.key.is_none()
    }
}

/// What was given is not quoted, as it may hold a key.
fn no_board() -> Failure {
    Exit::Usage.because(
        "that is neither the ID of a leaderboard nor the site's link to one",
        "pass the number at the end of the board's address, or its whole read-only link in quotes",
    )
}

impl Site {
    pub fn leaderboard(&self, year: Year, address: &BoardAddress) -> Result<Leaderboard> {
        let BoardAddress { id, host, key, .. } = address;
        if host.as_ref().is_some_and(|host| !self.is_at(host)) {
            return Err(no_board());
        }
        let query = key.as_ref().map_or(String::new(), |key| {
            format!(
                "?view_key={}",
                form_urlencoded::byte_serialize(key.as_bytes()).collect::<String>()
            )
        });
        let cache = self.cache_file(&format!("leaderboard-{year}-{id}-{}", digest::of(&query)));
        let _lock = files::lock_for(&cache).on_file(Exit::Input, "lock", &cache)?;
        let is_recent =
            |board: &Leaderboard| board.fetched.elapsed().is_ok_and(|age| age < KEPT_FOR);
        if let Some(board) = files::recall(&cache).filter(is_recent) {
            return Ok(board);
        }
        let what = format!("leaderboard {id} of {year}");
        let path = format!("/{year}/leaderboard/private/view/{id}.json{query}");
        let body = self.get(&path, &what).map_err(|mut failure| {
            match key {
                None => failure.hint += "; also check the ID, and that you are a member",
                Some(_) if failure.hint == NEEDS_TOKEN => {
                    failure.hint = "the link's key may be wrong or withdrawn: ask the board's owner for the current link".into();
                }
                Some(_) => {}
            }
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
    listed.sort_by_key(|(_, member)| {
        (std::cmp::Reverse(number(&member["local_score"])), number(&member["last_star_ts"]))
    });
    let member = |(id, member): (&String, &Value)| {
        let days = member["completion_day_level"].as_object().into_iter().flatten();
        let star = |(part, star): (&String, &Value)| {
            let won =
                i64::try_from(number(&star["get_star_ts"])).ok().filter(|&seconds| seconds > 0);
            Some((part.parse().ok()?, won))
        };
        let stars = |(day, parts): (&String, &Value)| {
            Some((day.parse().ok()?, parts.as_object()?.iter().filter_map(star).collect()))
        };
        Member {
            id: quote(id),
            name: quote(member["name"].as_str().unwrap_or(&format!("(anonymous user #{id})"))),
            score: number(&member["local_score"]),
            stars: days.filter_map(stars).collect(),
        }
    };
    Some(listed.into_iter().map(member).collect())
}
