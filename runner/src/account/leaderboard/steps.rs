//! Finds a private leaderboard, by its ID or by a link, and ranks its members.

use crate::failure::{Exit, Result};
use crate::os::process::LEADERBOARD_VARIABLE;
use crate::puzzle::{Day, Part, Puzzle, Year, calendar};
use crate::session::account::{self, Account};
use crate::session::context::{Context, ProjectChoice};
use crate::session::later_year;
use crate::site::{BoardAddress, Leaderboard};
use crate::term::Listener;
use jiff::Timestamp;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::SystemTime;

pub struct Standings {
    pub last_day: Day,
    /// The day that they are ranked by, if not by the whole year's score.
    pub day: Option<Day>,
    pub fetched: SystemTime,
    /// The leader first.
    pub members: Vec<Standing>,
}

pub struct Standing {
    /// Without a star on the day that is ranked, there is none.
    pub rank: Option<usize>,
    pub id: String,
    pub name: String,
    pub score: u64,
    pub stars: BTreeMap<Day, BTreeMap<Part, Star>>,
}

impl Standing {
    pub fn star_count(&self) -> usize {
        self.stars.values().map(BTreeMap::len).sum()
    }
}

/// When a star was won. Both are `None` if the site gave no time, or an impossible one.
#[derive(Clone, Copy)]
pub struct Star {
    pub unix_time: Option<i64>,
    pub seconds_since_unlock: Option<u64>,
}

impl Star {
    fn new(puzzle: Puzzle, won: Option<i64>) -> Self {
        let unlock = calendar::unlock(puzzle).as_second();
        let unix_time = won.filter(|&won| won >= unlock);
        Self { unix_time, seconds_since_unlock: unix_time.map(|won| won.abs_diff(unlock)) }
    }
}

/// Of the board that is `given`, or else of the one in the settings.
pub fn standings(
    scope: &ProjectChoice,
    listener: &'static dyn Listener,
    given: Option<&str>,
    day: Option<Day>,
) -> Result<Standings> {
    let (account, context) = Context::for_account(scope, listener);
    let address = given.map_or_else(|| usual(&account), |given| asked(given, scope.year))?;
    let own_year =
        || context.as_ref().inspect(|context| later_year::mention(context))?.store().ok();
    let year = scope.year.or(address.year).or_else(|| own_year().map(|store| store.year));
    let year = year.unwrap_or_else(|| calendar::latest_year(Timestamp::now()));
    account::require_open(Puzzle { year, day: day.unwrap_or(Day::FIRST) })?;

    let board = if address.needs_token() {
        account.logged_in()?.leaderboard(year, &address)?
    } else {
        account.site_with(None)?.leaderboard(year, &address)?
    };
    let last_day = account::calendar()?.last_day(year);
    Ok(Standings { last_day, day, fetched: board.fetched, members: ranked(board, year, day) })
}

fn asked(given: &str, year: Option<Year>) -> Result<BoardAddress> {
    let address = BoardAddress::parse(given)?;
    match address.year.zip(year).filter(|(linked, asked)| linked != asked) {
        Some((linked, asked)) => Err(Exit::Usage.because(
            format!("the link is for {linked}, not {asked}"),
            "leave out -y, or change the year in the link",
        )),
        None => Ok(address),
    }
}

fn usual(account: &Account) -> Result<BoardAddress> {
    let (value, source) = account.setting(LEADERBOARD_VARIABLE)?.ok_or_else(|| {
        let hint =
            format!("pass its ID or its read-only link, or put {LEADERBOARD_VARIABLE}=… in .env");
        Exit::Usage.because("no leaderboard is named", hint)
    })?;
    BoardAddress::parse(&value).map_err(|_| {
        Exit::Usage.because(
            format!("{source} names no leaderboard"),
            format!(
                "set {LEADERBOARD_VARIABLE} to the number at the end of the board's address, or to its link"
            ),
        )
    })
}

fn ranked(board: Leaderboard, year: Year, day: Option<Day>) -> Vec<Standing> {
    let timed = |(day, parts): (Day, BTreeMap<_, _>)| {
        let star = |(part, won)| (part, Star::new(Puzzle { year, day }, won));
        (day, parts.into_iter().map(star).collect())
    };
    let mut members = Vec::from_iter(board.members.into_iter().map(|member| Standing {
        rank: None,
        id: member.id,
        name: member.name,
        score: member.score,
        stars: member.stars.into_iter().map(timed).collect(),
    }));
    match day {
        None => rank(&mut members, |member| Some(Reverse(member.score))),
        Some(day) => rank(&mut members, |member| finish(member, day)),
    }
    members
}

/// A sort key, lowest first: the number of stars on `day`, and then when the last of them was won.
fn finish(member: &Standing, day: Day) -> Option<(Reverse<Part>, i64)> {
    let (&part, star) = member.stars.get(&day)?.last_key_value()?;
    Some((Reverse(part), star.unix_time.unwrap_or(i64::MAX)))
}

/// Equals share a rank, and keep their order. Those without a result come last.
fn rank<R: Ord>(members: &mut [Standing], result: impl Fn(&Standing) -> Option<R>) {
    members.sort_by_key(|member| (result(member).is_none(), result(member)));
    let results: Vec<_> = members.iter().filter_map(&result).collect();
    for (member, own) in members.iter_mut().zip(&results) {
        member.rank = Some(1 + results.partition_point(|other| other < own));
    }
}
