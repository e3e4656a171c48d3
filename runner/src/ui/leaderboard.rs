//! A private leaderboard.

use super::table::Table;
use super::{Audience, DIM, NOTABLE, json, paint};
use crate::puzzle::Day;
use crate::puzzle::calendar::spell_wait;
use crate::site::Leaderboard;
use serde_json::json;

pub fn show(board: &Leaderboard, last_day: Day, audience: Audience) {
    let mut table =
        Table::new(&[">Rank", ">Score", ">Stars", "Days (* both stars, + one)", "Name"]);
    for member in &board.members {
        let rank = 1 + board.members.iter().filter(|other| other.score > member.score).count();
        if audience == Audience::Json {
            let (id, name, score, days) =
                (&member.id, &member.name, member.score, &member.stars_by_day);
            json::object(
                &json!({ "rank": rank, "id": id, "name": name, "score": score, "stars": member.stars(), "days": days }),
            );
        }
        let days = last_day.and_earlier().map(|day| match member.stars_by_day.get(&day) {
            None | Some(0) => paint(DIM, "."),
            Some(1) => "+".to_owned(),
            Some(_) => paint(NOTABLE, "*"),
        });
        table.row([
            rank.to_string(),
            member.score.to_string(),
            member.stars().to_string(),
            days.collect(),
            member.name.clone(),
        ]);
    }
    if audience != Audience::Json {
        table.print();
    }
    if let Some(age) = board.fetched.elapsed().ok().filter(|age| age.as_secs() > 0) {
        super::note(format_args!(
            "as of {} ago; the site asks for at most one request in 15 minutes",
            spell_wait(age)
        ));
    }
}
