//! Stars: the player's own by day, a leaderboard's, and a verdict on one answer.

use super::table::Table;
use super::{Audience, BAD, BOLD, DIM, GOOD, NOTABLE, json, paint};
use crate::calendar::spell_wait;
use crate::puzzle::{Day, Part, Puzzle, Year};
use crate::site::{Leaderboard, Reply, Verdict};
use serde_json::json;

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

pub fn status(year: Year, days: &[DayStatus], audience: Audience) {
    if audience == Audience::Json {
        return days.iter().for_each(json::object);
    }
    let stars: usize = days.iter().map(|day| day.stars).sum();
    super::line(format_args!(
        "{}  {stars} of {} stars",
        paint(BOLD, format_args!("AOC {year}")),
        2 * days.len()
    ));
    let mut table = Table::new(&[
        ">Day",
        "Stars",
        "Solvers",
        "Input",
        "Puzzle",
        ">Examples",
        "Part 1",
        "Part 2",
    ]);
    let tick = |is_there| if is_there { "yes".to_owned() } else { paint(DIM, "-") };
    for day in days {
        let parts = crate::failure::join(&day.solvers, ", ");
        table.row([
            day.day.to_string(),
            match day.stars {
                0 if day.locked => paint(DIM, "locked"),
                0 => tick(false),
                stars => paint(NOTABLE, "*".repeat(stars)),
            },
            if parts.is_empty() { tick(false) } else { parts },
            tick(day.input),
            tick(day.puzzle),
            if day.examples == 0 { tick(false) } else { day.examples.to_string() },
            day.part1.clone().unwrap_or_default(),
            day.part2.clone().unwrap_or_default(),
        ]);
    }
    table.print();
}

pub fn leaderboard(board: &Leaderboard, last_day: Day, audience: Audience) {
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

/// `answer` is `None` for the year's last star, which has none.
pub fn verdict(
    puzzle: Puzzle,
    part: Part,
    answer: Option<&str>,
    reply: &Reply,
    audience: Audience,
) {
    let (key, style, words) = match reply.verdict {
        Verdict::Right if answer.is_none() => ("right", GOOD, "claimed: the year is complete"),
        Verdict::Right => ("right", GOOD, "is the right answer"),
        Verdict::Wrong => ("wrong", BAD, "is wrong"),
        Verdict::TooHigh => ("too_high", BAD, "is wrong: too high"),
        Verdict::TooLow => ("too_low", BAD, "is wrong: too low"),
        Verdict::TooSoon => ("too_soon", NOTABLE, "was not judged: the last answer was too recent"),
        Verdict::WrongLevel => {
            ("wrong_level", NOTABLE, "was not judged: this part is solved already, or not open yet")
        }
        Verdict::Empty => ("empty", NOTABLE, "was not judged: the site saw no answer"),
    };
    if audience == Audience::Json {
        let (Puzzle { year, day }, wait) = (puzzle, reply.wait.map(|wait| wait.as_secs()));
        json::object(
            &json!({ "year": year, "day": day, "part": part, "answer": answer, "verdict": key, "wait_seconds": wait }),
        );
    } else {
        let subject = paint(BOLD, answer.unwrap_or("the last star is"));
        super::line(format_args!(
            "Day {} part {part}: {subject} {}",
            puzzle.day,
            paint(style, words)
        ));
    }
    if reply.is_someone_elses {
        super::note(
            "it is right for someone else's input: check that the input and the token are of one account",
        );
    }
    if let Some(wait) = reply.wait {
        super::note(format_args!(
            "the site takes the next answer in {}; `cargo aoc submit --wait` waits for that",
            spell_wait(wait)
        ));
    }
}
