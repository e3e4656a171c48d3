//! The site's verdict on one answer.

use crate::puzzle::calendar::spell_wait;
use crate::puzzle::{Part, Puzzle};
use crate::site::{Reply, Verdict};
use crate::term::{self, Audience, BAD, BOLD, GOOD, NOTABLE, json, paint};
use serde_json::json;

/// `answer` is `None` for the year's last star, which has none. `waiter` is what the player
/// can wait out a lock-out with.
pub fn show(
    puzzle: Puzzle,
    part: Part,
    answer: Option<&str>,
    reply: &Reply,
    audience: Audience,
    waiter: &str,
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
        term::line(format_args!(
            "Day {} part {part}: {subject} {}",
            puzzle.day,
            paint(style, words)
        ));
    }
    if reply.is_someone_elses {
        term::note(
            "it is right for someone else's input: check that the input and the token are of one \
             account",
        );
    }
    if let Some(wait) = reply.wait {
        term::note(format_args!(
            "the site takes the next answer in {}; {waiter} waits for that",
            spell_wait(wait)
        ));
    }
}
