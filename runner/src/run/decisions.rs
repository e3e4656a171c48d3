//! What a known answer or the player has decided about the ways to call a day.

use crate::exec::Reading;
use crate::os::files;
use crate::project::plain::TRIM;
use crate::session::context::Context;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// The answer to each question. It is kept under the target directory: if it is lost, the question
/// comes again.
#[derive(Default)]
pub struct Decisions(BTreeMap<String, String>);

fn file(context: &Context) -> PathBuf {
    context.home().join("decisions.json")
}

impl Decisions {
    pub fn recall(context: &Context) -> Self {
        Self(files::recall(&file(context)).unwrap_or_default())
    }

    pub fn remember(&self, context: &Context) {
        let _ = files::remember(&file(context), &self.0);
    }

    pub fn trim(&self) -> Option<bool> {
        self.0.get(TRIM)?.parse().ok()
    }

    /// The indices of the `readings` that keep to what is decided, or all if none does.
    pub fn allowed(&self, readings: &[Reading]) -> Vec<usize> {
        let keeps = |&index: &usize| {
            let mut aspects = readings[index].aspects.iter();
            aspects.all(|(question, answer)| {
                self.0.get(question).is_none_or(|decided| decided == answer)
            })
        };
        let allowed: Vec<_> = (0..readings.len()).filter(keeps).collect();
        if allowed.is_empty() { (0..readings.len()).collect() } else { allowed }
    }

    /// Decides each question that the `right` readings all answer alike.
    pub fn follow<'a>(&mut self, right: impl IntoIterator<Item = &'a Reading>) {
        let common =
            right.into_iter().map(|reading| reading.aspects.clone()).reduce(|mut common, other| {
                common.retain(|question, answer| other.get(question) == Some(answer));
                common
            });
        self.0.extend(common.unwrap_or_default());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_the_right_readings_share_is_decided() {
        let reading = |(trims, continues): (bool, bool)| Reading {
            symbol: String::new(),
            shown: String::new(),
            aspects: [
                (TRIM.into(), trims.to_string()),
                ("continues".into(), continues.to_string()),
            ]
            .into(),
        };
        let readings = [(false, false), (true, false), (false, true), (true, true)].map(reading);
        let mut decisions = Decisions::default();
        assert_eq!(decisions.allowed(&readings), [0, 1, 2, 3]);
        decisions.follow(&readings[2..]);
        assert_eq!((decisions.allowed(&readings), decisions.trim()), (vec![2, 3], None));
        decisions.follow(&readings[3..]);
        assert_eq!((decisions.allowed(&readings), decisions.trim()), (vec![3], Some(true)));
    }
}
