//! Reads what the host reported. The format is described with the host's own `events`.

use crate::puzzle::SolverId;
use crate::puzzle::outcome::{Answer, Outcome, Solved};
use std::time::Duration;

/// Each event's kind and text, in order.
pub struct Events(Vec<(String, String)>);

impl Events {
    /// An event that was cut off is dropped: half an answer must never pass for a whole one.
    pub fn parse(mut bytes: &[u8]) -> Self {
        let next = || {
            let (header, rest) = bytes.split_at(memchr::memchr(b'\n', bytes)? + 1);
            let (kind, length) = str::from_utf8(header).ok()?.trim_end().split_once(' ')?;
            let (text, rest) = rest.split_at_checked(length.parse().ok()?)?;
            bytes = rest;
            Some((kind.to_owned(), String::from_utf8_lossy(text).into_owned()))
        };
        Self(std::iter::from_fn(next).collect())
    }

    pub fn all<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |event| event.0 == kind).map(|event| event.1.as_str())
    }

    pub fn text<'a>(&'a self, kind: &'a str) -> Option<&'a str> {
        self.all(kind).next()
    }

    pub fn duration(&self, kind: &str) -> Option<Duration> {
        self.text(kind)?.parse().ok().map(Duration::from_nanos)
    }

    /// One for each part that the `solver` answers, if it has given them all.
    pub fn answers(&self, solver: &SolverId) -> Option<Vec<Outcome>> {
        let (generator, runner) = (self.duration("generated")?, self.duration("solved")?);
        let solved =
            |text: &str| Ok(Solved { answer: Answer::new(text.into()), generator, runner });
        let all: Vec<_> = self.all("answer").map(solved).collect();
        (all.len() == 1 + usize::from(solver.both)).then_some(all)
    }

    /// At least one number, or `None`.
    pub fn numbers(&self, kind: &str) -> Option<Vec<f64>> {
        let numbers = self.text(kind)?.split_whitespace().map(|number| number.parse().ok());
        numbers.collect::<Option<Vec<_>>>().filter(|numbers| !numbers.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn a_text_arrives_whole_or_not_at_all(text in "(answer 1\n|\\PC|\n){0,12}", cut in 0..40_usize) {
            let stream = format!("generated 2\n15answer {}\n{text}", text.len());
            let events = Events::parse(&stream.as_bytes()[..stream.len().saturating_sub(cut)]);
            let answers: Vec<_> = events.all("answer").collect();
            prop_assert_eq!(answers, if cut == 0 { vec![text.as_str()] } else { vec![] });
        }
    }
}
