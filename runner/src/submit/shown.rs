//! Submits an answer that the watch has shown. Nothing is built or run, and nothing waits.

use super::submission::{OnReply, Source, Submission, withheld};
use crate::failure::{Exit, Result};
use crate::pass::screen::ShownRun;
use crate::puzzle::outcome::Answer;
use crate::puzzle::{Part, Puzzle};
use crate::session::context::Context;
use crate::session::{account, fetch};
use crate::text::plain_answer;
use jiff::Timestamp;

pub struct Shown<'a> {
    pub puzzle: Puzzle,
    pub part: Part,
    /// Of that day, on examples too.
    pub runs: &'a [ShownRun],
    /// An answer that the player wants sent although its solver contradicts a guess.
    pub insisted_on: Option<&'a str>,
    /// Says that nothing was saved since the runs began.
    pub is_current: &'a dyn Fn() -> bool,
}

pub enum Sent {
    /// There is a verdict, or the star was held already.
    Over,
    /// This answer's solver contradicts a guess.
    InDoubt(String),
    LockedUntil(Timestamp),
    /// As the site told us only in its reply.
    TooSoon(Timestamp),
}

pub fn submit(context: &Context, shown: &Shown, on_reply: OnReply) -> Result<Sent> {
    let &Shown { puzzle: Puzzle { year, day }, part, runs, insisted_on, is_current } = shown;
    context.account.logged_in()?;
    account::require_open(shown.puzzle)?;
    let store = context.store_of(year);
    let input = fetch::real_input(context, &store, day)?;
    let on_wait = || context.listener.note(&format!("waiting for another `submit` of day {day}"));
    let _lock = loop {
        if let Some(lock) = store.submissions.lock(day, on_wait)? {
            break lock;
        }
    };
    let source = Source::Screen { answer: answer_among(runs, part, &input.key), is_current };
    let submission = Submission { on_reply, context, source, force: false, store, day, input };
    let Some(candidate) = submission.candidate(None, part, &submission.record()?)? else {
        submission.year_is_complete();
        return Ok(Sent::Over);
    };
    if let Some(answer) = candidate.answer.as_deref().filter(|&it| Some(it) != insisted_on)
        && runs.iter().any(|run| run.part == part && run.has_doubt)
    {
        return Ok(Sent::InDoubt(answer.to_owned()));
    }
    if let Some(end) = submission.lock_out()? {
        return Ok(Sent::LockedUntil(end));
    }
    // Part 2's answer may be a placeholder, so it takes a key of its own.
    Ok(match submission.consult_and_send(None, candidate, false)? {
        Exit::NotJudged => submission.lock_out()?.map_or(Sent::Over, Sent::TooSoon),
        _ => Sent::Over,
    })
}

/// The answer that all variants of `part` gave for the real input, whose key is `input_key`.
fn answer_among(runs: &[ShownRun], part: Part, input_key: &str) -> Result<Answer> {
    let refuse = |reason: &str, hint| Err(withheld(Exit::Answer, reason, hint));
    let of_part = runs.iter().filter(|run| run.part == part);
    let (examples, real): (Vec<_>, Vec<_>) = of_part.partition(|run| run.is_example);
    if examples.iter().any(|run| run.has_complaint) {
        let hint = "fix the solver; or if the example is wrong, press `i` to leave it out";
        return refuse(&format!("part {part} fails an example"), hint);
    }
    let answers = real.iter().filter(|run| run.input_key == input_key);
    let answers: Vec<_> = answers.map(|run| run.answer.clone().map(Answer::new)).collect();
    let values: Vec<_> = answers.iter().flatten().map(|it| plain_answer(it.value())).collect();
    match answers.iter().flatten().next() {
        None => refuse(
            &format!("the screen has no answer of part {part} for your input"),
            "press `s` once it has one; `e` and `p` change what is run",
        ),
        Some(_) if values.len() < answers.len() => {
            refuse("a variant has no answer", "fix it, or watch one that works with --name")
        }
        Some(_) if values.iter().any(|value| *value != values[0]) => {
            refuse("the variants disagree", "fix them, or watch one with --name")
        }
        Some(answer) => Ok(answer.clone()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Year;
    use crate::testing::day;

    #[test]
    fn only_what_every_variant_gave_for_this_input_is_an_answer() {
        let real = |answer: Option<&str>| ShownRun {
            year: Year(2022),
            day: day(1),
            part: Part::One,
            is_example: false,
            input_key: "mine".into(),
            answer: answer.map(str::to_owned),
            time: None,
            has_complaint: false,
            has_doubt: false,
        };
        let seven = || real(Some("7"));
        let example = |has_complaint| ShownRun { is_example: true, has_complaint, ..seven() };
        for (runs, expected) in [
            (vec![example(false), real(Some("33")), real(Some("33.0"))], "33"),
            (vec![example(false)], "no answer of part 1"),
            (vec![ShownRun { part: Part::Two, ..seven() }], "no answer of part 1"),
            (vec![ShownRun { input_key: "older".into(), ..seven() }], "no answer of part 1"),
            (vec![real(None)], "no answer of part 1"),
            (vec![example(true), seven()], "fails an example"),
            (vec![seven(), real(None)], "a variant has no answer"),
            (vec![seven(), real(Some("8"))], "disagree"),
        ] {
            match answer_among(&runs, Part::One, "mine") {
                Ok(answer) => assert_eq!(answer.value(), expected),
                Err(failure) => assert!(failure.message.contains(expected), "{failure:?}"),
            }
        }
    }
}
