//! A private leaderboard, for the year or for one day.

use super::steps::{Standing, Standings, Star};
use crate::failure::join;
use crate::puzzle::calendar::spell_wait;
use crate::puzzle::{Day, Part};
use crate::term::table::Table;
use crate::term::{self, Audience, DIM, NOTABLE, json, paint};
use serde_json::{Value, json};
use std::collections::BTreeMap;

pub fn show(standings: &Standings, audience: Audience) {
    match standings.day {
        _ if audience == Audience::Json => {
            standings.members.iter().for_each(|member| json::object(&as_json(member)));
        }
        Some(day) => day_table(standings, day).print(),
        None => year_table(standings).print(),
    }
    if let Some(age) = standings.fetched.elapsed().ok().filter(|age| age.as_secs() > 0) {
        term::note(format_args!(
            "as of {} ago; the site asks for at most one request in 15 minutes",
            spell_wait(age)
        ));
    }
}

fn year_table(standings: &Standings) -> Table {
    let mut table =
        Table::new(&[">Rank", ">Score", ">Stars", "Days (* both stars, + one)", "Name"]);
    for member in &standings.members {
        let mark = |day| match member.stars.get(&day).map_or(0, BTreeMap::len) {
            0 => paint(DIM, "."),
            1 => "+".to_owned(),
            _ => paint(NOTABLE, "*"),
        };
        table.row([
            join(member.rank, ""),
            member.score.to_string(),
            member.star_count().to_string(),
            standings.last_day.and_earlier().map(mark).collect(),
            member.name.clone(),
        ]);
    }
    table
}

fn day_table(standings: &Standings, day: Day) -> Table {
    let mut table = Table::new(&[">Rank", ">Part 1", ">Part 2", ">Gap", "Name"]);
    for member in &standings.members {
        let stars = Part::BOTH.map(|part| member.stars.get(&day)?.get(&part).copied());
        let [one, two] = stars.map(|star| star.map(|star| star.seconds_since_unlock));
        let gap = one.zip(two).map(|(one, two)| two?.checked_sub(one?));
        let [one, two, gap] = [one, two, gap].map(|time| match time {
            None => paint(DIM, "-"),
            Some(None) => "?".to_owned(),
            Some(Some(seconds)) => clock(seconds),
        });
        table.row([join(member.rank, ""), one, two, gap, member.name.clone()]);
    }
    table
}

fn clock(seconds: u64) -> String {
    let days = seconds / 86_400;
    let days = if days == 0 { String::new() } else { format!("{days}d ") };
    format!("{days}{:02}:{:02}:{:02}", seconds / 3600 % 24, seconds / 60 % 60, seconds % 60)
}

fn as_json(member: &Standing) -> Value {
    let time = |(&part, star): (&Part, &Star)| {
        (part, json!({ "at": star.unix_time, "seconds": star.seconds_since_unlock }))
    };
    let (mut days, mut times) = (BTreeMap::new(), BTreeMap::new());
    for (day, stars) in &member.stars {
        days.insert(day, stars.len());
        times.insert(day, BTreeMap::from_iter(stars.iter().map(time)));
    }
    json!({
        "rank": member.rank, "id": member.id, "name": member.name, "score": member.score,
        "stars": member.star_count(), "days": days, "times": times,
    })
}
