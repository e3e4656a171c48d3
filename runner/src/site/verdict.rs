//! The site's reply to an answer.

use super::html::{all, has_class, words};
use scraper::Html;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Right,
    Wrong,
    TooHigh,
    TooLow,
    /// Not judged: the last answer was too recent.
    TooSoon,
    /// Not judged: the part is solved already, or not open yet.
    WrongLevel,
    /// Not judged: the site saw no answer.
    Empty,
}

#[derive(Debug)]
pub struct Reply {
    pub verdict: Verdict,
    /// How long the site takes no further answer.
    pub wait: Option<Duration>,
    /// The answer is right for another player's input.
    pub is_someone_elses: bool,
}

const PHRASES: [(&str, Verdict); 6] = [
    ("That's the right answer", Verdict::Right),
    ("You've finished every puzzle in Advent of Code", Verdict::Right),
    ("That's not the right answer", Verdict::Wrong),
    ("You gave an answer too recently", Verdict::TooSoon),
    ("You don't seem to be solving the right level", Verdict::WrongLevel),
    ("You need to actually provide an answer", Verdict::Empty),
];

/// The shortest lock-out, assumed when the site's sentence cannot be read.
const USUAL_WAIT: Duration = Duration::from_secs(60);

impl Reply {
    /// `None` for a page that has no verdict that we know.
    pub fn parse(page: &Html) -> Option<Self> {
        // A puzzle's own text may hold any phrase.
        let article = all(page.root_element(), "article")
            .next()
            .filter(|&article| !has_class(article, "day-desc"))?;
        let text = words(article).replace('’', "'");
        // So may the echo of the guess.
        let text = text.split("(You guessed").next()?;
        let found =
            PHRASES.iter().filter_map(|&(phrase, verdict)| Some((text.find(phrase)?, verdict)));
        let (verdict, wait) = match found.min_by_key(|&(place, _)| place)?.1 {
            Verdict::Wrong if text.contains("your answer is too high") => {
                (Verdict::TooHigh, lock_out(text))
            }
            Verdict::Wrong if text.contains("your answer is too low") => {
                (Verdict::TooLow, lock_out(text))
            }
            Verdict::Wrong => (Verdict::Wrong, lock_out(text)),
            Verdict::TooSoon => (Verdict::TooSoon, time_left(text)),
            verdict => return Some(Self { verdict, wait: None, is_someone_elses: false }),
        };
        let is_someone_elses = text.contains("right answer for someone else");
        Some(Self { verdict, wait: Some(wait.unwrap_or(USUAL_WAIT)), is_someone_elses })
    }
}

/// From "wait one minute before" or "wait 5 minutes before".
fn lock_out(text: &str) -> Option<Duration> {
    let (count, unit) =
        text.split_once(" before trying again")?.0.rsplit_once("wait ")?.1.split_once(' ')?;
    span(if count == "one" { "1" } else { count }, unit)
}

/// From "You have 4m 47s left to wait".
fn time_left(text: &str) -> Option<Duration> {
    let amounts = text.split_once(" left to wait")?.0.rsplit_once("You have ")?.1.split(' ');
    amounts
        .map(|amount| {
            amount.find(char::is_alphabetic).and_then(|at| span(&amount[..at], &amount[at..]))
        })
        .sum()
}

fn span(count: &str, unit: &str) -> Option<Duration> {
    let (_, seconds) = [('s', 1), ('m', 60), ('h', 3600)]
        .into_iter()
        .find(|&(letter, _)| unit.starts_with(letter))?;
    Some(Duration::from_secs(u64::from(count.parse::<u16>().ok()?) * seconds))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn parse(inner: &str) -> Option<(Verdict, Option<u64>)> {
        let page =
            Html::parse_document(&format!("<main>\n<article><p>{inner}</p></article>\n</main>"));
        Reply::parse(&page).map(|reply| (reply.verdict, reply.wait.map(|wait| wait.as_secs())))
    }

    #[test]
    fn each_reply_has_its_verdict() {
        for (inner, verdict, wait) in [
            ("That&#39;s the right answer!  Go on.", Verdict::Right, None),
            (
                "Done.</p><p>Congratulations!  You've finished every puzzle in Advent of Code 2025!",
                Verdict::Right,
                None,
            ),
            (
                "That's not the right answer; your answer is too low.  Please wait one minute before trying again.",
                Verdict::TooLow,
                Some(60),
            ),
            (
                "That's not the right answer; your answer is too high.  Curiously, it's the right answer for someone else.",
                Verdict::TooHigh,
                Some(60),
            ),
            (
                "That's not the right answer.  So please wait 15 minutes before trying again.",
                Verdict::Wrong,
                Some(900),
            ),
            (
                "That's not the right answer. (You guessed <code>That's the right answer; your answer is too low</code>.)",
                Verdict::Wrong,
                Some(60),
            ),
            ("You don't seem to be solving the right level.  Hm.", Verdict::WrongLevel, None),
            ("You need to actually provide an answer first.", Verdict::Empty, None),
        ] {
            assert_eq!(parse(inner), Some((verdict, wait)), "{inner}");
        }
        assert_eq!(parse("Nice try."), None);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn any_time_left_is_read(hours in prop::option::of(0..9_u64), minutes in prop::option::of(0..60_u64), seconds in 0..60_u64) {
            let spell = |amount: Option<u64>, unit| amount.map(|n| format!("{n}{unit} ")).unwrap_or_default();
            let inner = format!(
                "You gave an answer too recently; you have to wait.  You have {}{}{seconds}s left to wait.",
                spell(hours, 'h'), spell(minutes, 'm'),
            );
            let total = hours.unwrap_or(0) * 3600 + minutes.unwrap_or(0) * 60 + seconds;
            prop_assert_eq!(parse(&inner), Some((Verdict::TooSoon, Some(total))));
        }
    }
}
